"""What happens to the bot's processes while the tables play."""

import asyncio
from contextlib import suppress

from tests.load.standin import BotProcess

KILLS_A_DATABASE = 25


class Fleet:
    """The processes on one database."""

    def __init__(self, weather, folder, url):
        self.weather, self.folder, self.url = weather, folder, url
        self.source, self.tally = weather.source, weather.tally
        self.started, self.faults = [], []
        self._ended = set()

    def launch(self, **settings):
        self.started.append(BotProcess(self.weather.discord, self.folder, DATABASE_URL=self.url, **settings))
        return self.started[-1]

    async def start(self, **settings):
        return await self.launch(**settings).ready()

    async def kill(self, bot):
        """At a random moment, or just as Discord has taken a post or an answer."""
        killed = asyncio.Event()

        def strike():
            if not killed.is_set():
                killed.set()
                self.tally["SIGKILLs"] += self._alive(bot)
                bot.kill()

        await asyncio.sleep(self.source.uniform(0.4, 1.4))
        if kind := self.source.choice((None, "post", "post", "answer")):
            self.weather.ambush = kind, strike
            with suppress(TimeoutError):
                await asyncio.wait_for(killed.wait(), 1)
        strike()

    async def stop(self, bot):
        if self._alive(bot):
            self.tally["SIGTERMs"] += 1
            if code := await bot.stop():
                self.faults.append(f"SIGTERM gave exit code {code}.")

    async def stop_all(self):
        await asyncio.gather(*(self.stop(bot) for bot in self.started if bot not in self._ended))

    def _alive(self, bot):
        """Asked once of each process, as it is about to be ended."""
        self._ended.add(bot)
        if not bot.running:
            self.faults.append(f"A process ended by itself: {bot.log[-500:]}")
        return bot.running


async def crashes(fleet):
    """One process, killed again and again, then stopped in good order under load."""
    for _ in range(KILLS_A_DATABASE):
        await fleet.kill(await fleet.start())
    bot = await fleet.start()
    await asyncio.sleep(8)  # Long enough for deadlines to fall, since each outage puts them back.
    await fleet.stop(bot)
    await fleet.start()


async def shards(fleet):
    """Two processes with a shard each. They start together, so both try to create the tables."""

    async def shard(id):
        settings = {"SHARD_COUNT": "2", "SHARD_IDS": id}
        for end in (fleet.kill, fleet.stop, fleet.kill):
            bot = await fleet.start(**settings)
            await asyncio.sleep(3)
            await end(bot)
        await fleet.start(**settings)

    await asyncio.gather(shard("0"), shard("1"))


async def deploys(fleet):
    """A new process joins the old one on the same shard, and both hear everything until the old one goes."""
    old = await fleet.start()
    for end in (fleet.stop, fleet.kill, fleet.stop):
        new = await fleet.start()
        await asyncio.sleep(4)
        await end(old)
        old = new
    await fleet.start()
