"""Hosts on a real database, with a clock that a test moves."""

from math import inf
from random import Random

from bot.ai import easy
from bot.ai.thinker import Thinker
from bot.host.actor import Actor
from bot.host.delivery import outbox
from bot.host.games import Games
from bot.host.lobby import opening
from bot.host.play import turns
from bot.host.scheduler import Scheduler
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.model.posts import Owner
from bot.store.database import Store
from tests.support.commands import FEATURES
from tests.support.play import finish_at_random

GUILD, CHANNEL = 1 << 60, (1 << 60) + 1
ADA, BEN, CY = (Actor((1 << 61) + n, name, CHANNEL, GUILD) for n, name in enumerate(("Ada", "Ben", "Cy")))
MODERATOR = Actor((1 << 61) + 9, "Mo", CHANNEL, GUILD, moderates_server=True)


class Harness:
    def __init__(self, url):
        self.url, self.now, self.processes = url, 20_000 * DAY, []
        self.source, self.thinker = Random(3), Thinker(start_limit=0)
        self.games = self.another_process()
        self.clock = self.new_clock()

    def another_process(self):
        self.processes.append(Games(Store(self.url), lambda: self.now, Random(len(self.processes)), FEATURES))
        return self.processes[-1]

    def new_clock(self, shard_count=1, shard=0):
        clock = Scheduler(shard_count)
        clock.longest_silence = inf
        clock.connected(shard)
        return clock

    async def close(self):
        await self.thinker.close()
        for games in self.processes:
            await games.store.close()

    async def tick(self, clock=None, games=None):
        async for _ in (clock or self.clock).tick(games or self.games):
            pass

    async def wait(self, seconds):
        await self.tick()
        self.now += seconds
        await self.tick()

    async def table(self, first, *others, **options):
        game = await opening.open_lobby(self.games, first, Options(**options))
        for actor in others:
            await opening.join(self.games, actor, game.id)
        return (await opening.start(self.games, first, game.id)).id

    async def draft(self, actor, game, well=False):
        player = await turns.look(self.games, actor, game)
        whole = easy.finish_turn(player.turn) if well else finish_at_random(player.turn, self.source)
        moves = whole.moves[len(player.turn.moves) :]
        return await turns.act(self.games, actor, game, None, turns.draw(moves))

    async def play_round(self, game, *actors, well=False):
        for actor in actors:
            await self.draft(actor, game, well)
            await turns.act(self.games, actor, game, None, turns.finish)

    async def play_out(self, game, *actors):
        while (await self.games.load(game)).open:
            await self.play_round(game, *actors)

    async def owed(self, game, kind):
        async with self.games.store.write() as transaction:
            return [
                post for post in await transaction.posts.lock_queue(Owner.game(game)) if post.kind == kind
            ]

    async def deliver(self, game, outcome=None):
        """Gives the posts that were due."""
        claim = await outbox.claim(self.games, Owner.game(game))
        if not claim:
            return []
        for post in claim.posts:
            claim.outcomes[post.id] = outcome or post.message_id or 1000 + post.id
            if outcome:
                break
        await outbox.settle(self.games, claim)
        return claim.posts
