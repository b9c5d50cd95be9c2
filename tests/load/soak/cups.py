"""A club that runs cup after cup while the storm lasts, and the audit of what came of them."""

import asyncio
import csv
import io
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import cycle

from rules import read_record
from tests.load.screen import Screen, posts_in
from tests.load.soak.audit import broken_promises
from tests.load.soak.player import Player
from tests.load.standin.payloads import ORGANISER, Place

PLACE, PLAYERS = Place.numbered(9), 5
FORMATS = ({"format": "swiss", "stages": 2}, {"format": "knockout"}, {"format": "marathon", "stages": 2})


@dataclass
class Table:
    id: int
    players: list[Player]


class Club:
    def __init__(self, crowd):
        self.crowd, self.discord = crowd, crowd.discord
        self.organiser = Player(crowd, PLACE, ORGANISER)
        self.players = [Player(crowd, PLACE, 900 + number) for number in range(PLAYERS)]
        self.cups, self.tables = [], {}

    async def play(self):
        formats = cycle(self.crowd.source.sample(FORMATS, len(FORMATS)))
        while self.crowd.stormy:
            self.cups.append(await self._gather(next(formats)))
            await asyncio.gather(*map(self._compete, self.players))
            self.crowd.tally["cups"] += 1

    def _sign_up(self):
        return next((post for post in posts_in(self.discord, PLACE) if post.ids("cup-start")), None)

    async def _gather(self, options):
        # A cup whose opening was never acknowledged may exist too. It is the next to be played.
        while not (post := self._sign_up()) or post.game in self.cups:
            if not post:
                await self.organiser.say(
                    "rail-cup new", name="Storm Cup", pace="1m", variant="lava", **options
                )
            await asyncio.sleep(1)
        for player in self.players:
            await self._insist(player, post, "cup-join", " in ")
        await self._insist(self.organiser, post, "cup-start", "started")
        return post.game

    async def _insist(self, player, post, verb, said):
        while True:
            answer = await player.tap(post.ids(verb)[0], post)
            if answer and said in answer.text:
                return
            await asyncio.sleep(0.2)

    async def _compete(self, player):
        while not self._crowns(self.cups[-1]):
            await asyncio.sleep(0.5)
            post = posts_in(self.discord, PLACE)[0]
            panel = await player.tap(f"rail:cup-board:{self.cups[-1]}", post)
            if panel and panel.stamp:
                game = panel.game
                self.tables.setdefault(game, Table(game, [])).players.append(player)
                await player.play(game, lambda game=game: self._results()[game])

    def _crowns(self, cup):
        posts = posts_in(self.discord, PLACE)
        return [
            post
            for post in posts
            if post.game == cup
            and "Cup standings" in str(post.message["components"])
            and not post.ids("review")
        ]

    def _posts(self):
        threads = [
            id
            for id, channel in self.discord.guild.channels.items()
            if channel.get("parent_id") == str(PLACE.channel)
        ]
        stored = self.discord.channels.messages
        return [Screen(message) for id in (PLACE.channel, *threads) for message in stored[id].values()]

    def _results(self):
        return Counter(int(id.split(":")[2]) for post in self._posts() for id in post.ids("review"))

    async def faults(self):
        found, played = [], set()
        for cup in self.cups:
            files = (await self.organiser.say("rail-cup export", cup=cup)).message["attachments"]
            standings, results = ([*csv.DictReader(io.StringIO(file["text"]))] for file in files[:2])
            champions = [row["name"] for row in standings if row["status"] == "champion"]
            crowns = self._crowns(cup)
            if len(champions) != 1 or len(crowns) != 1 or champions[0] not in crowns[0].text:
                found.append(f"Cup {cup} has the champions {champions}, and {len(crowns)} crownings.")
            if max(Counter((row["stage"], row["name"]) for row in results).values()) > 1:
                found.append(f"Cup {cup} paired someone twice in a stage.")
            if sum(row["stage"] == "1" for row in results) != PLAYERS:
                found.append(f"Cup {cup} left someone out of its first stage.")
            rolls = defaultdict(set)
            for stage, game in {(row["stage"], int(row["game"])) for row in results if row["game"]}:
                played.add(game)
                answer = await self.organiser.say("export", game=game)
                record = read_record(answer.message["attachments"][0]["text"])
                rolls[stage].add(record.rolls)
                found += broken_promises(self.tables[game], record) if game in self.tables else []
            if any(len(dice) > 1 for dice in rolls.values()):
                found.append(f"The tables of a stage of cup {cup} had different dice.")
        if self._results() != Counter(played) or not played >= self.tables.keys():
            found.append(
                f"The cups' tables were {sorted(played)}, and the results posted are {self._results()}."
            )
        self.crowd.tally["cup tables"] += len(played)
        return found
