"""The home card and its pages, Learn and Me, and the welcome that a new server gets."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.buttons import GO, MAIN, PLAIN, Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.shortcuts import (
    FORGET_ME,
    HOME,
    LEARN,
    ME,
    MY_GAMES,
    NEW_TABLE,
    PLAY_SOMEONE,
    SET_UP,
    SETTINGS,
    SOLO,
    TUTORIAL,
)
from bot.chat.text import bold, lines, spaced
from rules import BASE, VARIANTS
from rules.phrases import _, _n

_TITLE = _("🚂 **Railroad Ink**")
_PITCH = _("Draw highways and railways from the dice, and join the exits of your board.")
_OPEN_TABLES = Button(_("Join a table"), tap("open-tables"))


class Viewer(NamedTuple):
    """What the card knows of the one person who sees it."""

    waiting: int
    """How many games wait for their turn."""
    has_games: bool
    can_join: bool
    """True if some table has a seat for them."""
    is_new: bool
    in_a_server: bool
    is_admin: bool


def own_card(viewer: Viewer, features: Sequence[Button]) -> Message:
    waiting = viewer.waiting
    status = _n("{count} game waits for you.", "{count} games wait for you.", waiting) if waiting else _PITCH
    label = _("Continue ({count})", count=waiting) if waiting else _("Continue")
    rows = [
        [TUTORIAL._replace(style=GO)] if viewer.is_new else [],
        [Button(label, tap("continue"), MAIN if waiting else PLAIN), *features],
        [SOLO, PLAY_SOMEONE, NEW_TABLE] if viewer.in_a_server else [SOLO],
        [*([MY_GAMES] if viewer.has_games else []), *([_OPEN_TABLES] if viewer.can_join else []), LEARN, ME],
        [SET_UP, Button(_("Post this card"), tap("post-card"))] if viewer.is_admin else [],
    ]
    invitation = _("New here? The tutorial takes three minutes.") if viewer.is_new else None
    return Message(lines(_TITLE, status, invitation), [*filter(None, rows)])


def public_card(features: Sequence[Button]) -> Message:
    """The card for a whole channel. It says nothing that can go out of date, so it can be pinned."""
    rows = [
        [Button(_("Continue"), tap("continue")), *features],
        [SOLO, PLAY_SOMEONE, NEW_TABLE],
        [TUTORIAL._replace(label=_("Tutorial"), style=PLAIN), _OPEN_TABLES, LEARN, ME],
    ]
    return Message(lines(_TITLE, _PITCH), rows)


def welcome() -> Message:
    text = lines(_TITLE, spaced(_PITCH, _("Press **Play** now, or type `/railroad` at any time.")))
    return Message(text, [[HOME._replace(label=_("Play"), style=MAIN), SET_UP]])


def learn_page(features: Sequence[Button]) -> Message:
    lessons = [
        Button(_("Learn {variant}", variant=variant.title), tap("lesson", variant.name))
        for variant in VARIANTS.values()
        if variant is not BASE and variant.lesson
    ]
    reading = [Button(_("Rules"), tap("rules", BASE.name)), Button(_("How to play"), tap("help")), HOME]
    text = lines(bold(_("Learn")), _("The tutorial takes three minutes, and each expansion's lesson two."))
    return Message(text, [[TUTORIAL, *features], *in_rows(lessons), reading])


def me_page(features: Sequence[Button]) -> Message:
    own = [MY_GAMES, Button(_("Export a game"), tap("exports")), SETTINGS]
    data = [Button(_("Privacy"), tap("privacy")), FORGET_ME, HOME]
    return Message(
        lines(bold(_("Me")), _("Your games, results and settings.")), [*in_rows([*features]), own, data]
    )
