"""Choose among whole turns by trying them against the rolls that may come next."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.beam import Effort, Workspace, search_turn
from bot.ai.engine.moves import Integers, open_round
from bot.ai.engine.position import Position, Positions
from bot.ai.engine.rolls import BALANCED_RUN, faces_of
from bot.ai.engine.weights import Matrix
from bot.workers.interruption import checkpoint

Values: TypeAlias = NDArray[np.float64]

# A turn's own value counts for as much as this many rolls.
_TRUST = 8
# What the round after next shows is heeded by half once so many rolls have led to it.
_DEEP_DOUBT = 8


class Heat(NamedTuple):
    places: int
    gap: float
    """The points by which a turn may trail the best, and still take part."""
    rolls: int
    reply: Effort
    later_reply: Effort | None = None
    """If given, each reply meets rolls of its own."""
    budget: float = math.inf
    """It meets no more rolls once it and the heats before it have valued so many positions."""


class Outlook(NamedTuple):
    totals: Values
    """For each position, the sum of its replies' values."""
    surprises: Values
    """The sum of what one more round adds to those."""
    rolls: int


class Judge(NamedTuple):
    work: Workspace
    weights: Matrix
    sample: Callable[[int], Integers]
    """Gives so many fresh rolls."""

    @property
    def valued(self) -> int:
        return int(self.work.valued[0])

    def reply(self, ended: Position, roll: Integers, effort: Effort) -> Position:
        """The next turn, until another search overwrites it. After a dead end, the position itself."""
        checkpoint()
        openings = open_round(ended, roll, self.work.openings)
        return self.work.turns[0] if search_turn(self.work, self.weights, openings, effort, 1) else ended

    def look_ahead(self, positions: Positions, heat: Heat, spent: int = 0) -> Outlook:
        """Try positions against the heat's rolls, while its budget lasts. Earlier heats have `spent` some.

        All meet the same rolls, so that most of the luck drops out of their differences.
        """
        sums, met, stop = np.zeros((2, len(positions))), 0, self.valued + heat.budget - spent
        answered: dict[tuple[int, ...], Values] = {}
        for roll in self.sample(heat.rolls):
            if met % BALANCED_RUN == 0 and self.valued >= stop:
                break
            if (faces := faces_of(roll)) not in answered:
                answered[faces] = self._answer(positions, roll, heat)
            sums += answered[faces]
            met += 1
        return Outlook(sums[0], sums[1], met)

    def _answer(self, positions: Positions, roll: Integers, heat: Heat) -> Values:
        """One roll's part of an outlook: a row of totals and a row of surprises."""
        values, surprises = answers = np.zeros((2, len(positions)))
        later_rolls = self.sample(BALANCED_RUN) if heat.later_reply else ()
        for index, position in enumerate(positions):
            reply = self.reply(position, roll, heat.reply)
            values[index] = reply["value"]
            if heat.later_reply and reply["rounds_left"]:
                reply = reply.copy()
                ends = [self.reply(reply, later, heat.later_reply)["value"] for later in later_rolls]
                surprises[index] = sum(ends) / len(ends) - reply["value"]
        return answers

    def winner(self, positions: Positions, heats: tuple[Heat, ...]) -> int:
        """The index of the best of some finished turns."""
        # Turns of the very same value are mirror images, or as good as.
        running = np.unique(-positions["value"], return_index=True)[1]
        values, totals, surprises = positions["value"], _TRUST * positions["value"], np.zeros(len(positions))
        rolls, deep_rolls, before = _TRUST, _DEEP_DOUBT, self.valued
        for heat in heats:
            running = running[values[running] >= values[running[0]] - heat.gap][: heat.places]
            if len(running) == 1:
                break
            outlook = self.look_ahead(positions[running], heat, self.valued - before)
            totals[running] += outlook.totals
            surprises[running] += outlook.surprises
            rolls += outlook.rolls
            deep_rolls += outlook.rolls if heat.later_reply else 0
            values = totals / rolls + surprises / deep_rolls
            running = running[np.argsort(-values[running], kind="stable")]
        return int(running[0])
