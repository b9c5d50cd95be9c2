"""The page's files and art, served from memory. They are the same for everyone, so they need no key."""

import asyncio
import gzip
from collections.abc import Callable
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from render import touch
from render.lettering import USUAL_FONT
from rules import VARIANTS

PAGE = Path(__file__).with_name("page")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".ttf": "font/ttf",
    ".webp": "image/webp",
}


class _File(NamedTuple):
    body: bytes
    gzipped: bytes
    etag: str


def _made(make: Callable[[], bytes]) -> _File:
    body = make()
    return _File(body, gzip.compress(body), f'W/"{blake2b(body, digest_size=8).hexdigest()}"')


class Files:
    """Each file is read or drawn in a thread when it is first asked for, and then kept."""

    def __init__(self) -> None:
        self._makers: dict[str, Callable[[], bytes]] = {
            **{path.name: path.read_bytes for path in PAGE.iterdir() if path.suffix in _TYPES},
            **{f"tiles-{name}.webp": partial(touch.tile_sheet, each) for name, each in VARIANTS.items()},
            "board.webp": touch.empty_board,
            "font.ttf": USUAL_FONT.read_bytes,
        }
        self._files: dict[str, asyncio.Task[_File]] = {}

    async def serve(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        if name not in self._makers:
            raise web.HTTPNotFound
        if name not in self._files:
            self._files[name] = asyncio.create_task(asyncio.to_thread(_made, self._makers[name]))
        file = await asyncio.shield(self._files[name])
        headers = {"ETag": file.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == file.etag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = _TYPES[Path(name).suffix]
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=file.body, headers=headers)
