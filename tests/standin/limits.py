"""Discord's limits on how often, and how much, a bot may send."""

import time
from collections.abc import Hashable
from dataclasses import dataclass, field

from tests.standin.model import COMPONENTS_V2, Json, Refusal, walk


@dataclass
class Windows:
    """At most `limit` requests for each key, in a window that opens with its first request."""

    limit: int
    seconds: float
    is_global: bool = False
    _open: dict[Hashable, tuple[float, int]] = field(default_factory=dict)

    def take(self, key: Hashable, headers: dict[str, str]) -> None:
        """Count a request and describe the window in `headers`, or refuse with a 429."""
        now = time.monotonic()
        ends, used = self._open.get(key, (now, 0))
        if ends <= now:
            ends, used = now + self.seconds, 0
        self._open[key] = ends, used + 1
        if not self.is_global:
            headers |= {
                "X-RateLimit-Bucket": "messages",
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


def check_message(content: str, components: list[Json], files: list[Json], flags: int) -> None:
    """Refuse what Discord refuses but discord.py lets through."""
    parts = list(walk(components))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    menus = [[option["value"] for option in part["options"]] for part in parts if "options" in part]
    shown = {item["media"]["url"] for part in parts for item in part.get("items", [])}
    rules = {
        "content is too long": len(content) <= 2000,
        "content cannot go with V2 components": not (content and flags & COMPONENTS_V2),
        "too many components": len(parts) <= 40,
        "too much text": sum(len(part.get("content", "")) for part in parts) <= 4000,
        "a custom_id is repeated": len(set(ids)) == len(ids),
        "a custom_id is too long": all(len(each) <= 100 for each in ids),
        "a label is too long": all(len(part.get("label") or "") <= 80 for part in parts),
        "a menu needs 1 to 25 distinct values": all(0 < len(set(m)) == len(m) <= 25 for m in menus),
        "a picture is not attached": shown <= {file["url"] for file in files},
        "a file is empty": all(file["size"] for file in files),
    }
    for complaint, holds in rules.items():
        if not holds:
            raise Refusal(400, 50035, f"Invalid Form Body: {complaint}")
