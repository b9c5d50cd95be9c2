"""Computer turns and whole solo games, played in this process. Only `normal` and `expert` load Numba."""

from collections.abc import Iterable

from bot.ai import easy
from bot.ai.levels import Level
from rules import Longest, Record, Roll, Turn, Variant


def finish_turn(turn: Turn, level: Level, longest: Longest) -> Turn:
    """Go on from a draft to a turn that may end. The same draft always gets the same answer."""
    if level == Level.EASY or turn.resigned:
        return easy.finish_turn(turn)
    from bot.ai.engine import player

    return player.expert_turn(turn, longest) if level == Level.EXPERT else player.normal_turn(turn, longest)


def play_game(variant: Variant, rolls: Iterable[Roll], level: Level, longest: Longest) -> Record:
    """A solo game, in which each turn sees only the dice rolled so far."""
    rolls = tuple(rolls)
    board, turns = variant.new_board(), []
    for round, roll in enumerate(rolls, 1):
        turn = finish_turn(Turn.open(variant, board, round, roll), level, longest)
        turns.append(turn.moves)
        board = turn.board
    return Record(variant, longest, (f"Computer ({level})",), rolls, (tuple(turns),))


def warm_up(level: Level) -> None:
    """Compile the engine and load its weights now, if this level needs them."""
    if level != Level.EASY:
        from bot.ai.engine import player

        player.warm_up()
