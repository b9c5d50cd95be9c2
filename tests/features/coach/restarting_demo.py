"""The demo with seeded dice and a quick expert. A SIGUSR1 restarts its bot, three days later."""

import asyncio
import signal
from random import Random

from bot.cli import main
from bot.demo import table
from bot.model.numbers import DAY
from tests.support.coaching import quick_expert
from tests.support.server import new_bot

SEED = 11


def _staged(bot):
    bot.app.games.dice = Random(SEED)
    bot.services.thinker = bot.app.work.thinker = quick_expert()
    return bot


async def _stop(bot):
    await bot.services.thinker.close()
    await bot.app.store.close()


async def keep_time(env, first):
    asked = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, asked.set)
    _staged(first)
    await asked.wait()
    await _stop(first)
    await env.advance_time(3 * DAY)
    await env.restart_bot(second := _staged(new_bot(SEED)))
    print("Restarted.", flush=True)
    while not first.services.closing:  # noqa: ASYNC110 (the demo sets it as it stops)
        await asyncio.sleep(0.1)
    await _stop(second)


if __name__ == "__main__":
    table._keep_time = keep_time
    main()
