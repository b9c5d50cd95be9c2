"""How the levels above `easy` choose a turn, and how the expert judges someone else's."""

from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.ai import easy
from bot.ai.engine import PLAYED
from bot.ai.engine.beam import UNFILTERED, Effort, new_workspace, search_turn
from bot.ai.engine.bridge import board_position, draws_of, roll_numbers, turn_position
from bot.ai.engine.moves import Integers, open_round
from bot.ai.engine.position import Positions
from bot.ai.engine.weights import Matrix, load_weights, shipped_weights
from bot.ai.review import RoundReview
from bot.model.levels import Level
from rules import Longest, Roll, Turn, Variant, score
from rules.expansions.meteor import DIRECTION_DIE, DISTANCE_DIE, undecided

# Searches, as the beam's width and its margin for passing over moves. Effort is counted and never timed,
# so that a busy machine plays the same game.
_WIDE = Effort(400, 4.0, UNFILTERED)
_NARROW = Effort(2, 1.0, UNFILTERED)
# The lower levels are short-sighted, which looks more human than random blunders.
_HASTY = {
    Level.NORMAL: Effort(1, 2.0, UNFILTERED, foresight=0.27),
    Level.STRONG: Effort(2, 2.0, UNFILTERED, foresight=0.5),
}
# The expert's shortlist goes through heats: so many of the best turns meet so many more next rolls.
_HEATS = ((16, 12), (8, 24), (4, 48), (2, 72))
# A turn's own value counts for as much as this many rolls.
_TRUST = 8
_HOPELESS = 2.0

_work = cache(new_workspace)


@cache
def _weights(variant: Variant) -> Matrix:
    return load_weights(shipped_weights(variant.name))


def warm_up() -> None:
    """Run all the compiled code once, so that no turn has to wait for the compiler."""
    for variant in PLAYED:
        start = board_position(variant.new_board(), variant, Longest.CLASSIC, 0)
        _look_ahead(start, [roll_numbers(variant.roll(Random(0)))], variant)


def finish_turn(turn: Turn, level: Level, longest: Longest) -> Turn:
    if level == Level.EXPERT:
        return expert_turn(turn, longest)
    return _shortlist(turn, longest, _HASTY[level], 1)[0][0]


def expert_turn(turn: Turn, longest: Longest) -> Turn:
    turns, positions = _shortlist(turn, longest, _WIDE, _HEATS[0][0])
    if turn.round == turn.variant.rounds:  # These values are final scores.
        return turns[0]
    rolls = _next_rolls(turn)
    totals = _TRUST * positions["value"]
    running = np.flatnonzero(positions["value"] >= positions["value"][0] - _HOPELESS)
    for places, roll_count in _HEATS:
        running = running[:places]
        if len(running) > 1:
            heat = [next(rolls) for _ in range(roll_count)]
            totals[running] += _look_ahead(positions[running], heat, turn.variant)
            running = running[np.argsort(-totals[running], kind="stable")]
    return turns[int(running[0])]


def review_turn(played: Turn, longest: Longest) -> RoundReview:
    variant = played.variant
    best = expert_turn(played.rewound(), longest)
    if best.board == played.board:
        lost = 0.0
    elif played.round == variant.rounds:
        lost = float(score(best.board, variant, longest).total - score(played.board, variant, longest).total)
    else:
        # Other rolls than those that chose `best`, which would flatter it.
        rolls = _next_rolls(played, purpose="review")
        heat = [next(rolls) for _ in range(_HEATS[-1][1])]
        pair = [board_position(turn.board, variant, longest, played.round) for turn in (best, played)]
        totals = _look_ahead(np.concatenate(pair, dtype=pair[0].dtype), heat, variant)
        lost = float(totals[0] - totals[1]) / len(heat)
    return RoundReview(played, best, lost) if lost > 0 else RoundReview(played, played, 0.0)


def _shortlist(turn: Turn, longest: Longest, effort: Effort, wanted: int) -> tuple[list[Turn], Positions]:
    """The best ways to finish a draft, best first, as refereed turns and as positions."""
    starts = [] if turn.roll.event and undecided(turn) else [turn]
    starts += map(turn.play, turn.variant.openings(turn))
    work = _work()
    for index, start in enumerate(starts):
        work.openings[index] = turn_position(start, longest)[0]
    positions = work.turns[: search_turn(work, _weights(turn.variant), len(starts), effort, wanted)].copy()
    if not len(positions):  # A narrow beam can run into a dead end when lava is blocked.
        plain = easy.finish_turn(turn)
        return [plain], board_position(plain.board, turn.variant, longest, turn.round)
    return [starts[position["opening"]].play_all(draws_of(position)) for position in positions], positions


def _next_rolls(turn: Turn, purpose: str = "play") -> Iterator[Integers]:
    """Rolls that the next round might bring. In every six, each die shows each of its faces."""
    source = Random(f"{purpose} {turn.round} {turn.roll}")
    while True:
        columns = [source.sample(die, len(die)) for die in turn.variant.dice]
        meteors = zip(source.sample(DIRECTION_DIE, 6), source.sample(DISTANCE_DIE, 6), strict=True)
        for dice, meteor in zip(zip(*columns, strict=True), meteors, strict=True):
            yield roll_numbers(Roll(dice, "".join(meteor) if turn.roll.event else ""))


def _look_ahead(positions: Positions, rolls: list[Integers], variant: Variant) -> NDArray[np.float64]:
    """For each position, the sum over these rolls of the value of a quickly chosen next turn."""
    work, weights = _work(), _weights(variant)
    totals = np.zeros(len(positions))
    for index, position in enumerate(positions):
        for roll in rolls:
            found = search_turn(work, weights, open_round(position, roll, work.openings), _NARROW, 1)
            totals[index] += work.turns["value"][0] if found else position["value"]
    return totals
