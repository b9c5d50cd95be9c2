"""The server that the browser talks to: simcord's preview, with our script and style, kept up to date."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import simcord
from aiohttp import web
from simcord.preview import Preview
from yarl import URL

PAGE = Path(__file__).with_name("page")
# Windows takes these from its registry, where they are often wrong.
_TYPES = {".css": "text/css", ".js": "text/javascript"}
_OURS = b'<link rel="stylesheet" href="/demo/phone.css"><script type="module" src="/demo/main.js"></script>'
_LOOPBACK = ("127.0.0.1", "localhost")
_LARGEST_UPLOAD = 26 * 2**20


class Front:
    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self._env, self._preview = env, preview
        self._one_at_a_time = asyncio.Lock()
        """The simulator refuses whatever overlaps."""
        self._requests_shown = 0

    @asynccontextmanager
    async def serving(self, port: int) -> AsyncIterator[str]:
        app = web.Application(client_max_size=_LARGEST_UPLOAD)
        app.add_routes(
            [
                web.get("/", self._index),
                web.get("/demo/{name}", self._our_file),
                web.get("/api/state", self._state),
                web.post("/api/action", self._action),
                web.get("/api/assets/{id}", self._picture),
                web.route("*", "/{rest:.*}", self._pass_on),
            ]
        )
        runner, behind = web.AppRunner(app, access_log=None, shutdown_timeout=1), URL(self._preview.url)
        await runner.setup()
        async with aiohttp.ClientSession(behind.origin()) as self._behind:
            try:
                await web.TCPSite(runner, _LOOPBACK[0], port).start()
                yield str(behind.with_port(runner.addresses[0][1]))
            finally:
                await runner.cleanup()

    async def _index(self, request: web.Request) -> web.Response:
        page = await self._pass_on(request)
        assert isinstance(page.body, bytes)
        page.body = page.body.replace(b"</head>", _OURS + b"</head>")
        return page

    async def _our_file(self, request: web.Request) -> web.Response:
        for file in PAGE.iterdir():
            if file.name == request.match_info["name"]:
                return web.Response(body=file.read_bytes(), content_type=_TYPES[file.suffix], charset="utf-8")
        raise web.HTTPNotFound

    async def _state(self, request: web.Request) -> web.Response:
        """By itself the preview shows only what a click brought, and not what a deadline posted."""
        if not self._one_at_a_time.locked() and len(self._env.http_requests) != self._requests_shown:
            async with self._one_at_a_time:
                self._requests_shown = len(self._env.http_requests)
                await self._preview.refresh()
        return await self._pass_on(request)

    async def _action(self, request: web.Request) -> web.Response:
        async with self._one_at_a_time:
            return await self._pass_on(request)

    async def _picture(self, request: web.Request) -> web.Response:
        """As the bot made it. The preview would start a process to check each one, which takes seconds."""
        return await self._pass_on(request, download="1")

    async def _pass_on(self, request: web.Request, **query: str) -> web.Response:
        """The preview checks the key in the page's address, but it cannot see who is asking."""
        ours = f"http://{request.host}"
        if request.url.host not in _LOOPBACK or request.headers.get("Origin", ours) not in (ours, "null"):
            raise web.HTTPForbidden
        headers = {
            name: value
            for name, value in request.headers.items()
            if name.lower().startswith(("x-simcord-", "content-type"))
        }
        path, body = URL.build(path=request.path, query={**request.query, **query}), await request.read()
        async with self._behind.request(request.method, path, headers=headers, data=body or None) as answer:
            kept = {name: value for name, value in answer.headers.items() if name != "Content-Length"}
            return web.Response(body=await answer.read(), status=answer.status, headers=kept)
