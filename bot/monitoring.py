"""`/healthz` and `/metrics`, served only if METRICS_PORT is set."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, PROCESS_COLLECTOR, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily

from bot import metrics
from bot.model.errors import StoreError
from bot.model.game import Trouble
from bot.settings import SettingsError
from bot.store.health import Health, health

if TYPE_CHECKING:
    from bot.client import Client

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(bot: "Client") -> AsyncIterator[None]:
    """Raises SettingsError if the port cannot be had."""
    host, port = bot.settings.metrics_host, bot.settings.metrics_port
    if port is None:
        yield
        return
    from aiohttp import web

    async def healthz(_: web.Request) -> web.Response:
        faults = (await _look(bot)).faults
        return web.Response(text="\n".join([*(faults or ["ok"]), ""]), status=503 if faults else 200)

    async def figures(_: web.Request) -> web.Response:
        body = generate_latest(await _look(bot))
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    app = web.Application()
    app.add_routes([web.get("/healthz", healthz), web.get("/metrics", figures)])
    runner, counter = web.AppRunner(app, access_log=None, shutdown_timeout=1), metrics.LogCounter()
    await runner.setup()
    logging.getLogger().addHandler(counter)
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise SettingsError(f"METRICS_HOST and METRICS_PORT cannot be listened on: {error}") from None
        log.info("Serving /healthz and /metrics on %s, port %d.", host, port)
        yield
    finally:
        logging.getLogger().removeHandler(counter)
        await runner.cleanup()


async def _look(bot: "Client") -> "_Snapshot":
    settings = bot.settings
    try:
        found = await health(bot.app.store, bot.app.games.now(), settings.shard_count, settings.shards)
    except StoreError:
        return _Snapshot(None, bot.scheduler.listening)
    # This process is running, so a mark of a stop is that of the one which it replaces.
    return _Snapshot(replace(found, stopped=frozenset()), bot.scheduler.listening)


class _Snapshot:
    def __init__(self, found: Health | None, connected: bool) -> None:
        self._found, self._connected = found, connected

    @property
    def faults(self) -> list[str]:
        if not self._connected:  # The heartbeat may be that of a process which overlaps this one.
            return ["This process is not connected to Discord."]
        return self._found.faults if self._found else ["The database is unavailable."]

    def collect(self) -> Iterator[Metric]:
        found = self._found
        yield from metrics.REGISTRY.collect()
        yield from PROCESS_COLLECTOR.collect()
        yield _gauge("healthy", "Whether /healthz says ok.", not self.faults)
        yield _gauge("connected", "Whether this process is connected to Discord.", self._connected)
        yield _gauge("database_up", "Whether the database answers.", found is not None)
        if found:
            yield _gauge("games_open", "Lobbies and games in progress.", found.lobbies + found.playing)
            yield _gauge("posts_owed", "Posts that are due, or being retried.", found.posts_owed)
            yield _gauge("posts_failing", "Posts that are being retried.", found.posts_failing)
            yield _gauge("oldest_post_seconds", "The age of the oldest post owed.", found.oldest_post)
            troubles = GaugeMetricFamily(
                f"{metrics.PREFIX}_games_in_trouble", "Games whose posts do not arrive.", labels=["reason"]
            )
            for trouble in Trouble:
                troubles.add_metric([trouble], found.troubles.get(trouble, 0))
            yield troubles


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"{metrics.PREFIX}_{name}", meaning, value=value)
