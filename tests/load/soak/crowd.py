"""Tables that play game after game while the storm lasts, and then finish the ones in hand."""

import asyncio
from dataclasses import dataclass

from rules import VARIANTS
from tests.load.screen import posts_in
from tests.load.soak.cups import Club
from tests.load.soak.player import Player
from tests.load.standin.payloads import Place

TABLE_SIZES = (3, 2, 1, 3)
"""A table of one plays solo against the easy computer."""


@dataclass
class Played:
    id: int
    variant: str
    players: list[Player]


class Crowd:
    def __init__(self, discord, source, tally):
        self.discord, self.source, self.tally = discord, source, tally
        self.stormy = True
        self.games, self.faults = [], []
        self.club = Club(self)

    async def play(self):
        async with asyncio.TaskGroup() as tables:
            tables.create_task(self.club.play())
            for number, size in enumerate(TABLE_SIZES):
                place = Place.numbered(number)
                players = [Player(self, place, 100 * (number + 1) + seat) for seat in range(size)]
                tables.create_task(self._table(players, number))

    async def _table(self, players, turn):
        while self.stormy:
            variant, turn = [*VARIANTS][turn % len(VARIANTS)], turn + 1
            game = await (self._gather if len(players) > 1 else self._solo)(players, variant)
            self.games.append(Played(game, variant, players))

            def over(game=game):
                return any(post.game == game and post.ids("rematch") for post in self._posts(players))

            await asyncio.gather(*(player.play(game, over) for player in players))

    async def _solo(self, players, variant):
        # A game whose opening was never acknowledged may exist too. Nobody plays that one.
        while True:
            panel = await players[0].say("solo", variant=variant, opponent="easy")
            if panel and panel.stamp:
                return panel.game
            await asyncio.sleep(0.2)

    async def _gather(self, players, variant):
        host, *guests = players
        while not (lobby := next((post for post in self._posts(players) if post.ids("start")), None)):
            answer = await host.say("new", variant=variant, pace="1m")
            for _ in range(100 if answer else 5):
                if not any(post.ids("start") for post in self._posts(players)):
                    await asyncio.sleep(0.1)
        await asyncio.gather(*(self._join(guest, lobby) for guest in guests))
        while not any(post.game == lobby.game and post.ids("open") for post in self._posts(players)):
            await host.tap(lobby.ids("start")[0], lobby)
            await asyncio.sleep(0.5)
        return lobby.game

    async def _join(self, guest, lobby):
        while True:
            answer = await guest.tap(lobby.ids("join")[0], lobby)
            if answer and (answer.ids("start") or "already have a seat" in answer.text):
                return

    def _posts(self, players):
        """Without those of games already played."""
        played = {game.id for game in self.games if game.players is players}
        current = max(played, default=0)
        return [post for post in posts_in(self.discord, players[0].place) if (post.game or 0) >= current]
