"""The websocket over which Discord tells a bot what happens."""

import asyncio
import json
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from enum import IntEnum

from aiohttp import WSMsgType, web

from tests.standin import payloads
from tests.standin.model import Json

EVENTS_KEPT = 1000
DAILY_IDENTIFIES = 1000

Outbox = asyncio.Queue[tuple[float, str]]


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Gateway:
    """One shard. A bot that resumes is sent what it missed; one that starts afresh is not."""

    def __init__(self, delay: float, guilds: Callable[[], Iterable[Json]]) -> None:
        self.url = ""
        self.connected = asyncio.Event()
        self.identifies = 0
        """How many of the day's have been spent."""
        self.resets_in = 24 * 3600.0
        self.silent = False
        """The connection stays open, and nothing comes over it."""
        self._delay = delay
        self._guilds = guilds
        self._socket: web.WebSocketResponse | None = None
        self._outbox: Outbox = asyncio.Queue()
        self._sequence = 0
        self._events: deque[tuple[int, str, Json]] = deque(maxlen=EVENTS_KEPT)
        self._reachable = asyncio.Event()
        self._reachable.set()

    def dispatch(self, event: str, data: Json) -> None:
        self._sequence += 1
        self._events.append((self._sequence, event, data))
        if self.connected.is_set():
            self._send(self._outbox, Op.DISPATCH, data, t=event, s=self._sequence)

    @asynccontextmanager
    async def outage(self) -> AsyncIterator[None]:
        """Drop the connection, and keep the bot from coming back until the block ends."""
        self._reachable.clear()
        try:
            await self.drop()
            yield
        finally:
            self._reachable.set()

    async def drop(self) -> None:
        """Close the connection in a way that invites the bot back."""
        if self._socket:
            self.connected.clear()
            await self._socket.close(code=4000)

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        await self._reachable.wait()
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        outbox: Outbox = asyncio.Queue()
        writer = asyncio.create_task(self._write(socket, outbox))
        self._send(outbox, Op.HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(frame.json(), socket, outbox)
        finally:
            writer.cancel()
            if self._socket is socket:
                self._socket = None
                self.connected.clear()
        return socket

    def _receive(self, frame: Json, socket: web.WebSocketResponse, outbox: Outbox) -> None:
        if frame["op"] in (Op.IDENTIFY, Op.RESUME):  # until then, a caller disturbs no session
            self.connected.clear()
            self._socket, self._outbox = socket, outbox
        match frame["op"]:
            case Op.HEARTBEAT:
                self._send(outbox, Op.HEARTBEAT_ACK, None)
            case Op.IDENTIFY:
                self.identifies += 1
                self.connected.set()
                self._greet()
            case Op.RESUME:
                self._resume(frame["d"]["seq"])

    def _resume(self, seen: int | None) -> None:
        missed = [each for each in self._events if each[0] > (seen or 0)]
        if seen is None or len(missed) < self._sequence - seen:
            self._send(self._outbox, Op.INVALID_SESSION, False)
            return
        for number, event, data in missed:
            self._send(self._outbox, Op.DISPATCH, data, t=event, s=number)
        self.connected.set()
        self.dispatch("RESUMED", {})

    def _greet(self) -> None:
        guilds = list(self._guilds())
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "application": payloads.application(),
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": "session",
            "resume_gateway_url": self.url,
            "shard": [0, 1],
        }
        self.dispatch("READY", ready)
        for guild in guilds:
            self.dispatch("GUILD_CREATE", guild)

    def _send(self, outbox: Outbox, op: Op, data: Json | bool | None, **extra: object) -> None:
        frame = json.dumps({"op": op, "d": data, **extra})
        outbox.put_nowait((time.monotonic() + self._delay, frame))

    async def _write(self, socket: web.WebSocketResponse, outbox: Outbox) -> None:
        with suppress(ConnectionError):
            while True:
                due, frame = await outbox.get()
                await asyncio.sleep(due - time.monotonic())
                while self.silent:  # noqa: ASYNC110 (a plain flag keeps the tests plain)
                    await asyncio.sleep(0.05)
                await socket.send_str(frame)
