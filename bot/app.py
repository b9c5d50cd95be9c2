"""The bot's parts, built alike for production, the demo and the tests, and the tick that drives them."""

import asyncio
import logging
from datetime import timedelta
from functools import partial
from random import SystemRandom

import discord

from bot.ai.thinker import Thinker
from bot.chat.allowances import Allowance, Allowances
from bot.chat.barred import BarredPeople
from bot.chat.languages import Languages
from bot.chat.panel.live_panels import LivePanels
from bot.chat.panel.reasons import hint_reason
from bot.chat.posts.sender import PostSender
from bot.chat.request_pace import RequestPace
from bot.chat.services import Services
from bot.chat.work_runner import WorkRunner
from bot.features import load_features
from bot.host.board_keys import BoardKeys
from bot.host.delivery import outbox
from bot.host.games import Games
from bot.host.owed_work import OwedWork
from bot.host.scheduler import Scheduler
from bot.model.errors import StoreError
from bot.settings import Settings
from bot.store.database import Store
from bot.store.migrate import migrate
from bot.web.server import BoardServer
from bot.web.services import WebServices
from bot.words import catalogue
from bot.workers.background_jobs import BackgroundJobs
from bot.workers.own_load import OwnLoad
from render.language import Language

log = logging.getLogger(__name__)

ALARM_WAITS, EXPERT_WAITS = 0.04, 2
"""The most seconds for which each alarm, and each turn of the expert's, gives way to taps that queue."""
TIDY_EVERY, REQUESTS_KEPT = 20, timedelta(hours=1)
GRACE, LAST_ANSWERS = 10, 3
"""Seconds that a shutdown gives to interactions, and then to posts. Heroku allows 30 in all."""


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


class App:
    def __init__(
        self, client: discord.Client, settings: Settings, language: Language, pace: RequestPace
    ) -> None:
        self.store, self.scheduler, self.jobs = (
            Store(settings.url),
            Scheduler(settings.shard_count),
            BackgroundJobs(),
        )
        self.features = load_features()
        self.games = Games(self.store, now, SystemRandom(), self.features)
        self.load = OwnLoad()
        thinker = Thinker(
            give_way=lambda: self.services.boards.give_way(EXPERT_WAITS), has_spare_time=self.load.is_light
        )
        languages = Languages(self.games, self.jobs, now, language)
        sender = PostSender(client, languages, pace, self.features, lambda: self.services.let_taps_pass())
        self.work = WorkRunner(self.jobs, sender, thinker, LivePanels(now), self._do_feature_work)
        keys = BoardKeys(settings.public_url, lambda: settings.token or client.http.token or "")
        self.services = Services(
            client,
            self.features,
            self.games,
            thinker,
            self.work,
            Allowances(now),
            languages,
            BarredPeople(self.games, self.jobs, now),
            settings.privacy_url,
            keys if settings.public_url else None,
        )
        self.touch_board = (
            BoardServer(self._web_services(keys), *settings.board_address) if settings.public_url else None
        )
        self._shards, self._tidied_at, self._has_ticked = settings.shards, 0, False

    def _web_services(self, keys: BoardKeys) -> WebServices:
        services = self.services
        return WebServices(
            self.games,
            keys,
            lambda: services.thinker,
            services.languages.named,
            self._start_work_if_logged_in,
            lambda user_id: services.allowances.spending(user_id, Allowance.HEAVY_WORK),
            hint_reason,
            services.in_hand,
        )

    def _start_work_if_logged_in(self, games: Games) -> None:
        """The touch board listens a moment before the login. The first tick finds what a move then owed."""
        if self.services.client.user:
            self.work.start(games)

    async def _do_feature_work(self, games: Games, work: OwedWork) -> None:
        for feature in self.features:
            await feature.do(self.services, games, work)

    async def start(self) -> None:
        await migrate(self.store, now())
        await asyncio.to_thread(catalogue.compile_all)
        if self.touch_board:
            await self.touch_board.start()

    async def tick(self) -> None:
        games, self._has_ticked = self.games.afresh(), True
        self.load.sample()
        try:
            async for _alarm in self.scheduler.tick(games):
                self.work.start(games)
                await self.services.boards.give_way(ALARM_WAITS)
            if abs(now() - self._tidied_at) >= TIDY_EVERY:  # The system's clock can go back.
                self._tidied_at = now()
                await games.tidy_up(discord.utils.time_snowflake(discord.utils.utcnow() - REQUESTS_KEPT))
            await self.work.start_due_posts(games)
        except StoreError as error:
            log.warning("The clock waits. %s", error)
        except Exception:
            log.exception("A tick failed")

    def check_posts(self, guild_id: int, channel_id: int | None = None) -> None:
        """Checks in the background whether a server's games can still post, or can again."""
        check = partial(outbox.check_server, self.games.afresh(), guild_id, channel_id)
        self.jobs.start(("check", guild_id, channel_id), check)

    async def finish(self) -> None:
        """Finish the work in hand. Whatever is still owed is in the database for the next start."""
        self.services.closing = True
        self.scheduler.stop()
        stopping = [self.touch_board.stop()] if self.touch_board else []
        await asyncio.gather(self._finish_answering(GRACE), *stopping)
        if self._has_ticked:
            self._has_ticked = False
            self.jobs.start("check out", self._check_out)
        self.work.post_sender.close()
        await self.work.thinker.close()
        await self.jobs.finish(GRACE)
        await self._finish_answering(LAST_ANSWERS)

    async def _check_out(self) -> None:
        async with self.store.write() as transaction:
            await transaction.clocks.check_out(self.scheduler.shard_count, self._shards)

    async def _finish_answering(self, seconds: float) -> None:
        if self.services.in_hand:
            await asyncio.wait(self.services.in_hand, timeout=seconds)
