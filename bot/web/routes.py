"""The touch board's routes, and what every request passes first: its key, its size and its pace."""

import asyncio
import contextvars
import json
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

from aiohttp import web
from pydantic import ValidationError

from bot import metrics
from bot.host.board_keys import BadKey, Key, require_current
from bot.model.errors import Barred, Damaged, Refused, StoreError
from bot.web.files import Files
from bot.web.offers import Json
from bot.web.pace import Pace
from bot.web.requests import Act, Look, PageRequest, Rival, Wait
from bot.web.services import WebServices
from bot.web.visit import Visit
from bot.web.waiting import WaitingPages
from bot.words.catalogue import code_of
from rules.phrases import _

log = logging.getLogger(__name__)

R = TypeVar("R", bound=PageRequest)
T = TypeVar("T")

LARGEST_REQUEST, BODY_PATIENCE = 8192, 10
"""Bytes, and the seconds in which they must arrive."""
REFRESHES_AT_ONCE = 2
"""A cup's round wakes hundreds of pages together. They queue, so that moves and taps get in between."""
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


class TooFast(Refused):
    def __init__(self) -> None:
        super().__init__(_("That was too many requests at once. Wait a moment, and try again."))


class Routes:
    def __init__(self, services: WebServices, waiting: WaitingPages) -> None:
        self._services, self._waiting, self._pace = services, waiting, Pace()
        self._refreshing = asyncio.Semaphore(REFRESHES_AT_ONCE)
        self._context = contextvars.copy_context()

    def application(self) -> web.Application:
        app, files = web.Application(client_max_size=LARGEST_REQUEST), Files()
        app.add_routes(
            [
                web.get("/", files.serve),
                web.get("/{name}", files.serve),
                web.post("/api/look", partial(self._serve, Look, self._look)),
                web.post("/api/act", partial(self._serve, Act, self._act)),
                web.post("/api/rival", partial(self._serve, Rival, self._rival)),
                web.post("/api/wait", partial(self._serve, Wait, self._wait)),
            ]
        )
        app.on_response_prepare.append(_add_headers)
        return app

    async def _serve(
        self, kind: type[R], answer: Callable[[Key, R], Awaitable[Json]], request: web.Request
    ) -> web.Response:
        language = code_of(request.headers.get("Accept-Language", "")[:2])
        try:
            key = self._services.keys.read(request.headers.get("Authorization", "").removeprefix("Bearer "))
            language = key.language
            if not self._pace.allows(key.user_id):
                raise TooFast
            async with asyncio.timeout(BODY_PATIENCE):
                body = await request.read()
            return _json(await answer(key, kind.model_validate_json(body)))
        except web.HTTPException:
            raise
        except Exception as error:
            status, why = _explained(error)
            return _json({"error": self._services.language_named(language).say(why)}, status)

    async def _look(self, key: Key, request: Look) -> Json:
        if request.present:
            return await self._show(key, request, Visit.look)
        async with self._refreshing:
            return await self._show(key, request, Visit.look)

    async def _act(self, key: Key, request: Act) -> Json:
        began = time.monotonic()
        answer = await self._show(key, request, Visit.act)
        metrics.touch_ended("refused" if "refusal" in answer else "answered", time.monotonic() - began)
        return answer

    async def _rival(self, key: Key, request: Rival) -> Json:
        return await self._in_hand(self._visit(key, request, Visit.rival))

    async def _wait(self, key: Key, request: Wait) -> Json:
        await self._in_hand(require_current(self._services.games, key))
        if not self._waiting.has_room(key.user_id, request.tab):
            raise TooFast
        return {"version": await self._waiting.wait(key.user_id, request.tab, request.game, request.version)}

    async def _show(self, key: Key, request: R, answer: Callable[[Visit, R], Awaitable[Json]]) -> Json:
        screen = await self._in_hand(self._visit(key, request, answer))
        self._waiting.note_shown(key.user_id, request.tab, request.game, screen["version"])
        return screen

    async def _visit(self, key: Key, request: R, answer: Callable[[Visit, R], Awaitable[Json]]) -> Json:
        visit = Visit(self._services, key)
        await require_current(visit.games, key)
        try:
            return await answer(visit, request)
        finally:
            self._services.start_work(visit.games)

    async def _in_hand(self, work: Coroutine[Any, Any, T]) -> T:
        """Runs work as a task of the bot's own: a shutdown waits for it, and no lost connection stops it."""
        task = self._context.run(asyncio.create_task, work)
        self._services.in_hand.add(task)
        task.add_done_callback(self._services.in_hand.discard)
        return await asyncio.shield(task)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers["Server"] = "railroad-ink"


def _json(answer: Json, status: int = 200) -> web.Response:
    body = json.dumps(answer, separators=(",", ":"), check_circular=False).encode()
    return web.Response(
        body=body, status=status, content_type="application/json", headers={"Cache-Control": "no-store"}
    )


def _explained(error: Exception) -> tuple[int, str]:
    """The status and the words with which to answer an error."""
    match error:
        case BadKey() | Barred():
            return 401, error.reason
        case TooFast():
            return 429, error.reason
        case Refused():
            return 404, error.reason
        case ValidationError() | TimeoutError() | ConnectionError() | web.RequestPayloadError():
            return 400, _("I could not read that. Reload the page.")
        case StoreError():
            log.warning("%s", error)
            return 503, _(
                "That was not saved: I cannot use my database just now. Please try again in a moment."
            )
        case Damaged():
            log.warning("%s", error)
            return 404, _(
                "Game {game} cannot be loaded. Any of its players or a moderator can end it. Other games "
                "are not affected.",
                game=error.game_id,
            )
    log.error("A request from the touch board failed", exc_info=error)
    return 500, _("Something went wrong on my side. Open your game to see how it stands.")
