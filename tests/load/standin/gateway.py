"""The gateway: sessions by shard, and resumes that replay what was missed."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_hex

from aiohttp import WSMsgType, web

from tests.load.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = (
    0, 1, 2, 6, 7, 9, 10, 11,
)  # fmt: skip


async def _send(socket, op, data=None):
    await _send_text(socket, json.dumps({"op": op, "d": data}))


async def _send_text(socket, text):
    with suppress(ConnectionError):
        await socket.send_str(text)


@dataclass(eq=False)
class Session:
    pid: int
    shard: int
    shard_count: int
    socket: web.WebSocketResponse | None
    """None while the session waits to be resumed."""
    sequence: int = 0
    sent: deque = field(default_factory=lambda: deque(maxlen=500))

    async def dispatch(self, event, data):
        self.sequence += 1
        text = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, text))
        if self.socket is not None:
            await _send_text(self.socket, text)


class Gateway:
    def __init__(self):
        self.sessions = {}
        self.resumes = 0
        self.fewest_shards = 1

    def hearing(self, guild):
        """More than one session, if processes overlap."""
        return [s for s in self.sessions.values() if (guild >> 22) % s.shard_count == s.shard]

    def of(self, pid):
        return [session for session in self.sessions.values() if session.pid == pid]

    def forget(self, pid):
        self.sessions = {id: session for id, session in self.sessions.items() if session.pid != pid}

    async def interrupt(self, session, *, politely):
        """Ask for a resume, or just close the connection."""
        if (socket := session.socket) is not None:
            session.socket = None
            await (_send(socket, RECONNECT) if politely else socket.close(code=4000))

    async def serve(self, request):
        socket, session_id = web.WebSocketResponse(timeout=1), None
        try:
            await socket.prepare(request)
        except ConnectionError:
            return web.Response()
        await _send(socket, HELLO, {"heartbeat_interval": 41250})
        while (frame := await socket.receive()).type == WSMsgType.TEXT:
            op, data = (said := frame.json())["op"], said["d"]
            if op == HEARTBEAT:
                await asyncio.sleep(0.01)  # discord.py notes a beat as sent only after sending it.
                await _send(socket, HEARTBEAT_ACK)
            elif op == IDENTIFY and data["shard"][1] < self.fewest_shards:
                await socket.close(code=4011)
            elif op == IDENTIFY:
                session_id = await self._identify(request, socket, data)
            elif op == RESUME:
                session_id = await self._resume(socket, data)
        if (session := self.sessions.get(session_id)) and session.socket is socket:
            session.socket = None
            if frame.type == WSMsgType.CLOSE and frame.data == 1000:
                del self.sessions[session_id]
        return socket

    async def _identify(self, request, socket, data):
        id, session = token_hex(8), Session(int(request.match_info["pid"]), *data["shard"], socket)
        ready = {
            "user": payloads.BOT,
            "guilds": [],
            "shard": data["shard"],
            "session_id": id,
            "resume_gateway_url": f"ws://{request.host}{request.path}",
        }
        await session.dispatch("READY", ready)
        self.sessions[id] = session
        return id

    async def _resume(self, socket, data):
        if not (session := self.sessions.get(data["session_id"])):
            return await _send(socket, INVALID_SESSION, False)
        session.socket, heard = None, data["seq"]
        while missed := [(number, text) for number, text in session.sent if number > heard]:
            for heard, text in missed:  # noqa: B007
                await _send_text(socket, text)
        session.socket = socket
        self.resumes += 1
        await session.dispatch("RESUMED", {})
        return data["session_id"]
