"""A stand-in, a folder and a database for one measurement, and what a process costs."""

import os
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import render
from tests.load.bench import report
from tests.load.standin import BotProcess, StandIn
from tests.support.databases import fresh_postgres


@dataclass
class Stage:
    discord: StandIn
    folder: str
    url: str

    @asynccontextmanager
    async def bot(self, command=None, **settings):
        async with BotProcess(
            self.discord, self.folder, command=command, DATABASE_URL=self.url, **settings
        ) as bot:
            yield bot
            if errors := bot.log.count(" ERROR "):
                report.figure("errors logged", errors, at_most=0)
                print(bot.log[bot.log.index(" ERROR ") :][:3000])


@asynccontextmanager
async def stage(*, postgres=False):
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="bench-"))
        url = (
            await stack.enter_async_context(fresh_postgres()) if postgres else f"sqlite:///{folder}/games.db"
        )
        discord = await stack.enter_async_context(StandIn())
        discord.emoji += [
            {"id": str(discord.clock.new_id()), "name": render.emoji_name(tile)}
            for tile in render.emoji_tiles()
        ]
        yield Stage(discord, folder, url)


def thinkers(pid):
    """Only the thinking worker runs at the lowest priority."""
    return [child for child in children(pid) if _stat(child)[16:17] == ["19"]]


def memory_figure(pid):
    """Report the peak memory of the bot and all its child processes, added up."""
    report.figure(
        "peak memory of all processes", sum(map(peak_megabytes, [pid, *children(pid)])), "MB", at_most=512
    )


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def cpu_seconds(pid):
    return sum(map(int, _stat(pid)[11:13])) / os.sysconf("SC_CLK_TCK")


def children(pid):
    pids = [int(entry.name) for entry in Path("/proc").iterdir() if entry.name.isdigit()]
    return [other for other in pids if _stat(other)[1:2] == [str(pid)]]


def _stat(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:  # It has just ended.
        return []
