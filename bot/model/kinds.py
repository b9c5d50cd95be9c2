"""The kinds of game, and the traits that tell them apart."""

from enum import StrEnum
from typing import NamedTuple


class Traits(NamedTuple):
    posted: bool = False
    """A channel sees it, and its moderators control it."""
    shared: bool = False
    """People gather in a lobby, each round has a post, and it outlives a player who is forgotten."""
    clocked: bool = False
    rated: bool = False
    rematches: bool = False
    recorded: bool = True
    """It has a result, and can be looked back on."""
    guided: bool = False
    """A lesson says what to draw."""
    one_turn: bool = False
    """It starts from a given position, and ends after one turn."""
    dice_reusable: bool = False
    """Once it is over, its dice can be played again."""
    dice_known: bool = False
    """Its dice may have been seen before, so its score counts in no mean or best."""
    in_step: bool = False
    """It has no host. Its cup keeps its clock, and opens and closes its rounds with its other tables'."""

    @property
    def private(self) -> bool:
        return not self.posted


class Kind(StrEnum):
    MULTIPLAYER = "table"
    SOLO = "solo"
    PRIVATE_SOLO = "private_solo"
    """A solo game that was begun where the bot cannot post."""
    DAILY = "daily"
    TUTORIAL = "tutorial"
    SAME_DICE = "same_dice"
    CUP = "cup"
    PRACTICE = "practice"

    @property
    def traits(self) -> Traits:
        return _TRAITS[self]


_TRAITS = {
    Kind.MULTIPLAYER: Traits(
        posted=True, shared=True, clocked=True, rated=True, rematches=True, dice_reusable=True
    ),
    Kind.SOLO: Traits(posted=True, rematches=True, dice_reusable=True),
    Kind.PRIVATE_SOLO: Traits(rematches=True, dice_reusable=True),
    Kind.DAILY: Traits(dice_reusable=True),
    Kind.SAME_DICE: Traits(dice_reusable=True, dice_known=True),
    Kind.CUP: Traits(posted=True, shared=True, clocked=True, rated=True, in_step=True),
    Kind.TUTORIAL: Traits(recorded=False, guided=True),
    Kind.PRACTICE: Traits(recorded=False, one_turn=True),
}
