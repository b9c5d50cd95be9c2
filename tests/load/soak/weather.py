"""What goes wrong on Discord's side: delays, 429s, 5xx, lost answers and dropped gateways."""

import asyncio

from aiohttp import web

from tests.load.standin.responses import rate_limited


class Weather:
    def __init__(self, discord, source, tally):
        self.discord, self.source, self.tally = discord, source, tally
        self.ambush = None
        """A kind of request, and what to call once one has taken effect but is not yet answered."""

    async def __call__(self, request, handle):
        source, answering = self.source, "token" in request.match_info
        if not answering and "channel" not in request.match_info:
            return handle()  # A failed login is only an exit, and the host's to retry.
        await asyncio.sleep(source.expovariate(1 / 0.1) / self.discord.clock.speed)
        luck = source.random() * (2 if answering else 1)
        if luck < 0.05:
            self.tally["429s"] += 1
            return rate_limited(source.uniform(0.2, 3), everywhere=not answering and luck < 0.01)
        if luck < 0.10:
            return self._server_error()
        response = handle()
        kind = "answer" if answering else "post" if request.method == "POST" else "other"
        if self.ambush and self.ambush[0] == kind:
            self.ambush[1]()
        if luck < 0.14:
            return self._server_error()
        if luck < 0.16 and request.transport:
            self.tally["connections cut"] += 1
            request.transport.abort()
        return response

    def _server_error(self):
        """discord.py retries 500 and 502 itself, and leaves 503 to the bot."""
        self.tally["5xx"] += 1
        return web.Response(status=self.source.choice((500, 502, 503)))

    async def drop_gateways(self):
        while True:
            await asyncio.sleep(self.source.uniform(1, 5))
            if sessions := list(self.discord.gateway.sessions.values()):
                polite = self.source.random() < 0.5
                await self.discord.gateway.interrupt(self.source.choice(sessions), politely=polite)
