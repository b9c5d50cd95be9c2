"""How the levels above `easy` choose a turn, and how the expert judges someone else's."""

from functools import cache, partial
from random import Random
from typing import NamedTuple

import numpy as np

from bot.ai import easy
from bot.ai.engine.beam import UNFILTERED, Effort, new_workspace, search_turn, value_without_search
from bot.ai.engine.bridge import board_position, draws_of, turn_position
from bot.ai.engine.heats import Heat, Judge
from bot.ai.engine.position import Positions
from bot.ai.engine.rolls import balanced_rolls
from bot.ai.engine.weights import WeightsInUse
from bot.ai.review import RoundReview
from bot.model.levels import Level
from rules import BASE, METEOR, Longest, Turn, Variant, score
from rules.expansions.meteor import undecided


class Plan(NamedTuple):
    """The expert's effort in one round. It is counted, not timed, so a busy machine plays the same game."""

    search: Effort
    shortlist: int
    """How many finished turns the search hands to the heats."""
    heats: tuple[Heat, ...]


# The budgets keep a hint under 2 s on the most open of boards.
_WIDE = Effort(400, 4.0, UNFILTERED)
_GLANCE, _QUICK = Effort(2, 2.0, 2.0), Effort(4, 3.0, 2.6)
_CAREFUL, _THOROUGH = Effort(8, 4.0, 3.0), Effort(16, 4.0, 3.0)
_EXPANSION_HEATS = (
    Heat(24, 2.5, 6, _GLANCE),
    Heat(8, 1.5, 18, _QUICK, budget=100_000),
    Heat(4, 1.0, 30, _QUICK, budget=160_000),
    Heat(2, 0.6, 60, _QUICK, budget=220_000),
)
# A roll also says where the meteor lands, so two turns need more rolls to be told apart.
_METEOR_HEATS = (
    Heat(48, 2.5, 6, _GLANCE),
    Heat(14, 1.3, 24, _QUICK, budget=120_000),
    Heat(6, 0.8, 48, _QUICK, budget=200_000),
    Heat(3, 0.5, 72, _CAREFUL, budget=280_000),
)
_EARLY_HEATS = (
    Heat(64, 2.0, 6, _GLANCE),
    Heat(20, 1.3, 24, _QUICK),
    Heat(8, 0.7, 48, _CAREFUL, budget=130_000),
    Heat(4, 0.45, 72, _CAREFUL, _QUICK, budget=225_000),
    Heat(2, 0.25, 150, _CAREFUL, _QUICK, budget=325_000),
)
# In rounds 4 and 5 the network's estimates are less exact and searches are quicker, so more turns are tried.
_LATE_HEATS = (
    Heat(160, 3.0, 6, _GLANCE),
    Heat(28, 1.8, 24, _QUICK, budget=130_000),
    Heat(10, 1.1, 66, _CAREFUL, budget=190_000),
    Heat(4, 0.6, 96, _CAREFUL, _QUICK, budget=270_000),
    Heat(2, 0.35, 180, _CAREFUL, _QUICK, budget=350_000),
)
# In round 6 a reply's value is a final score. Only 168 rolls differ, so a large sample costs little more.
_LAST_HEATS = (
    Heat(160, 3.5, 12, _GLANCE),
    Heat(24, 2.0, 60, _CAREFUL, budget=230_000),
    Heat(4, 0.8, 1200, _THOROUGH, budget=470_000),
)
_BASE_HEATS = [_EARLY_HEATS] * 3 + [_LATE_HEATS] * 2 + [_LAST_HEATS] * 2
_REVIEW_ROLLS = 72
# The lower levels are short-sighted, which looks more human than random blunders.
_HASTY_WIDTH = {Level.NORMAL: 1, Level.STRONG: 2}
# Each variant's foresight is tuned to its weights, so that a stronger expert leaves these levels as they are.
_FORESIGHT = {
    Level.NORMAL: {"base": 0.27, "lava": 0.245, "meteor": 0.27, "rivers": 0.245, "lakes": 0.26},
    Level.STRONG: {"base": 0.5, "lava": 0.465, "meteor": 0.515, "rivers": 0.455, "lakes": 0.485},
}

