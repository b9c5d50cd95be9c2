"""Giving up on a request to Discord, without leaving discord.py stuck.

discord.py sleeps out a 429 inside the request. If the limit is global it shuts a gate on all requests
meanwhile, and cancelling that sleep leaves the gate shut for good. So such a request is left to wake, and is
stopped just before it would be sent again.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar

import aiohttp

from bot.chat.request_pace import RequestPace

T = TypeVar("T")


@dataclass(slots=True)
class _Requests:
    rate_limited: bool = False
    given_up: bool = False


_current: ContextVar[_Requests | None] = ContextVar("requests", default=None)
_given_up: set[asyncio.Task[Any]] = set()


async def finish_by(when: float, work: Callable[[], Awaitable[T]]) -> T:
    """Raises TimeoutError at this time on the loop's clock, after which the work sends nothing more."""
    requests = _Requests()

    async def watched() -> T:
        _current.set(requests)
        return await work()

    task = asyncio.create_task(watched())
    try:
        await asyncio.wait([task], timeout=when - asyncio.get_running_loop().time())
    finally:
        if not task.done():
            requests.given_up = True
            _given_up.add(task)
            task.add_done_callback(_forget)
            if not requests.rate_limited:
                task.cancel()
    if requests.given_up:
        raise TimeoutError
    return task.result()


def _forget(task: asyncio.Task[Any]) -> None:
    _given_up.discard(task)
    if not task.cancelled():
        task.exception()  # Or asyncio would log it.


def request_trace(pace: RequestPace) -> aiohttp.TraceConfig:
    """The client's `http_trace`, which paces its requests and lets `finish_by` follow them."""
    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(pace.wait)
    trace.on_request_start.append(_before)
    trace.on_request_end.append(_after)
    return trace


async def _before(*_: object) -> None:
    if requests := _current.get():
        requests.rate_limited = False
        if requests.given_up:
            raise TimeoutError


async def _after(_session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
    if requests := _current.get():
        requests.rate_limited = ended.response.status == HTTPStatus.TOO_MANY_REQUESTS
