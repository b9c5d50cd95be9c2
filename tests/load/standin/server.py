"""The stand-in's HTTP server."""

from collections import deque

from aiohttp import web

from tests.load.standin import payloads
from tests.load.standin.application import Application
from tests.load.standin.channels import Channels
from tests.load.standin.clock import Clock
from tests.load.standin.gateway import Gateway
from tests.load.standin.guild import Guild
from tests.load.standin.interactions import Interactions
from tests.load.standin.responses import Refusal, as_json, rate_limited, refusal

TOKEN = "made-up.for-the.stand-in"
REQUESTS_A_SECOND = 50
"""Discord's limit on all requests but answers to interactions."""


async def calm(request, handle):
    return handle()


def _no_direct_messages(_):
    raise refusal(403, 50007, "Cannot send messages to this user")


class StandIn:
    def __init__(self, speed=1):
        self.clock = Clock(speed)
        self.gateway = Gateway()
        self.channels = Channels(self.clock)
        self.interactions = Interactions(self.clock, self.gateway, self.channels)
        self.application = Application(self.clock)
        self.emoji = self.application.emoji
        self.guild = Guild(self.clock, self.channels)
        self.weather = calm
        """Stands between each request and its handler, to delay it, fail it or watch it."""
        self.unknown = []
        """Requests for anything that the stand-in lacks."""
        self._recent = deque(maxlen=REQUESTS_A_SECOND)

    async def __aenter__(self):
        application, webhook = (f"/{kind}/{payloads.APPLICATION}" for kind in ("applications", "webhooks"))
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway/{pid}", self.gateway.serve)
        for method, path, handler in (
            ("GET", "/users/@me", lambda _: payloads.BOT),
            ("POST", "/users/@me/channels", _no_direct_messages),
            ("GET", "/oauth2/applications/@me", lambda _: self.application.info),
            ("GET", f"{application}/commands", lambda _: self.application.commands),
            ("PUT", f"{application}/commands", self.application.set_commands),
            ("GET", f"{application}/emojis", lambda _: {"items": self.application.emoji}),
            ("POST", f"{application}/emojis", self.application.add_emoji),
            ("DELETE", application + "/emojis/{id}", self.application.delete_emoji),
            ("GET", "/guilds/{guild}", self.guild.fetch),
            ("GET", "/guilds/{guild}/members/{user}", self.guild.member),
            ("GET", "/channels/{channel}", self.guild.channel),
            ("PATCH", "/channels/{channel}", self.guild.edit_thread),
            ("DELETE", "/channels/{channel}", self.guild.delete_thread),
            ("POST", "/channels/{channel}/threads", self.guild.add_thread),
            ("DELETE", "/channels/{channel}/messages/{id}", self.channels.delete),
            ("GET", "/channels/{channel}/messages", self.channels.history),
            ("POST", "/channels/{channel}/messages", self.channels.send),
            ("PATCH", "/channels/{channel}/messages/{id}", self.channels.edit),
            ("POST", "/interactions/{id}/{token}/callback", self.interactions.callback),
            ("POST", webhook + "/{token}", self.interactions.follow_up),
            ("GET", webhook + "/{token}/messages/@original", self.interactions.original),
            ("PATCH", webhook + "/{token}/messages/@original", self.interactions.edit_original),
        ):
            app.router.add_route(method, f"/api{path}", self._serving(handler))
        app.router.add_route("*", "/{rest:.*}", self._lacking)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def _serving(self, handler):
        async def serve(request):
            try:
                raw = await request.read()
            except ConnectionError:  # Its sender was killed.
                return web.Response(status=400)
            body = payloads.read_body(request.headers["Content-Type"], raw) if raw else request.query

            def handle():
                try:
                    if "token" not in request.match_info:
                        self._admit(request)
                    return as_json(handler(body, **request.match_info))
                except Refusal as refused:
                    return refused.response

            return await self.weather(request, handle)

        return serve

    def _admit(self, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise refusal(401, 0, "401: Unauthorized")
        now = self.clock.now()
        if len(self._recent) == REQUESTS_A_SECOND and (wait := self._recent[0] + 1 - now) > 0:
            raise Refusal(rate_limited(wait, everywhere=True))
        self._recent.append(now)

    async def _lacking(self, request):
        self.unknown.append(f"{request.method} {request.path}")
        return refusal(404, 0, "404: Not Found").response
