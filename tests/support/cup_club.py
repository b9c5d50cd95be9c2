"""A server's organiser and players, for tests through simcord."""

from functools import lru_cache

from bot.ai import easy
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import Phase
from bot.host.actor import Actor
from bot.host.play import turns
from bot.host.replay import turn_of
from tests.support.play import finish_at_random

NAMES = ("Ada", "Ben", "Cy", "Di", "Ed")
_best = lru_cache(64)(easy.finish_turn)


class Club:
    def __init__(self, server, players=4, **rights):
        self.server, self.organiser = server, server.player("Olga", manage_events=True, **rights)
        self.cup_id = 1
        self.players = [server.player(name) for name in NAMES[:players]]

    async def open(self, **options):
        await self.organiser.say(
            "rail-cup new", **{"name": "Winter", "pace": "1h", "variant": "lava"} | options
        )
        for player in self.players:
            await player.tap("Join", self.post)
        return self

    async def start(self, **options):
        await self.open(**options)
        await self.organiser.tap("Start", self.post)
        return self

    @property
    def post(self):
        return self.server.posts(containing="🏆 **Winter** ·")[0]

    async def cup(self):
        async with self.server.games.read() as transaction:
            return await transaction.queries(CupQueries).get(self.cup_id)

    async def tables(self):
        cup = await self.cup()
        return [await self.server.game(match.game_id) for match in cup.matches_of(cup.stage) if match.game_id]

    async def table_of(self, player):
        return next((game for game in await self.tables() if game.seat_of(player.id)), None)

    def thread_of(self, game):
        return self.server.env.backend.get_channel(game.channel_id)

    async def finish_turns(self, *players):
        """Straight through the host, which is quicker. Those who play well all draw the same board."""
        for player in players:
            if (
                (game := await self.table_of(player))
                and game.open
                and (seat := game.seat_of(player.id)) in game.awaited
            ):
                turn = turn_of(game, seat)
                whole = _best(turn) if player.plays_well else finish_at_random(turn, self.server.source)
                await self.server.within(
                    self._finish(Actor(player.id, "", game.channel_id), game.id, whole.moves)
                )
        await self.server.tick()

    async def _finish(self, actor, game_id, moves):
        for action in (turns.draw(moves), turns.finish):
            await turns.act(self.server.games.afresh(), actor, game_id, None, action)

    async def play_stage(self, *players):
        """Anyone else is waited for until the deadline."""
        stage = (await self.cup()).stage
        while (before := await self.cup()).phase == Phase.PLAYING and before.stage == stage:
            await self.finish_turns(*players)
            if await self.cup() == before:
                await self.server.wait(hours=1)
        await self.let_posts_catch_up()

    async def let_posts_catch_up(self):
        """Discord caps edits of old posts."""
        await self.server.wait(seconds=30)
