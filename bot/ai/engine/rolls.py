"""Samples of the rolls that a round might bring."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from bot.ai.engine.bridge import roll_numbers
from bot.ai.engine.moves import Integers
from rules import METEOR, Roll, Variant
from rules.expansions.meteor import DIRECTION_DIE, DISTANCE_DIE


def _balanced(variant: Variant, source: Random) -> Iterator[Integers]:
    while True:
        columns = [source.sample(die, len(die)) for die in variant.dice]
        meteors = zip(source.sample(DIRECTION_DIE, 6), source.sample(DISTANCE_DIE, 6), strict=True)
        for dice, meteor in zip(zip(*columns, strict=True), meteors, strict=True):
            yield roll_numbers(Roll(dice, "".join(meteor) if variant == METEOR else ""))


def balanced_rolls(variant: Variant, source: Random, count: int) -> Integers:
    """In every six of these, each die shows each of its faces."""
    return np.array(list(islice(_balanced(variant, source), count)))


def tally(rolls: Integers) -> list[tuple[Integers, int]]:
    """Each different roll and how often it comes. The order of the four route dice makes no difference."""
    counts = Counter((*sorted(roll[:4]), *roll[4:]) for roll in rolls.tolist())
    return [(np.array(roll, np.int64), times) for roll, times in counts.items()]
