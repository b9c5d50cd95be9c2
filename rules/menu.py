"""The moves on offer in a turn, grouped by kind, each with its effects. It is all that a panel needs."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.board import Space
from rules.effects import Effect, Erases
from rules.moves import Draw, Move
from rules.phrases import _
from rules.tiles import DIE, FACES, SPECIAL
from rules.turn import Turn

_USE_A_SPECIAL = _("Use a special")
_TAP_A_SPACE, _TAP_FOR_A_SPECIAL = _("Tap a space."), _("Tap a space for a special.")


class Option(NamedTuple):
    turn: Turn
    move: Move

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.turn.variant.effects(self.turn, self.move)

    @property
    def erases(self) -> bool:
        return Erases in map(type, self.effects)

    @property
    def space(self) -> Space | None:
        return self.move.space if isinstance(self.move, Draw) else None


@dataclass(frozen=True, slots=True)
class Group:
    kind: str
    options: tuple[Option, ...]
    title: str | None
    """The name of the button that opens it, or None if its moves are offered straight away."""
    prompt: str
    """What to do once it is open."""
    by_space: bool
    """Whether a player picks a space and then a tile, rather than a whole move at once."""


def menu(turn: Turn) -> dict[str, Group]:
    """By kind: the dice, the specials, then the expansion's. A group may have no options at the moment."""
    variant = turn.variant
    titles = {DIE: None, SPECIAL: _USE_A_SPECIAL, **variant.extra_moves}
    prompts = {DIE: _TAP_A_SPACE, SPECIAL: _TAP_FOR_A_SPECIAL, **variant.prompts}
    options: dict[str, list[Option]] = {kind: [] for kind in (*titles, *prompts)}
    for move in turn.legal_moves():
        options.setdefault(move.kind, []).append(Option(turn, move))
    rolled = {DIE, SPECIAL, *(FACES[die].kind for die in turn.roll.dice)}
    return {
        kind: Group(kind, tuple(found), titles.get(kind), prompts.get(kind, _TAP_A_SPACE), kind in rolled)
        for kind, found in options.items()
    }
