"""A table's options, each declared once.

`/rail new`, the editor, the lobby's post and the terms that a player sat down for all follow from `Options`.
It is stored as one value, so a new option needs a default and no migration.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, TypeVar

from bot.model.numbers import DAY, Count, Seconds, Time
from rules import BASE, VARIANTS, Longest
from rules.phrases import _, any_of

T = TypeVar("T")

USUAL_SEATS, MOST_SEATS = 6, 30
LONGEST_TITLE = 60


@dataclass(frozen=True, slots=True)
class Start:
    """When a lobby starts by itself: at a time, when it is full, or not at all."""

    at: Time | None = None
    when_full: bool = False


@dataclass(frozen=True, kw_only=True)
class Option:
    """How an option is offered. Each subclass is a kind of value, which the chat knows how to ask for."""

    help: str
    label: str = ""
    """Its name in the editor's form, which holds five. With none, it is set only as the table opens."""
    example: str = ""
    """Shown under its label."""
    notes: Mapping[Any, str] = field(default_factory=dict)
    """What the lobby's post says, for the values that are worth a mention."""
    is_term: bool = True
    """Whether a change asks again those who have sat down."""


@dataclass(frozen=True, kw_only=True)
class Switch(Option):
    buttons: Mapping[bool, str] = field(default_factory=dict)
    """The editor's button for setting each value. With none, it is set only as the table opens."""


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    choices: Mapping[str, str]
    """What to show, by the value that it stands for."""


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    least: int
    most: int


@dataclass(frozen=True, kw_only=True)
class Text(Option):
    longest: int


class Pace(Option):
    """A length of time, as people type it."""


class StartTime(Option):
    """A `Start`, as people type it."""


def option_field(default: T, option: Option) -> T:
    return field(default=default, metadata={"option": option})


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """Each field's name is also that of its option in `/rail new`."""

    variant: str = option_field(
        BASE.name,
        Choice(
            label=_("Variant"),
            help=any_of(
                _("{variant} (default)", variant=v.title) if v is BASE else v.title for v in VARIANTS.values()
            ),
            choices={name: variant.title for name, variant in VARIANTS.items()},
        ),
    )
    pace: Seconds = option_field(
        DAY,
        Pace(
            label=_("Time for each round"),
            help=_("Time for each round, from 1 minute to 14 days (default: the server's)"),
            example=_("Such as 5m, 8 hours or 3 days"),
        ),
    )
    seats: Count = option_field(
        USUAL_SEATS,
        Number(
            label=_("Seats"),
            help=_("How many may play (default: {seats})", seats=USUAL_SEATS),
            least=1,
            most=MOST_SEATS,
        ),
    )
    title: str = option_field(
        "",
        Text(
            label=_("Title"),
            help=_("A name for the table, and for its thread"),
            longest=LONGEST_TITLE,
            is_term=False,
        ),
    )
    start: Start = option_field(
        Start(),
        StartTime(
            label=_("Start"),
            help=_("Start by itself: when full, in 20m, or fri 8pm"),
            example=_("Such as in 20m, fri 8pm London, or when full. Leave it empty to press Start yourself"),
        ),
    )
    thread: bool = option_field(False, Switch(help=_("Play in a thread of its own")))
    longest: str = option_field(
        Longest.CLASSIC.value,
        Choice(
            help=_("How longest routes count (default: classic)"),
            choices={
                Longest.CLASSIC.value: _("Classic: each space counts once"),
                Longest.REVISIT.value: _("Revisit: a route may pass a space again"),
            },
            notes={Longest.REVISIT.value: _("longest routes may revisit a space")},
        ),
    )
    hints: bool = option_field(
        False,
        Switch(
            help=_("Allow hints, which makes the game unrated"),
            notes={True: _("hints allowed, so not rated")},
        ),
    )
    invite: bool = option_field(
        False,
        Switch(
            help=_("Make it by invitation only, and then pick the guests"),
            buttons={True: _("Make it invitation only"), False: _("Open it to all")},
            notes={True: _("by invitation")},
        ),
    )
    latecomers: bool = option_field(
        True,
        Switch(
            help=_("Let people join after the start (default: yes)"),
            buttons={True: _("Allow latecomers"), False: _("Bar latecomers")},
            notes={False: _("no latecomers")},
        ),
    )
    holidays: bool = option_field(
        True,
        Switch(
            help=_("Let a slow game wait for a player's holiday (default: yes)"),
            buttons={True: _("Wait for holidays"), False: _("Do not wait for holidays")},
            notes={False: _("no waiting for holidays")},
        ),
    )

    @property
    def terms(self) -> Self:
        """What someone agrees to by sitting down: these options, with the rest at their defaults."""
        rest: dict[str, Any] = {f.name: f.default for f in fields(self) if not OPTIONS[f.name].is_term}
        return replace(self, **rest)

    @property
    def notes(self) -> list[str]:
        """What the lobby's post says of the values that are worth a mention."""
        found = (option.notes.get(getattr(self, name)) for name, option in OPTIONS.items())
        return [*filter(None, found)]


OPTIONS: Mapping[str, Option] = {each.name: each.metadata["option"] for each in fields(Options)}
