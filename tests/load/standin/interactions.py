"""Taps and commands, and Discord's rules for answering them: once, and within three seconds."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.load.standin import payloads
from tests.load.standin.payloads import LOADING, PRIVATE, Place
from tests.load.standin.responses import refusal

FIRST_RESPONSE = 3
"""Real seconds, however fast the clock runs."""
SEND, THINK, DEFER, UPDATE = 4, 5, 6, 7


@dataclass(eq=False)
class Call:
    id: int
    place: Place
    tapped: dict | None
    heard_by: set[int]
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_after: float | None = None
    answered_after: float | None = None
    original: dict | None = None
    answer: dict | None = None
    """The first message with something to say. A deferral is none."""
    excused: bool = False
    """No answer was owed, because the process that heard it was stopped."""
    watcher: asyncio.Task | None = None
    over: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def age(self):
        return time.perf_counter() - self.sent_at

    def show(self, message):
        if self.answer is None:
            self.answer, self.answered_after = dict(message), self.age
            self.over.set()
        return message


class Interactions:
    def __init__(self, clock, gateway, channels):
        self.clock, self.gateway, self.channels = clock, gateway, channels
        self.calls = {}
        self.stopping = set()
        """The processes that have been sent SIGTERM."""

    async def tap(self, place, user, custom_id, message):
        data = {"custom_id": custom_id, "component_type": 2}
        call = await self._send(place, user, data, message)
        if custom_id.startswith("rail:join:"):
            call.watcher = asyncio.create_task(self._watch_the_lobby(call, user))
        return call

    async def _watch_the_lobby(self, call, user):
        """Join may be answered by a bare deferral, once the lobby's post has been edited to show it."""
        lobby = self.channels.messages[call.place.channel][int(call.tapped["id"])]
        while not call.over.is_set() and call.age < 60:
            if call.acknowledged_after is not None and f"Player {user}" in str(lobby["embeds"]):
                call.show(lobby)
            await asyncio.sleep(0.02)

    async def command(self, place, user, name, /, **options):
        return await self._send(place, user, payloads.command(name, options), None)

    async def _send(self, place, user, data, tapped):
        while not (sessions := self.gateway.hearing(place.guild)):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        call = Call(self.clock.new_id(), place, tapped, {session.pid for session in sessions})
        self.calls[call.id] = call
        for session in sessions:
            await session.dispatch(
                "INTERACTION_CREATE", payloads.interaction(call.id, place, user, data, tapped)
            )
        return call

    async def outcome(self, call, patience=10):
        """The answer, or None. `patience` is for one that was deferred."""
        for seconds in (FIRST_RESPONSE, patience):
            try:
                await asyncio.wait_for(call.over.wait(), seconds)
            except TimeoutError:
                if call.acknowledged_after is None:
                    break
        if call.heard_by and call.heard_by <= self.stopping:
            await call.over.wait()  # Only their exit shows whether an answer was owed.
        return call.answer

    def abandon(self, pid, *, killed):
        """A process has gone. Unless killed, it owed what it had begun, and others owe the rest."""
        for call in self.calls.values():
            if pid in call.heard_by and not call.over.is_set():
                call.heard_by.remove(pid)
                if killed or not (call.heard_by or call.acknowledged_after):
                    call.excused = True
                if not call.heard_by:
                    call.over.set()

    def callback(self, body, token, id):
        call = self._call(token)
        if call.acknowledged_after is not None:
            raise refusal(400, 40060, "Interaction has already been acknowledged.")
        if call.age > FIRST_RESPONSE:
            raise refusal(404, 10062, "Unknown interaction")
        call.acknowledged_after, kind, data = call.age, body["type"], body.get("data", {})
        call.original = self._new_message(call, data) if kind in (SEND, THINK) else call.tapped
        if kind == THINK:
            call.original["flags"] |= LOADING
        elif kind == UPDATE and not data.keys() & {"components", "attachments"}:
            payloads.change(call.original, data)  # Only a word that the answer is on its way.
        elif kind != DEFER:
            call.show(payloads.change(call.original, data))
        resource = {"type": kind} | ({"message": call.original} if kind in (SEND, UPDATE) else {})
        return {"interaction": {"id": id, "type": 3 if call.tapped else 2}, "resource": resource}

    def original(self, body, token):
        return self._acknowledged(token).original

    def edit_original(self, body, token):
        call = self._acknowledged(token)
        return call.show(payloads.change(call.original, body))

    def follow_up(self, body, token):
        call = self._acknowledged(token)
        return call.show(payloads.change(self._new_message(call, body), body))

    def _new_message(self, call, data):
        if data.get("flags", 0) & PRIVATE:
            return payloads.message(self.clock.new_id(), call.place.channel) | {"flags": PRIVATE}
        return self.channels.add(call.place.channel)

    def _call(self, token):
        return self.calls[int(token.removeprefix("token-"))]

    def _acknowledged(self, token):
        if (call := self._call(token)).acknowledged_after is None:
            raise refusal(404, 10015, "Unknown Webhook")
        return call
