"""The HTTP server: latency, authorisation, rate limits and faults around every route."""

import asyncio
import json
import re
import time
from collections import Counter
from email.utils import formatdate
from functools import partial
from typing import Self

from aiohttp import web

from tests.standin.faults import Fault, Faults
from tests.standin.limits import Windows, too_fast
from tests.standin.model import Invalid, Json, Refusal
from tests.standin.routes import FOLLOW_UP, Call, Handler, Routes
from tests.standin.world import World

BOT_TOKEN = "stand-in.token.for-loopback-only"
CLOUDFLARE = 1015


class StandIn:
    """Listens on a free loopback port for the length of an `async with`."""

    def __init__(self, *, latency: float = 0.1, window: float = 5.0) -> None:
        """`latency` is a round trip. A channel or a token gets 5 requests in each `window`."""
        self.url = ""
        self.faults = Faults()
        self.world = World(latency / 2, self.faults)
        self.routes = Routes(self.world, self.faults)
        self.counted: Counter[str] = Counter()
        """Requests that count against the global limit, by route."""
        self.exempt: Counter[str] = Counter()
        self.refusals: Counter[tuple[int, int]] = Counter()
        """By status and code."""
        self.invalid: list[str] = []
        """Requests that broke one of Discord's limits on what they may hold."""
        self.uploaded = 0
        """Bytes, in all the files that were sent."""
        self.clock_ahead = 0.0
        """Seconds by which the Date header leads this machine's clock."""
        self._one_way = latency / 2
        self._global = Windows(50, 1.0, bucket=None, is_global=True)
        self._follow_ups = Windows(30, 60, bucket=None)  # for a channel: reported, not documented
        self._threads = Windows(50, 300, "threads")
        self._buckets = Windows(5, window)
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.world.gateway.handle)
        for route, handler in self.routes.table().items():
            method, path = route.split()
            app.router.add_route(method, f"/api/v10{path}", partial(self._serve, route, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        host, port = self._runner.addresses[0]
        self.url = f"http://{host}:{port}/api/v10"
        self.world.gateway.url = f"ws://{host}:{port}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @property
    def rate_limited(self) -> int:
        return sum(n for (status, _), n in self.refusals.items() if status == 429)

    async def _serve(self, route: str, handler: Handler, request: web.Request) -> web.Response:
        try:
            call = Call(request.match_info, *await _read(request))
        except ConnectionError:  # the bot was killed in mid-upload
            return web.Response(status=400)
        self.uploaded += sum(call.files.values())
        await asyncio.sleep(self._one_way)
        if self.faults.banned_for:
            self.refusals[429, CLOUDFLARE] += 1
            wait = {"Retry-After": str(self.faults.banned_for)}
            return web.Response(status=429, text="error code: 1015", headers=wait)
        await self.faults.hold(self._channel_of(call))
        fault = None if request.method == "GET" else self.faults.roll(route)
        # discord.py takes a 429 with no Via header for a Cloudflare ban.
        status, headers = 200, {"Via": "1.1 stand-in"}
        headers["Date"] = formatdate(time.time() + self.clock_ahead, usegmt=True)
        try:
            self._admit(route, request, headers)
            _strike(fault)
            if route in self.faults.refusing:
                raise self.faults.refusing[route]
            result = handler(call)
        except Refusal as refusal:
            status, result = refusal.status, refusal.body
            self.refusals[status, refusal.body["code"]] += 1
            if isinstance(refusal, Invalid):
                self.invalid.append(f"{route}: {refusal}")
        if result is None:
            response = web.Response(status=204, headers=headers)
        else:
            # Built by hand, because discord.py reads JSON only if the type names no charset.
            headers["Content-Type"] = "application/json"
            response = web.Response(
                body=json.dumps(result).encode(), status=status, headers=headers
            )
        await asyncio.sleep(self._one_way)
        if fault in (Fault.LOST_REQUEST, Fault.LOST_REPLY) and request.transport:
            request.transport.abort()
        return response

    def _admit(self, route: str, request: web.Request, headers: dict[str, str]) -> None:
        if token := request.match_info.get("token"):
            self.exempt[route] += 1
            self._buckets.take(token, headers)
            if it := self.world.interactions.get(token):
                it.requests += 1
                if route == FOLLOW_UP:
                    self._follow_ups.take(it.channel.id, headers)
            return
        self.counted[route] += 1
        if request.headers.get("Authorization") != f"Bot {BOT_TOKEN}":
            raise Refusal(401, 0, "401: Unauthorized")
        self._global.take(None, headers)
        if channel := request.match_info.get("channel"):
            windows = self._threads if route.endswith("/threads") else self._buckets
            windows.take(channel, headers)

    def _channel_of(self, call: Call) -> int:
        """The channel that a request would write to, by either kind of route."""
        if "app" in call.path and (it := self.world.interactions.get(call.path.get("token", ""))):
            return it.channel.id
        return int(call.path.get("channel", 0))


def _strike(fault: Fault | None) -> None:
    match fault:
        case Fault.SERVER_ERROR:
            raise Refusal(500, 0, "Internal Server Error")
        case Fault.UNAVAILABLE | Fault.LOST_REQUEST:
            raise Refusal(503, 0, "Service Unavailable")
        case Fault.RATE_LIMIT:
            raise too_fast(0.3)


async def _read(request: web.Request) -> tuple[Json, dict[str, int]]:
    """A request's JSON, with a bare list under `items`, and the sizes of its uploads."""
    raw = await request.read()
    files = {}
    if boundary := request.headers.get("Content-Type", "").partition("boundary=")[2]:
        # Splitting costs far less than aiohttp's streaming reader, and the bot shares our cores.
        for part in raw.split(f"--{boundary}".encode())[1:-1]:
            head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
            if named := re.search(rb'filename="([^"]*)"', head):
                files[named[1].decode()] = len(content)
            else:
                raw = content
    elif request.content_type == "application/x-www-form-urlencoded":
        raw = str((await request.post())["payload_json"]).encode()
    body = json.loads(raw or "{}")
    return {"items": body} if isinstance(body, list) else body, files
