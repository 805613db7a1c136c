"""Discord's limits on how often a bot may send."""

import time
from collections.abc import Hashable
from dataclasses import dataclass, field

from tests.standin.model import Refusal


@dataclass
class Windows:
    """At most `limit` requests for each key, in a window that opens with its first request."""

    limit: int
    seconds: float
    bucket: str | None = "messages"
    """None for a limit that no header describes."""
    is_global: bool = False
    _open: dict[Hashable, tuple[float, int]] = field(default_factory=dict)

    def take(self, key: Hashable, headers: dict[str, str]) -> None:
        """Count a request and describe the window in `headers`, or refuse with a 429."""
        now = time.monotonic()
        ends, used = self._open.get(key, (now, 0))
        if ends <= now:
            ends, used = now + self.seconds, 0
        self._open[key] = ends, used + 1
        if self.bucket:
            headers |= {
                "X-RateLimit-Bucket": self.bucket,
                "X-RateLimit-Limit": str(self.limit),
                "X-RateLimit-Remaining": str(max(0, self.limit - used - 1)),
                "X-RateLimit-Reset": f"{time.time() + ends - now:.3f}",
                "X-RateLimit-Reset-After": f"{ends - now:.3f}",
            }
        if used >= self.limit:
            raise too_fast(ends - now, is_global=self.is_global)


def too_fast(retry_after: float, *, is_global: bool = False, code: int = 0) -> Refusal:
    extra = {"retry_after": round(retry_after, 3), "global": is_global}
    return Refusal(429, code, "You are being rate limited.", **extra)
