"""The biggest cup, while others play."""

import asyncio
from http import HTTPStatus
from math import inf
from random import Random

from discord import ChannelType

from bot.features.cups.queries import CupQueries
from bot.features.cups.values import MOST_PLAYERS, Format, Phase
from bot.store.database import Store
from tests.load.bench.crowds import GAMES, LEAD, tap_figures
from tests.load.bench.report import figure, heading
from tests.load.bench.seed import store_games
from tests.load.bench.stage import memory_figure, stage
from tests.load.bench.traffic import RATE, WARM_UP, traffic
from tests.load.standin.payloads import Place
from tests.support.paper_cups import planned, run

PLACE, TABLES, PACE = Place.numbered(10**5), MOST_PLAYERS // 2, 20
OLD_THREADS = TABLES - 20
"""From earlier stages. Making them all would push the opening of the tables out of the time measured."""


async def _store_cup(url, starts_at, threads):
    """Before its fourth stage, whose pairing needs the matching."""
    cup, store = run(planned(Format.SWISS, MOST_PLAYERS), Random(1), 0, stages=3), Store(url)
    entrants, matches, cup.entrants, cup.matches = cup.entrants, cup.matches, {}, []
    cup.guild_id, cup.channel_id, cup.makes_threads, cup.pace = PLACE.guild, PLACE.channel, True, PACE
    cup.phase, cup.starts_at, cup.alarm_at = Phase.BREAK, starts_at, starts_at
    cup.threads = threads
    async with store.write() as transaction:
        await transaction.queries(CupQueries).add(cup)
        cup.entrants, cup.matches = entrants, matches
        await transaction.queries(CupQueries).save(cup)
    await store.close()


async def cup():
    heading(
        f"A stage of {MOST_PLAYERS} players starts and a round times out, and {RATE} taps a second elsewhere"
    )
    async with stage() as here:
        discord, first, second = here.discord, {}, {}
        games = await store_games(discord, here.url, GAMES)
        starts_at = int(discord.clock.now()) + LEAD + 1
        discord.guild.add_channel(PLACE.channel, ChannelType.text.value, name="cup")
        made = [discord.guild.add_thread({"name": "Table"}, str(PLACE.channel)) for _ in range(OLD_THREADS)]
        await _store_cup(here.url, starts_at, tuple(int(thread["id"]) for thread in made))

        async def note_posts(request, handle):
            response, channel = handle(), int(request.match_info.get("channel", 0))
            in_a_thread = "parent_id" in discord.guild.channels.get(channel, {})
            if in_a_thread and request.method == "POST" and response.status == HTTPStatus.OK:
                newest = [*discord.channels.messages[channel].values()][-1]["content"]
                (second if "Round 2 of" in newest else first).setdefault(channel, discord.clock.now())
            return response

        discord.weather = note_posts
        async with here.bot() as bot:
            await asyncio.sleep(starts_at - 1 - WARM_UP - discord.clock.now())
            tap_figures(await traffic(discord, bot, games, 2 * PACE + 5), p99=500)
            for _ in range(120):
                if len(second) < TABLES:
                    await asyncio.sleep(1)
            figure(
                "tables with a thread and both rounds' posts",
                len(first.keys() & second.keys()),
                at_least=TABLES,
            )
            opened = min(first.values(), default=inf)
            figure("from the start to the first table's post", opened - starts_at, "s")
            figure("from the first table's post to the last", max(first.values(), default=inf) - opened, "s")
            memory_figure(bot.pid)
