"""Many games at once: steady taps, a flood of deadlines, and taps while the expert thinks."""

import asyncio
import sys
from http import HTTPStatus
from math import inf
from pathlib import Path
from statistics import median

from rules import BASE, VARIANTS
from tests.load.bench.report import figure, heading, percentile
from tests.load.bench.seed import posts_alone, store_games
from tests.load.bench.single import draw, late_turn
from tests.load.bench.stage import cpu_seconds, memory_figure, peak_megabytes, stage, thinkers
from tests.load.bench.traffic import RATE, SECONDS, WARM_UP, traffic
from tests.load.screen import Screen
from tests.load.standin.payloads import Place
from tests.support.databases import POSTGRES

GAMES = 1000
BRIEF, MINUTE = 20, 60
LEAD = 8 + WARM_UP
"""Seconds from storing the games to the first deadline, in which the bot starts and warms up."""


def tap_figures(outcome, *, p99=None):
    figure("median tap", median(outcome.times), "ms")
    figure("99th percentile", percentile(outcome.times, 0.99), "ms", at_most=p99)
    figure("slowest", max(outcome.times), "ms", at_most=3000)
    figure(f"slowest in the {WARM_UP} s before, from cold", max(outcome.cold), "ms", at_most=3000)
    if failed := (outcome.cold + outcome.times).count(inf):
        figure("taps refused or unanswered", failed, at_most=0)


async def steady(stored, seconds=BRIEF, rate=RATE, *, postgres=False):
    engine = "PostgreSQL" if postgres else "SQLite"
    heading(f"{stored:,} open games in {engine}, {rate} taps a second for {seconds} s")
    async with stage(postgres=postgres) as here:
        games = await store_games(here.discord, here.url, stored)
        async with here.bot() as bot:
            outcome = await traffic(here.discord, bot, games[:GAMES], seconds, rate)
            tap_figures(outcome, p99=500)
            figure("CPU for each tap, posts included", outcome.cpu, "ms")
            memory_figure(bot.pid)
    return outcome


async def crowd():
    few = await steady(GAMES, MINUTE)

    heading(f"A bot that only sends back a fixed picture, {RATE} taps a second for {BRIEF} s")
    async with stage() as here:
        Path(here.folder, "picture.png").write_bytes(draw(late_turn(0, BASE)).data)  # noqa: ASYNC240
        games = posts_alone(here.discord, 2 * GAMES)  # Each is good for one tap here.
        async with here.bot([sys.executable, "-m", "tests.load.bench.fixed_bot"]) as bot:
            floor = await traffic(here.discord, bot, games, BRIEF)
    figure("its median tap", median(floor.times), "ms")
    figure("its CPU for each tap", floor.cpu, "ms")
    figure("the real bot's median against this", median(few.times) / median(floor.times), "×")
    figure("the real bot's CPU against this", few.cpu / floor.cpu, "×", at_most=6)


async def stored():
    await steady(10 * GAMES)


async def rush():
    await steady(GAMES, SECONDS, 2 * RATE)


async def postgres():
    if POSTGRES:
        await steady(GAMES, postgres=True)
    else:
        heading("PostgreSQL is left out: TEST_POSTGRES_URL names no server.")


async def deadlines():
    heading(f"{GAMES:,} deadlines in one minute, and {RATE} taps a second in {GAMES:,} other games")

    def falls(number):
        return number >= GAMES and LEAD + (number - GAMES) * MINUTE // GAMES

    async with stage() as here:
        discord = here.discord
        games = await store_games(discord, here.url, 2 * GAMES, deadline=falls)
        tapped, late = games[:GAMES], games[GAMES:]

        posted = {}

        async def note_posts(request, handle):
            response = handle()
            if request.method == "POST" and response.status == HTTPStatus.OK:
                posted.setdefault(int(request.match_info.get("channel", 0)), discord.clock.now())
            return response

        def delay(game):
            return posted.get(game.place.channel, inf) - game.deadline

        discord.weather = note_posts
        async with here.bot() as bot:
            await asyncio.sleep(late[0].deadline - WARM_UP - discord.clock.now())
            tap_figures(await traffic(discord, bot, tapped, MINUTE), p99=500)
            for _ in range(180):
                if inf in map(delay, late):
                    await asyncio.sleep(1)
            figure("from a deadline to its post: median", median(map(delay, late)), "s", at_most=5)
            figure("from a deadline to its post: longest", max(map(delay, late)), "s", at_most=15)
            memory_figure(bot.pid)


async def expert():
    heading(f"{GAMES:,} open games, {RATE} taps a second for {BRIEF} s, while the expert thinks")
    async with stage() as here:
        games = await store_games(here.discord, here.url, GAMES)
        async with here.bot() as bot:
            await _ask_the_expert(here.discord, 0)  # The worker starts, and compiles if it must.
            (worker,) = thinkers(bot.pid)
            askers = [asyncio.create_task(_keep_asking(here.discord, first)) for first in (1, 2)]
            before, seconds = cpu_seconds(worker), WARM_UP + BRIEF
            tap_figures(await traffic(here.discord, bot, games, BRIEF), p99=500)
            for asker in askers:
                assert not asker.done(), asker.exception()
                asker.cancel()
            figure("share of a core that the worker had", 100 * (cpu_seconds(worker) - before) / seconds, "%")
            figure("peak memory of the bot", peak_megabytes(bot.pid), "MB")
            figure("peak memory of the worker", peak_megabytes(worker), "MB")
            memory_figure(bot.pid)
            figure("turns that fell back to easy", bot.log.count("at easy instead"), at_most=0)


async def _keep_asking(discord, first):
    for number in range(first, 10**6, 2):
        await _ask_the_expert(discord, number)


async def _ask_the_expert(discord, number):
    """Start a solo game and ask for a hint."""
    interactions, place, user = discord.interactions, Place.numbered(10**5 + number), 10**6 + number
    variant = [*VARIANTS][number % len(VARIANTS)]
    panel = Screen(
        await interactions.outcome(await interactions.command(place, user, "solo", variant=variant))
    )
    call = await interactions.tap(
        place, user, f"rail:hint:{panel.game}:{panel.stamp.round}:{panel.stamp.revision}", dict(panel.message)
    )
    assert await interactions.outcome(call, patience=200)
