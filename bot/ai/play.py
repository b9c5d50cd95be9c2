"""Computer turns and whole solo games, played in this process. Only `easy` does without Numba."""

from collections.abc import Iterable

from bot.ai import easy, engine, search
from bot.ai.review import RoundReview
from bot.model.levels import Level
from rules import Longest, Record, Roll, Turn, Variant
from rules.game import play_solo


def finish_turn(turn: Turn, level: Level, longest: Longest) -> Turn:
    """Add moves to a draft until the turn may end. The same draft always gets the same answer."""
    if level == Level.EASY or turn.resigned:
        return easy.finish_turn(turn)
    if turn.variant not in engine.PLAYED:
        return search.finish_turn(turn, level, longest)
    from bot.ai.engine import player

    return player.finish_turn(turn, level, longest)


def review_turn(played: Turn, longest: Longest) -> RoundReview:
    if played.variant not in engine.PLAYED:
        return search.review_turn(played, longest)
    from bot.ai.engine import player

    return player.review_turn(played, longest)


def play_game(variant: Variant, rolls: Iterable[Roll], level: Level, longest: Longest) -> Record:
    game = play_solo(variant, rolls, lambda turn: finish_turn(turn, level, longest))
    return Record(
        variant, longest, (f"Computer ({level})",), game.rolls, (tuple(turn.moves for turn in game.turns[0]),)
    )


def warm_up(level: Level) -> None:
    """Compile the engine and load its weights now, if this level needs them."""
    if level != Level.EASY:
        from bot.ai.engine import player

        player.warm_up()
