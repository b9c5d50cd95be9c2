"""`make soak`: the real bot under crashes and a failing Discord. Exits 1 if anything was lost."""

import argparse
import asyncio
import shutil
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp

from tests.load.soak import audit, storms
from tests.load.soak.crowd import Crowd
from tests.load.soak.weather import Weather
from tests.load.standin import StandIn
from tests.load.standin.server import calm
from tests.support.databases import POSTGRES, fresh_postgres

SPEED = 10
"""At this speed a round of one minute lasts six seconds."""
TO_FINISH, TO_SETTLE = 300, 30
"""Seconds after a storm for the games in hand, and then for their last posts."""

# A start takes longer than a short life, so two databases share the kills and run side by side.
PHASES = {
    "crashes": [(storms.crashes, "sqlite")] * 2,
    "postgres": [(storms.shards, "postgres"), (storms.deploys, "postgres")],
}


async def soak(storm, engine, folder, speed):
    began, tally, source = time.monotonic(), Counter(), Random()
    async with AsyncExitStack() as stack:
        url = (
            await stack.enter_async_context(fresh_postgres())
            if engine == "postgres"
            else "sqlite:///games.db"
        )
        discord = await stack.enter_async_context(StandIn(speed))
        discord.weather = weather = Weather(discord, source, tally)
        crowd, fleet = Crowd(discord, source, tally), storms.Fleet(weather, folder, url)
        stack.callback(lambda: [bot.kill() for bot in fleet.started])

        async with asyncio.TaskGroup() as group:
            playing, dropping = group.create_task(crowd.play()), group.create_task(weather.drop_gateways())
            await storm(fleet)
            crowd.stormy = False
            if not (await asyncio.wait([playing], timeout=TO_FINISH))[0]:
                crowd.faults.append(f"Some table was still not finished {TO_FINISH} s after the storm.")
            playing.cancel()
            dropping.cancel()

        discord.weather = calm
        with suppress(TimeoutError):
            async with asyncio.timeout(TO_SETTLE):
                while audit.post_faults(crowd):  # noqa: ASYNC110
                    await asyncio.sleep(0.2)
        records = await asyncio.wait_for(audit.export_records(crowd, folder), TO_FINISH)
        crowd.faults += await asyncio.wait_for(crowd.club.faults(), TO_FINISH)
        await fleet.stop_all()

    faults = [
        *await audit.record_faults(crowd, records),
        *audit.post_faults(crowd),
        *audit.log_faults([bot.log for bot in fleet.started]),
        *crowd.faults,
        *fleet.faults,
        *(f"The stand-in lacks {request}." for request in set(discord.unknown)),
    ]
    tally.update({"games": len(crowd.games), "gateway resumes": discord.gateway.resumes})
    print(f"{storm.__name__} on {engine}, {time.monotonic() - began:.0f} s: {_counts(tally)}", flush=True)
    for fault in faults[:20]:
        print(f"  FAULT {fault}", flush=True)
    return tally, faults


def _counts(tally):
    return ", ".join(f"{count:,} {name}" for name, count in sorted(tally.items()))


async def main(phases, speed):
    began, folder, outcomes = time.monotonic(), Path(mkdtemp(prefix="soak-")), []
    for phase in phases:
        if phase == "postgres" and not POSTGRES:
            print("PostgreSQL is left out: TEST_POSTGRES_URL names no server.")
            continue
        outcomes += await asyncio.gather(
            *(soak(storm, engine, Path(mkdtemp(dir=folder)), speed) for storm, engine in PHASES[phase])
        )
    total = sum((tally for tally, _ in outcomes), Counter())
    print(f"In all, {time.monotonic() - began:.0f} s: {_counts(total)}")
    if failed := sum(len(faults) for _, faults in outcomes):
        print(f"FAILED with {failed} faults. The logs, records and SQLite files are in {folder}")
        return 1
    shutil.rmtree(folder)
    print("Passed.")
    return 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.load.soak", description=__doc__)
    parser.add_argument("phase", nargs="?", choices=PHASES, help="Run only this one.")
    parser.add_argument("--speed", type=float, default=SPEED, help="Lower it on a slow or busy machine.")
    chosen = parser.parse_args()
    sys.exit(asyncio.run(main([chosen.phase] if chosen.phase else PHASES, chosen.speed)))
