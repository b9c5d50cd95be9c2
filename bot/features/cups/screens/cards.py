"""The private cards that lead to a cup: the server's list of cups, and an organiser's controls."""

from collections.abc import Sequence

from bot.chat.buttons import DANGER, GO, MAIN, Button, in_rows, tap
from bot.chat.forms import MOST_OPTIONS, Form, Select, TextBox
from bot.chat.message import Message
from bot.chat.shortcuts import HOME, PLAY_SOMEONE
from bot.chat.text import bold, channel_link, clip, dotted, lines, spaced
from bot.features.cups.screens.post import FORMATS, standings_button, state, title
from bot.features.cups.values import LONGEST_NAME, Cup, Format, MatchOutcome, Phase
from bot.model.options import OPTIONS, Choice
from render.describe import isolated
from rules import BASE
from rules.phrases import _

PHASES = {
    Phase.SIGN_UP: _("taking sign-ups"),
    Phase.FINISHED: _("finished"),
    Phase.CANCELLED: _("cancelled"),
}
RESULTS = {MatchOutcome.WIN: _("Win"), MatchOutcome.DRAW: _("Draw"), MatchOutcome.LOSS: _("Loss")}
MOST_LISTED = 10
_SHORT_NAME = 30


def cup_list(cups: Sequence[Cup], organises: bool) -> Message:
    entries = (
        dotted(
            spaced("🏆", title(cup)), FORMATS[cup.format], PHASES.get(cup.phase), channel_link(cup.channel_id)
        )
        for cup in cups
    )
    buttons = [
        Button(
            dotted(isolated(clip(cup.name, _SHORT_NAME)), _("Cup {cup}", cup=cup.id)),
            tap("cup-page", cup.id, 0),
        )
        for cup in cups
    ]
    others = (
        [Button(_("New cup…"), tap("cup-ask-new"), MAIN)] if organises else [] if cups else [PLAY_SOMEONE]
    )
    text = lines(bold(_("Cups")), *entries) if cups else _("This server has no cup that you can see.")
    return Message(text, [*in_rows(buttons), [*others, HOME]])


def controls(cup: Cup, can_move: bool, news: str = "") -> Message:
    """What an organiser can do with a cup in its present phase."""
    clock, rulings = [], []
    if cup.phase == Phase.SIGN_UP:
        clock.append(Button(_("Start"), tap("cup-start", cup.id), GO))
    elif cup.open and cup.paused:
        clock.append(Button(_("Resume"), tap("cup-resume", cup.id), GO))
    elif cup.open:
        clock.append(Button(_("Pause"), tap("cup-pause", cup.id)))
    if cup.phase == Phase.BREAK and cup.stage:
        clock.append(Button(_("Next stage now"), tap("cup-next-stage", cup.id)))
    if cup.phase == Phase.PLAYING or (cup.phase in (Phase.SIGN_UP, Phase.BREAK) and cup.starts_at):
        clock.append(Button(_("More time"), tap("cup-ask-extend", cup.id)))
    if cup.open:
        clock.append(Button(_("Pace"), tap("cup-ask-pace", cup.id)))
    if cup.open and can_move:
        clock.append(Button(_("Move it here"), tap("cup-move", cup.id)))
    if cup.phase != Phase.CANCELLED and any(match.decided for match in cup.matches):
        rulings.append(Button(_("Correct a result"), tap("cup-ask-correct", cup.id)))
    if cup.phase != Phase.CANCELLED and _players(cup):
        rulings.append(Button(_("Disqualify"), tap("cup-ask-disqualify", cup.id), DANGER))
    if cup.open:
        rulings.append(Button(_("Call it off"), tap("cup-ask-cancel", cup.id), DANGER))
    rows = [*filter(None, (clock, rulings)), [standings_button(cup.id), HOME]]
    return Message(lines(news or spaced("🏆", title(cup)), state(cup)), rows)


def new_cup_form() -> Form:
    variant, pace = OPTIONS["variant"], OPTIONS["pace"]
    assert isinstance(variant, Choice)
    fields = (
        TextBox(_("What the cup is called"), "name", longest=LONGEST_NAME),
        Select(
            _("Format"), "format", {key.value: label for key, label in FORMATS.items()}, Format.SWISS.value
        ),
        Select(variant.label, "variant", variant.choices, BASE.name),
        TextBox(
            pace.label, "pace", note=_("Time for each round, such as 5m or 1 day (default: the server's)")
        ),
        TextBox(
            _("Start"),
            "start",
            note=_("When it starts, such as in 2h or fri 8pm (default: when you start it)"),
        ),
    )
    return Form(_("New cup…"), tap("cup-new"), fields)


def extend_form(cup_id: int) -> Form:
    box = TextBox(_("More time"), "time", note=_("How much more, such as 10m or 1 day"))
    return Form(_("Cup {cup}", cup=cup_id), tap("cup-extend", cup_id), (box,))


def pace_form(cup_id: int) -> Form:
    box = TextBox(_("Time for each round"), "pace", note=_("Such as 5m, 8 hours or 3 days"))
    return Form(_("Cup {cup}", cup=cup_id), tap("cup-pace", cup_id), (box,))


def disqualify_form(cup: Cup) -> Form:
    return Form(_("Disqualify"), tap("cup-named-to-disqualify", cup.id), (_player_field(cup),))


def correction_form(cup: Cup) -> Form:
    results = {"same": _("As the score decides"), **{key.value: label for key, label in RESULTS.items()}}
    fields = (
        _player_field(cup),
        Select(_("Result"), "result", results, "same"),
        TextBox(_("Score"), "score", note=_("What their score should be")),
        TextBox(_("Stage"), "stage", note=_("Which stage (default: their latest that is over)")),
    )
    return Form(_("Correct a result"), tap("cup-correct", cup.id), fields)


def _players(cup: Cup) -> dict[str, str]:
    """Their names, by their keys."""
    return {each.key: each.listed_as for each in cup.entrants.values() if each.user_id or each.seed}


def _player_field(cup: Cup) -> Select | TextBox:
    """A list to pick from, or a box for a name if Discord could not list them all."""
    players = _players(cup)
    return Select(_("Who"), "who", players) if 0 < len(players) <= MOST_OPTIONS else TextBox(_("Who"), "who")
