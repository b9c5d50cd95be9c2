"""Starting and stopping the touch board's HTTP server."""

import asyncio
import contextvars
import logging

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from bot.model.numbers import DAY
from bot.settings import SettingsError
from bot.web.routes import Routes
from bot.web.services import WebServices
from bot.web.waiting import WaitingPages

log = logging.getLogger(__name__)

GRACE = 3
"""Seconds that a shutdown gives to the requests in hand."""


def _is_our_fault(record: logging.LogRecord) -> bool:
    """False for aiohttp's report of a malformed request, which quotes its headers and so perhaps a key."""
    return not (
        record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError)
    )


_http_log = logging.getLogger(f"{__name__}.http")
_http_log.addFilter(_is_our_fault)


class BoardServer:
    def __init__(self, services: WebServices, host: str | None, port: int) -> None:
        """A `host` of None listens on every address."""
        self._services, self._host, self._port = services, host, port
        self._serving: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Listens, unless it does already. Raises SettingsError if the port cannot be had."""
        if self._serving:
            return
        waiting = WaitingPages(self._services.games)
        app = Routes(self._services, waiting).application()
        runner = web.AppRunner(
            app, access_log=None, logger=_http_log, shutdown_timeout=GRACE, handler_cancellation=True
        )
        await runner.setup()
        try:
            # Connections get an empty context: an idle one is not work that the bot has in hand.
            site = web.TCPSite(runner, self._host, self._port, backlog=1024)
            await contextvars.Context().run(asyncio.create_task, site.start())
        except (OSError, UnicodeError) as error:
            await runner.cleanup()
            raise SettingsError(f"The touch board cannot listen on PORT {self._port}: {error}") from None
        log.info("Serving the touch board on %s, port %d.", self._host or "every address", self._port)
        self._serving = asyncio.create_task(_serve_until_cancelled(runner, waiting))
        await asyncio.sleep(0)  # A task that is cancelled before its first step would not clean up.

    async def stop(self) -> None:
        if serving := self._serving:
            self._serving = None
            serving.cancel()
            await asyncio.wait([serving])


async def _serve_until_cancelled(runner: web.AppRunner, waiting: WaitingPages) -> None:
    try:
        while True:  # noqa: ASYNC110
            await asyncio.sleep(3650 * DAY)
    finally:
        await asyncio.gather(waiting.close(), runner.cleanup())