_work = cache(new_workspace)
_weights = WeightsInUse()


def plan_for(variant: Variant, round: int) -> Plan:
    heats = {BASE: _BASE_HEATS[round - 1], METEOR: _METEOR_HEATS}.get(variant, _EXPANSION_HEATS)
    return Plan(_WIDE, heats[0].places, heats)


def warm_up() -> None:
    """Run all the compiled code once, so that no turn has to wait for the compiler."""
    start = board_position(BASE.new_board(), BASE, Longest.CLASSIC, 0)
    _judge(BASE, "").look_ahead(start, Heat(1, 0, 1, _GLANCE))
    value_without_search(_work(), _weights.of(BASE.name), start[0])


def finish_turn(turn: Turn, level: Level, longest: Longest) -> Turn:
    """Finish a turn as a computer player of this level would."""
    if level == Level.EXPERT:
        return expert_turn(turn, longest)
    effort = Effort(_HASTY_WIDTH[level], 2.0, UNFILTERED, _FORESIGHT[level][turn.variant.name])
    return _shortlist(turn, longest, effort, 1)[0][0]


def expert_turn(turn: Turn, longest: Longest) -> Turn:
    """Finish a turn by searching for a shortlist and running it through the heats."""
    plan = plan_for(turn.variant, turn.round)
    turns, positions = _shortlist(turn, longest, plan.search, plan.shortlist)
    if turn.round == turn.variant.rounds:  # These values are final scores.
        return turns[0]
    return turns[_judge(turn.variant, f"play {turn.round} {turn.roll}").winner(positions, plan.heats)]


def review_turn(played: Turn, longest: Longest) -> RoundReview:
    """Compare a played turn with the expert's from the same position, and estimate the points lost."""
    variant = played.variant
    best = expert_turn(played.rewound(), longest)
    if best.board == played.board:
        lost = 0.0
    elif played.round == variant.rounds:
        lost = float(score(best.board, variant, longest).total - score(played.board, variant, longest).total)
    else:
        # Use new rolls: those that chose `best` would be biased in its favour.
        judge = _judge(variant, f"review {played.round} {played.roll}")
        heat = Heat(2, 0, _REVIEW_ROLLS, plan_for(variant, played.round).heats[-1].reply)
        pair = [board_position(turn.board, variant, longest, played.round) for turn in (best, played)]
        totals = judge.look_ahead(np.concatenate(pair, dtype=pair[0].dtype), heat).totals
        lost = float(totals[0] - totals[1]) / heat.rolls
    return RoundReview(played, best, lost) if lost > 0 else RoundReview(played, played, 0.0)


def _shortlist(turn: Turn, longest: Longest, effort: Effort, wanted: int) -> tuple[list[Turn], Positions]:
    """Search for the best ways to finish a turn. Return them best first, as turns and as positions."""
    starts = [] if turn.roll.event and undecided(turn) else [turn]
    starts += map(turn.play, turn.variant.openings(turn))
    work, weights = _work(), _weights.of(turn.variant.name)
    for index, start in enumerate(starts):
        work.openings[index] = turn_position(start, longest)[0]
    positions = work.turns[: search_turn(work, weights, len(starts), effort, wanted)].copy()
    if not len(positions):  # A narrow beam can run into a dead end when lava is blocked.
        plain = easy.finish_turn(turn)
        return [plain], board_position(plain.board, turn.variant, longest, turn.round)
    return [starts[position["opening"]].play_all(draws_of(position)) for position in positions], positions


def _judge(variant: Variant, seed: str) -> Judge:
    return Judge(_work(), _weights.of(variant.name), partial(balanced_rolls, variant, Random(seed)))
