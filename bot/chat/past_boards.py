"""Buttons that open one player's board of a game that is over."""

from enum import StrEnum

from bot.chat.buttons import MAIN, PLAIN, Button, tap
from bot.chat.text import clip, dotted, once_said
from render.describe import isolated

_LONGEST_NAME = 16


class LookBack(StrEnum):
    REVIEW = "review"
    REPLAY = "replay"


class Shown(StrEnum):
    BOTH = "both"
    PLAYED = "played"
    EXPERT = "expert"


def board_button(wanted: LookBack, game_id: int, seat: int, name: str, total: int, *, own: bool) -> Button:
    return Button(board_label(name, total), board_id(wanted, game_id, seat), MAIN if own else PLAIN)


def board_label(name: str, total: int) -> str:
    return dotted(once_said(_short_name, name), total)


def board_id(wanted: LookBack, game_id: int, seat: int) -> str:
    return (
        tap("coach", game_id, seat, 0, Shown.BOTH)
        if wanted == LookBack.REVIEW
        else tap("rerun", game_id, seat)
    )


def _short_name(name: str) -> str:
    return isolated(clip(name, _LONGEST_NAME))
