"""Keeps practice and uploads from being a way to ask the expert about a game that is still going."""

from collections.abc import Iterable, Sequence

from bot.model.errors import Refused
from bot.model.game import AnyGame
from rules.phrases import _


def game_on(variant: str, rolls: Sequence[str], open_games: Iterable[AnyGame]) -> int | None:
    """The open game that has had these rolls, as far as both go, whatever the order of each round's dice.

    Dice that are yet to be rolled are not compared, or a guess at them could be tested.
    """
    for game in open_games:
        alike = (sorted(a.split()) == sorted(b.split()) for a, b in zip(rolls, game.rolls, strict=False))
        if game.traits.recorded and game.variant == variant and game.rolls and all(alike):
            return game.id
    return None


def require_free(variant: str, rolls: Sequence[str], open_games: Iterable[AnyGame]) -> None:
    if game_id := game_on(variant, rolls, open_games):
        raise Refused(_("You are playing these dice in game {game}. Finish that first.", game=game_id))
