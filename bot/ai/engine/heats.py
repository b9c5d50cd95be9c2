"""Choose among whole turns by trying them against the rolls that may come next."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.ai.engine.beam import Effort, Workspace, search_turn
from bot.ai.engine.moves import Integers, open_round
from bot.ai.engine.position import Position, Positions
from bot.ai.engine.rolls import tally
from bot.ai.engine.weights import Matrix

Values: TypeAlias = NDArray[np.float64]

# A turn's own value counts for as much as this many rolls.
_TRUST = 8
# What the round after next shows is heeded by half once so many rolls have led to it.
_DEEP_DOUBT = 8
_LATER_ROLLS = 6


class Heat(NamedTuple):
    places: int
    gap: float
    """The points by which a turn may trail the best, and still take part."""
    rolls: int
    reply: Effort
    later_reply: Effort | None = None
    """If given, each reply meets rolls of its own."""


class Judge(NamedTuple):
    work: Workspace
    weights: Matrix
    sample: Callable[[int], Integers]
    """Gives so many fresh rolls."""

    def reply(self, ended: Position, roll: Integers, effort: Effort) -> Position:
        """The next turn, until another search overwrites it. After a dead end, the position itself."""
        openings = open_round(ended, roll, self.work.openings)
        return self.work.turns[0] if search_turn(self.work, self.weights, openings, effort, 1) else ended

    def look_ahead(self, positions: Positions, heat: Heat) -> tuple[Values, Values]:
        """For each position, the sum of its replies' values, and of what one more round adds to them.

        All meet the same rolls, so that most of the luck drops out of their differences.
        """
        totals, surprises = np.zeros((2, len(positions)))
        for roll, times in tally(self.sample(heat.rolls)):
            later_rolls = self.sample(_LATER_ROLLS) if heat.later_reply else ()
            for index, position in enumerate(positions):
                reply = self.reply(position, roll, heat.reply)
                totals[index] += times * reply["value"]
                if heat.later_reply and reply["rounds_left"]:
                    reply = reply.copy()
                    values = [self.reply(reply, later, heat.later_reply)["value"] for later in later_rolls]
                    surprises[index] += times * (sum(values) / _LATER_ROLLS - reply["value"])
        return totals, surprises

    def winner(self, positions: Positions, heats: tuple[Heat, ...]) -> int:
        """The index of the best of some finished turns."""
        # Turns of the very same value are mirror images, or as good as.
        running = np.unique(-positions["value"], return_index=True)[1]
        values, totals, surprises = positions["value"], _TRUST * positions["value"], np.zeros(len(positions))
        rolls, deep_rolls = _TRUST, _DEEP_DOUBT
        for heat in heats:
            running = running[values[running] >= values[running[0]] - heat.gap][: heat.places]
            if len(running) == 1:
                break
            more_totals, more_surprises = self.look_ahead(positions[running], heat)
            totals[running] += more_totals
            surprises[running] += more_surprises
            rolls += heat.rolls
            deep_rolls += heat.rolls if heat.later_reply else 0
            values = totals / rolls + surprises / deep_rolls
            running = running[np.argsort(-values[running], kind="stable")]
        return int(running[0])
