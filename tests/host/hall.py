"""Hosts on a real database, with a clock that a test moves."""

from math import inf
from random import Random

from bot.ai import easy
from bot.ai.thinker import Thinker
from bot.host.actor import Actor
from bot.host.clock import Clock
from bot.host.delivery import outbox
from bot.host.games import Host
from bot.host.play import lobby, turns
from bot.host.play.lobby import Options
from bot.host.times.durations import DAY
from bot.store.database import Store
from tests.play import finish_at_random

GUILD, CHANNEL = 1 << 60, (1 << 60) + 1
ADA, BEN, CY = (Actor((1 << 61) + n, name, CHANNEL, GUILD) for n, name in enumerate(("Ada", "Ben", "Cy")))
MODERATOR = Actor((1 << 61) + 9, "Mo", CHANNEL, GUILD, moderates_server=True)


class Hall:
    def __init__(self, url):
        self.url, self.now, self.hosts = url, 20_000 * DAY, []
        self.source = Random(3)
        self.host = self.another_process()
        self.clock = self.clock_of(self.host)

    def another_process(self):
        host = Host(Store(self.url), lambda: self.now, lambda queue: None)
        host.dice = Random(len(self.hosts))
        host.thinker = Thinker(start_limit=0)
        self.hosts.append(host)
        return host

    def clock_of(self, host, shard_count=1, shard=0):
        clock = Clock(host, shard_count)
        clock.longest_silence = inf
        clock.connected(shard)
        return clock

    async def close(self):
        for host in self.hosts:
            await host.chores.finish(30)
            await host.thinker.close()
            await host.store.close()

    async def wait(self, seconds):
        await self.clock.tick()
        self.now += seconds
        await self.clock.tick()

    async def table(self, first, *others, **options):
        game = await lobby.open_lobby(self.host, first, Options(**{"pace": DAY} | options))
        for actor in others:
            await lobby.join(self.host, actor, game.id)
        return (await lobby.start(self.host, first, game.id)).id

    async def draft(self, actor, game, well=False):
        desk = await turns.look(self.host, actor, game)
        whole = easy.finish_turn(desk.turn) if well else finish_at_random(desk.turn, self.source)
        moves = whole.moves[len(desk.turn.moves) :]
        return await turns.act(self.host, actor, game, None, turns.draw(moves))

    async def play_round(self, game, *actors, well=False):
        for actor in actors:
            await self.draft(actor, game, well)
            await turns.act(self.host, actor, game, None, turns.finish)

    async def play_out(self, game, *actors):
        while (await self.host.load(game)).open:
            await self.play_round(game, *actors)

    async def owed(self, game, kind):
        async with self.host.store.write() as transaction:
            return [post for post in await transaction.posts.lock_queue(game) if post.kind == kind]

    async def deliver(self, game, outcome=None):
        """Gives the posts that were due."""
        parcel = await outbox.claim(self.host, game)
        if not parcel:
            return []
        for post in parcel.posts:
            parcel.outcomes[post.id] = outcome or post.message_id or 1000 + post.id
            if outcome:
                break
        await outbox.settle(self.host, parcel)
        return parcel.posts
