"""Taps that arrive at a set rate, however slow the answers are."""

import asyncio
import time
from dataclasses import dataclass, field
from math import inf
from random import Random

from tests.load.bench.stage import cpu_seconds
from tests.load.screen import Screen

RATE, SECONDS = 50, 30
WARM_UP = 10
"""Seconds of the same load before that, timed apart: caches are cold, and everyone opens a board at once."""
AT_THE_TABLE = 100
"""How many people are in the middle of a turn at once."""


class Visitor:
    """Opens the board from the round's post, and taps through one turn."""

    def __init__(self, discord, game):
        self.interactions, self.game, self.source = discord.interactions, game, Random(game.id)
        self.screen, self.next_id = Screen(game.post), f"rail:open:{game.id}"

    async def tap(self):
        """Gives the milliseconds from the tap to the last byte of its picture."""
        game, id = self.game, self.next_id
        call = await self.interactions.tap(game.place, game.user, id, dict(self.screen.message))
        answer, self.next_id = await self.interactions.outcome(call), None
        if not answer or not answer["attachments"] or Screen(answer).refused:
            return inf
        self.screen = Screen(answer)
        if self.screen.stamp and not id.startswith("rail:done"):
            self.next_id = self.screen.next_tap(self.source, extras=0.05)
        return 1000 * call.answered_after


@dataclass
class Outcome:
    times: list[float] = field(default_factory=list)
    """In milliseconds, and infinite for a tap that got no picture or was refused."""
    cold: list[float] = field(default_factory=list)
    """The same for the warm-up."""
    cpu: float = 0
    """The bot's milliseconds of CPU for each tap, posts included."""


async def traffic(discord, bot, games, seconds=SECONDS, rate=RATE, visitor=Visitor):
    """Arrivals are a Poisson process, so they come in bunches as real ones do."""
    source, outcome, idle = Random(0), Outcome(), []
    waiting = [visitor(discord, game) for game in games]

    async def tap(visitor, times):
        times.append(await visitor.tap())
        if visitor.next_id:
            idle.append(visitor)

    began, cpu, whole = time.monotonic(), None, WARM_UP + seconds
    async with asyncio.TaskGroup() as taps:
        for due in sorted(source.uniform(0, whole) for _ in range(rate * whole)):
            await asyncio.sleep(began + due - time.monotonic())
            times = outcome.cold if due < WARM_UP else outcome.times
            if cpu is None and due >= WARM_UP:
                cpu = cpu_seconds(bot.pid)
            newcomer = not idle or (waiting and source.random() > len(idle) / AT_THE_TABLE)
            if newcomer and not waiting:  # So far behind that everybody is waiting for an answer.
                times.append(inf)
            else:
                tapper = waiting.pop() if newcomer else idle.pop(source.randrange(len(idle)))
                taps.create_task(tap(tapper, times))
    outcome.cpu = 1000 * (cpu_seconds(bot.pid) - cpu) / len(outcome.times)
    return outcome
