"""What a flood costs those who have no part in it."""

import asyncio
import time
from collections import defaultdict, deque
from math import inf
from statistics import median

from rules import BASE
from tests.load.bench.report import figure, heading, percentile
from tests.load.bench.seed import any_round, store_games
from tests.load.bench.stage import memory_figure, stage
from tests.load.bench.traffic import WARM_UP, traffic
from tests.load.standin.payloads import Place
from tests.load.standin.responses import rate_limited

CROWDED, CROWDED_GAMES = Place.numbered(0), 40
SENDS, WINDOW = 5, 5
"""What a channel takes before it answers 429: so many sends, or edits, in so many seconds."""
LOBBIES, LOBBY_GAP = 100, 0.2

FLOODERS, REPLAYS_EACH = 5, 10
BYSTANDERS, TAPS_A_SECOND, SECONDS = 200, 20, 15


async def limited():
    heading(
        f"{CROWDED_GAMES} rounds close at once in a rate-limited channel, while other servers open lobbies"
    )
    recent, posted, limits = defaultdict(lambda: deque([-inf], SENDS)), {}, []

    async def limit_one_channel(request, handle):
        channel, now = int(request.match_info.get("channel", 0)), time.perf_counter()
        if channel == CROWDED.channel:
            times = recent[request.method]
            if (wait := times[0] + WINDOW - now) > 0:
                limits.append(wait)
                return rate_limited(wait)
            times.append(now)
        elif request.method == "POST":
            posted.setdefault(channel, now)
        return handle()

    async with stage() as here:
        discord, calls = here.discord, []
        discord.weather = limit_one_channel
        await store_games(
            discord, here.url, CROWDED_GAMES, lambda _: (BASE, 3, 1), lambda _: WARM_UP, lambda _: CROWDED
        )
        async with here.bot(), asyncio.timeout(180):
            while not limits:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            for number in range(1, LOBBIES + 1):
                place = Place.numbered(number, servers=LOBBIES + 1)
                calls.append(await discord.interactions.command(place, 10**6 + number, "new"))
                await asyncio.sleep(LOBBY_GAP)
            for _ in range(60):
                if any(call.place.channel not in posted for call in calls):
                    await asyncio.sleep(1)
    times = [1000 * (posted.get(call.place.channel, inf) - call.sent_at) for call in calls]
    figure("from /rail new to its post: median", median(times), "ms")
    figure("bystanders' posts: 99th percentile", percentile(times, 0.99), "ms", at_most=500)
    figure("429s in the limited channel", len(limits), at_least=1)


async def replays():
    asked = FLOODERS * REPLAYS_EACH
    heading(
        f"{FLOODERS} people ask for {asked} replays at once, while others tap {TAPS_A_SECOND} times a second"
    )

    def shape(number):
        return (BASE, BASE.rounds, 1) if number < FLOODERS else any_round(number)

    async def flood(games):
        await asyncio.sleep(WARM_UP)
        calls = [
            await interactions.command(game.place, game.user, "replay", game=game.id)
            for game in games * REPLAYS_EACH
        ]
        answers = await asyncio.gather(*(interactions.outcome(call, patience=180) for call in calls))
        return [call for call, answer in zip(calls, answers, strict=True) if answer and answer["attachments"]]

    async with stage() as here:
        interactions = here.discord.interactions
        # The first few reach their last deadline, and so are finished before the flood.
        games = await store_games(
            here.discord, here.url, FLOODERS + BYSTANDERS, shape, lambda number: number < FLOODERS
        )
        async with here.bot() as bot:
            tapping = traffic(here.discord, bot, games[FLOODERS:], SECONDS, TAPS_A_SECOND)
            outcome, shown = await asyncio.gather(tapping, flood(games[:FLOODERS]))
            figure("median tap", median(outcome.times), "ms")
            figure("bystanders' taps: 99th percentile", percentile(outcome.times, 0.99), "ms", at_most=500)
            figure("replays shown", len(shown), at_least=asked)
            figure("the last of them, after", max((call.answered_after for call in shown), default=inf), "s")
            memory_figure(bot.pid)
