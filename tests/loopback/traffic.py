"""Requests as they arrive, the faults injected into them, and Discord's rate limits."""

import asyncio
import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field

CHANNEL_MESSAGES = re.compile(r"/channels/(\d+)/messages(/\d+)?")


@dataclass(eq=False)
class Request:
    """`status` is None until the request has been answered."""

    method: str
    path: str
    body: dict | list | None = None
    query: dict = field(default_factory=dict)
    files: dict[str, tuple[str, bytes]] = field(default_factory=dict, repr=False)
    status: int | None = None
    code: int | None = None
    at: float = field(default_factory=time.monotonic)

    @property
    def is_interaction(self):
        return self.path.startswith(("/interactions/", "/webhooks/"))

    def matches(self, method, pattern):
        return method in ("*", self.method) and re.search(pattern, self.path) is not None


@dataclass
class Reply:
    status: int
    body: dict | list | None = None
    headers: dict = field(default_factory=dict)


def too_many_requests(retry_after, is_global=False):
    # discord.py takes a 429 without Via for a Cloudflare ban, and does not retry it.
    headers = {
        "Via": "1.1 google",
        "Retry-After": str(math.ceil(retry_after)),
        "X-RateLimit-Scope": "global" if is_global else "user",
    }
    if is_global:
        headers["X-RateLimit-Global"] = "true"
    body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": is_global}
    return Reply(429, body, headers)


@dataclass(eq=False)
class Fault:
    """Holds up the next `times` matching requests (None: all), then answers `status` if one is given."""

    method: str
    pattern: str
    status: int | None = None
    code: int = 0
    retry_after: float = 0.05
    delay: float = 0
    hang: bool = False
    after: bool = False
    times: int | None = 1
    when: Callable[[Request], bool] | None = None
    hits: int = 0
    released: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    def wants(self, request):
        if self.released.is_set() or self.hits == self.times:
            return False
        return request.matches(self.method, self.pattern) and (self.when is None or self.when(request))

    def release(self):
        """End the fault, and let the requests that hang go on."""
        self.released.set()

    async def strike(self, perform):
        self.hits += 1
        reply = perform() if self.after else None
        await (self.released.wait() if self.hang else asyncio.sleep(self.delay))
        if self.status == 429:
            return too_many_requests(self.retry_after)
        if self.status:
            return Reply(self.status, {"code": self.code, "message": "Injected fault"})
        return reply or perform()


class Window:
    """A fixed window that opens with its first request."""

    def __init__(self, limit, seconds):
        self.limit, self.seconds = limit, seconds
        self.used, self.ends = 0, 0.0

    def take(self):
        if time.monotonic() >= self.ends:
            self.used, self.ends = 0, time.monotonic() + self.seconds
        self.used += 1
        return self.used <= self.limit

    @property
    def reset_after(self):
        return max(1, math.ceil((self.ends - time.monotonic()) * 1000)) / 1000

    def headers(self, bucket):
        return {
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(max(0, self.limit - self.used)),
            "X-RateLimit-Reset": f"{time.time() + self.reset_after:.3f}",
            "X-RateLimit-Reset-After": str(self.reset_after),
            "X-RateLimit-Bucket": bucket,
        }


class RateLimits:
    """50 requests a second, and 5 in 5 seconds for each of a channel's sends, edits and deletions."""

    def __init__(self, scale):
        self.scale = scale
        self.overall = Window(50, scale)
        self.channels = {}

    def apply(self, request, perform):
        if request.is_interaction:
            return perform()
        if not self.overall.take():
            return too_many_requests(self.overall.reset_after, is_global=True)
        match = CHANNEL_MESSAGES.fullmatch(request.path)
        if not match or request.method == "GET":
            return perform()
        window = self.channels.setdefault((request.method, match[1]), Window(5, 5 * self.scale))
        reply = perform() if window.take() else too_many_requests(window.reset_after)
        reply.headers |= window.headers(f"messages-{request.method.lower()}")
        return reply
