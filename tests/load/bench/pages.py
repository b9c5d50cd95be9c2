"""The touch board: what its moves cost beside the panel's taps, and what open pages cost those taps."""

import asyncio
import time
from contextlib import asynccontextmanager
from functools import partial
from math import inf
from random import Random
from statistics import mean, median

from bot.host.actor import Actor
from bot.host.board_keys import BoardKeys
from bot.host.games import Games
from bot.store.database import Store
from tests.load.bench.crowds import BRIEF, GAMES, tap_figures
from tests.load.bench.report import figure, heading, percentile
from tests.load.bench.seed import any_round, store_games
from tests.load.bench.stage import cpu_seconds, memory_figure, stage
from tests.load.bench.traffic import RATE, Visitor, traffic
from tests.load.standin.server import TOKEN
from tests.support.touch import Tab, free_port, http_client

PAGES, IDLE_SECONDS, WOKEN = 500, 10, 20


class PanelVisitor(Visitor):
    """Notes in `drew` whether each of its taps drew a tile."""

    def __init__(self, drew, discord, game):
        super().__init__(discord, game)
        self.drew = drew

    async def tap(self):
        self.drew.append(self.next_id.startswith("rail:move"))
        return await super().tap()


class PageVisitor:
    """Opens the page, and plays one turn on it. It notes in `drew` whether each request drew a tile."""

    def __init__(self, tabs, drew, discord, game):
        self.drew = drew
        self.tab, self.source, self.next_id = tabs[game.id], Random(game.id), "look"

    async def tap(self):
        """Gives the milliseconds from a request to the last byte of its answer."""
        tab, began, step = self.tab, time.perf_counter(), self.next_id
        self.drew.append(step not in ("look", "done"))
        if step == "look":
            await tab.look()
        else:
            known = {"variant": self.variant, "sprites": self.sprites}
            await tab.act(
                **known, **({"action": "done"} if step == "done" else {"action": "draw", "moves": step})
            )
        taken = 1000 * (time.perf_counter() - began)
        if step == "look":
            self.variant, self.sprites = tab.screen["setup"]["variant"], []
        self.sprites += tab.screen["sprites"]
        self.next_id = None if step == "done" else tab.next_move(self.source) or "done"
        return inf if "refusal" in tab.screen else taken


@asynccontextmanager
async def _serving(here, games):
    """Gives a bot that serves the touch board, and a tab for each game's first player."""
    url, store = f"http://127.0.0.1:{free_port()}", Store(here.url)
    keys, host = (
        BoardKeys(url, lambda: TOKEN),
        Games(store, lambda: int(here.discord.clock.now()), Random(), ()),
    )
    async with http_client() as http:
        tabs = {}
        for game in games:
            actor = Actor(game.user, "", game.place.channel, game.place.guild)
            tabs[game.id] = Tab(http, await keys.link(host, actor, game.id, "en"))
        await store.close()
        async with here.bot(PUBLIC_URL=url) as bot:
            yield bot, tabs


async def touch():
    heading(f"Whole turns on the panel and then on the page, each at {RATE} requests a second for {BRIEF} s")
    async with stage() as here:
        games = await store_games(here.discord, here.url, 2 * GAMES)
        async with _serving(here, games) as (bot, tabs):
            ways = (
                ("panel", games[:GAMES], PanelVisitor),
                ("page", games[GAMES:], partial(PageVisitor, tabs)),
            )
            for_a_request, for_a_tile = {}, {}
            for name, own, visitor in ways:
                drew = []
                outcome = await traffic(here.discord, bot, own, BRIEF, visitor=partial(visitor, drew))
                for_a_request[name], for_a_tile[name] = (
                    outcome.cpu,
                    outcome.cpu / mean(drew[len(outcome.cold) :]),
                )
                figure(f"{name}: median request", median(outcome.times), "ms")
                figure(f"{name}: 99th percentile", percentile(outcome.times, 0.99), "ms", at_most=500)
                figure(f"{name}: CPU for each request, posts included", for_a_request[name], "ms")
                figure(f"{name}: CPU for each tile drawn, all included", for_a_tile[name], "ms")
            for unit, cpu, most in (("request", for_a_request, None), ("tile", for_a_tile, 50)):
                share = 100 * cpu["page"] / cpu["panel"]
                figure(f"the page's CPU against the panel's, for a {unit}", share, "%", at_most=most)
            memory_figure(bot.pid)


async def _wait_for_a_round(tab):
    """Does what an open page does, and gives the time at which it had the next round."""
    round = tab.screen["round"]
    while tab.screen["round"] == round:
        if (await tab.ask("wait", version=tab.screen["version"]))["version"] != tab.screen["version"]:
            await tab.look(present=False)
    return time.perf_counter()


async def _close_the_round(tab, waiting):
    """Plays the last turn of a round from another tab, and gives the seconds until the page had the next."""
    other, source = Tab(tab.http, f"{tab.origin}/#{tab.game}/{tab.key}", "other"), Random(0)
    await other.look()
    while move := other.next_move(source):
        await other.act("draw", moves=move)
    began = time.perf_counter()
    await other.act("done")
    return await waiting - began


async def pages():
    heading(f"{PAGES} open pages wait for a round, beside {RATE} taps a second for {BRIEF} s")

    def shape(number):
        variant, round, drawing = any_round(number)
        return (variant, 2, 1) if number < PAGES else (variant, round, drawing)

    async with stage() as here:
        games = await store_games(here.discord, here.url, PAGES + 2 * GAMES, shape)
        watched, before, during = games[:PAGES], games[PAGES:-GAMES], games[-GAMES:]
        async with _serving(here, watched) as (bot, tabs):
            alone = await traffic(here.discord, bot, before, BRIEF)
            figure("with no page open: 99th percentile", percentile(alone.times, 0.99), "ms")
            waiting = {}
            for tab in tabs.values():
                await tab.look()
                waiting[tab] = asyncio.create_task(_wait_for_a_round(tab))
            cpu = cpu_seconds(bot.pid)
            await asyncio.sleep(IDLE_SECONDS)
            figure(
                "share of a core while they only wait", 100 * (cpu_seconds(bot.pid) - cpu) / IDLE_SECONDS, "%"
            )
            tap_figures(await traffic(here.discord, bot, during, BRIEF), p99=500)
            figure("pages still waiting", sum(not task.done() for task in waiting.values()), at_least=PAGES)
            delays = [await _close_the_round(tab, waiting[tab]) for tab in [*waiting][:WOKEN]]
            figure(f"from Done to the next round: longest of {WOKEN}", max(delays), "s", at_most=3)
            memory_figure(bot.pid)
            for task in waiting.values():
                task.cancel()
