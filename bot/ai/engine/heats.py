"""Choose among finished turns by trying them against rolls that may come next.

The turns compete in *heats*. In each, every turn gets a *reply*, the best next turn that a narrow search
finds, to each of the same sample rolls. The turns with the best replies go on to the next heat.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.beam import Effort, Workspace, search_turn, value_without_search
from bot.ai.engine.moves import Integers, open_round
from bot.ai.engine.position import Position, Positions
from bot.ai.engine.rolls import BALANCED_RUN, faces_of
from bot.ai.engine.weights import Matrix
from bot.workers.interruption import checkpoint

Values: TypeAlias = NDArray[np.float64]

# In a turn's mean value, the network's direct estimate weighs as much as this many rolls.
_TRUST = 8
# Surprises are noisy, so their mean is shrunk as if this many more rolls had shown none.
_DEEP_DOUBT = 8


class Heat(NamedTuple):
    """The size of one heat."""

    places: int
    """The most turns that take part."""
    gap: float
    """A turn that trails the best by more than this many points is left out."""
    rolls: int
    reply: Effort
    later_reply: Effort | None = None
    """If given, the heat looks two rounds ahead, and searches the second with this effort."""
    budget: float = math.inf
    """The heat stops early once it and the earlier heats have valued this many positions in all."""


class Outlook(NamedTuple):
    """What a heat found for each of its positions."""

    totals: Values
    """For each position, the sum of its replies' values."""
    surprises: Values
    """For each position, the sum of the changes to those values from looking a second round ahead."""
    rolls: int
    """How many rolls were tried before the budget ran out."""


class Judge(NamedTuple):
    """Compares finished turns, using one variant's weights."""

    work: Workspace
    weights: Matrix
    sample: Callable[[int], Integers]
    """Returns the given number of new random rolls."""

    @property
    def valued(self) -> int:
        return int(self.work.valued[0])

    def reply(self, ended: Position, roll: Integers, effort: Effort) -> Position:
        """Return the best next turn for a roll, or the board as it stands if a narrow search finds none.

        The next search overwrites the result, so copy it to keep it.
        """
        checkpoint()
        openings = open_round(ended, roll, self.work.openings)
        if not search_turn(self.work, self.weights, openings, effort, 1):
            self.work.turns[0] = ended
            self.work.turns[0]["value"] = value_without_search(self.work, self.weights, ended)
        return self.work.turns[0]

    def look_ahead(self, positions: Positions, heat: Heat, spent: int = 0) -> Outlook:
        """Run one heat on these positions. `spent` is how much of its budget earlier heats have used.

        All positions meet the same rolls, so most of the luck cancels out of their differences.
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
        """Reply to one roll from each position. Return a row of values and a row of surprises."""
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
        """Run the heats on some finished turns, and return the index of the best."""
        # Turns of exactly equal value are nearly always mirror images, so keep one of each.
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
