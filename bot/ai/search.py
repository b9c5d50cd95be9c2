"""A general search, which plays any variant from the rules alone: a beam over the moves of one turn."""

from heapq import nlargest

from bot.ai import easy
from bot.ai.review import RoundReview
from bot.model.levels import Level
from bot.workers.interruption import checkpoint
from rules import Draw, Longest, Move, Turn, score
from rules.drawing import MOST_SPECIALS
from rules.scoring import errors

# How many drafts are kept at each step, and how many moves are tried from each. Effort is counted and
# never timed, so that a busy machine plays the same game.
_EFFORT = {Level.NORMAL: (2, 4), Level.STRONG: (4, 6), Level.EXPERT: (10, 10)}
_BEYOND_THE_DICE = 3
"""The most moves to try besides the dice, since a variant may offer some without limit."""
_MENDING, _MOST_MENDED = 0.5, 1.2
"""The points that an open end is expected to win back: for each round to come, and at most."""
_SPECIAL_IN_HAND = 4.0


def finish_turn(turn: Turn, level: Level, longest: Longest) -> Turn:
    width, breadth = _EFFORT[level]
    plain = easy.finish_turn(turn)
    beam, finished = [turn], [plain, turn] if turn.unfinished() is None else [plain]
    for _ in range(len(turn.dice) + _BEYOND_THE_DICE):
        checkpoint()
        drafts = {
            (after.board, after.dice): after
            for draft in beam
            for after in map(draft.play, _promising(draft, breadth))
        }
        beam = nlargest(width, drafts.values(), key=lambda draft: _value(draft, longest))
        finished += [draft for draft in beam if draft.unfinished() is None]
    return max(finished, key=lambda draft: _value(draft, longest))


def review_turn(played: Turn, longest: Longest) -> RoundReview:
    best = finish_turn(played.rewound(), Level.EXPERT, longest)
    lost = _value(best, longest) - _value(played, longest)
    return RoundReview(played, best, lost) if lost > 0 else RoundReview(played, played, 0.0)


def _promising(turn: Turn, breadth: int) -> list[Move]:
    """The best few drawings of each kind, and every other move."""
    others: list[Move] = []
    draws: dict[str, list[Draw]] = {}
    for move in turn.legal_moves():
        if isinstance(move, Draw):
            draws.setdefault(move.kind, []).append(move)
        else:
            others.append(move)
    for moves in draws.values():
        others += nlargest(breadth, moves, key=lambda move: easy.rate(turn, move))
    return others


def _value(turn: Turn, longest: Longest) -> float:
    """The score, and a guess at what the board leaves for later rounds."""
    found, to_come = score(turn.board, turn.variant, longest), turn.variant.rounds - turn.round
    if not to_come:
        return found.total
    in_hand = min(MOST_SPECIALS - len(turn.board.specials), to_come)
    return found.total + min(_MENDING * to_come, _MOST_MENDED) * _open_ends(turn) + _SPECIAL_IN_HAND * in_hand


def _open_ends(turn: Turn) -> int:
    """The errors that face an empty space, and so may yet be mended."""
    ends = errors(turn.board, turn.variant.awards(turn.board))
    return sum(not turn.board.tiles[space.neighbour(side) or space] for space, side in ends)
