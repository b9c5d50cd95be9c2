"""Samples of the rolls that a round might bring."""

from collections.abc import Iterator
from itertools import islice
from random import Random

import numpy as np

from bot.ai.engine.bridge import roll_numbers
from bot.ai.engine.moves import Integers
from rules import METEOR, Roll, Variant
from rules.expansions.meteor import DIRECTION_DIE, DISTANCE_DIE

BALANCED_RUN = 6


def _balanced(variant: Variant, source: Random) -> Iterator[Integers]:
    while True:
        columns = [source.sample(die, len(die)) for die in variant.dice]
        meteors = zip(source.sample(DIRECTION_DIE, 6), source.sample(DISTANCE_DIE, 6), strict=True)
        for dice, meteor in zip(zip(*columns, strict=True), meteors, strict=True):
            yield roll_numbers(Roll(dice, "".join(meteor) if variant == METEOR else ""))


def balanced_rolls(variant: Variant, source: Random, count: int) -> Integers:
    """Return `count` random rolls, such that each die shows each face once in every `BALANCED_RUN`."""
    return np.array(list(islice(_balanced(variant, source), count)))


def faces_of(roll: Integers) -> tuple[int, ...]:
    """A key that is equal for rolls that differ only in the order of the four route dice."""
    faces = roll.tolist()
    return (*sorted(faces[:4]), *faces[4:])
