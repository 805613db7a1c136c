"""Pictures as values, each drawn once and off the event loop."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import blake2s

from cachetools import LRUCache

from cogs.core.rush import Rush
from render.canvas import hurrying
from render.language import current, speaking

CACHE_BYTES = 8_000_000
RUSH_PICTURES_A_SECOND = 20
LONG_QUEUE = 4

# Several, since on a busy loop each spends most of its time waiting for the interpreter.
_threads = ThreadPoolExecutor(3, thread_name_prefix="drawing")


@dataclass(frozen=True)
class Picture:
    """`draw(*subject)`, not yet drawn. The alt text says all that the picture shows."""

    name: str = field(compare=False)
    alt: str
    draw: Callable[..., bytes] = field(repr=False)
    subject: tuple[Hashable, ...] = field(repr=False)
    language: str = field(default_factory=current)

    @cached_property
    def stem(self) -> str:
        """Of its file's name, by which a message can be seen to hold this very picture."""
        shows = repr((self.alt, self.subject, self.language)).encode(errors="replace")
        return f"{self.name}-{blake2s(shows, digest_size=6).hexdigest()}"


_drawn: LRUCache[Picture, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)
_queued: dict[Picture, asyncio.Future[bytes]] = {}
_rush = Rush(RUSH_PICTURES_A_SECOND)


async def drawn(pictures: Sequence[Picture]) -> list[bytes]:
    """A table that three messages want at once is drawn for the first, and shared."""
    found = [_drawn.get(picture) or _queue(picture) for picture in pictures]
    return [each if isinstance(each, bytes) else await asyncio.shield(each) for each in found]


def _queue(picture: Picture) -> asyncio.Future[bytes]:
    loop = asyncio.get_running_loop()
    if not ((job := _queued.get(picture)) and job.get_loop() is loop):
        hurry = _rush.count() or len(_queued) >= LONG_QUEUE
        job = _queued[picture] = loop.run_in_executor(_threads, _draw, picture, hurry)
        job.add_done_callback(partial(_keep, picture))
    return job


def _draw(picture: Picture, hurry: bool) -> bytes:
    with speaking(picture.language), hurrying(hurry):
        return picture.draw(*picture.subject)


def _keep(picture: Picture, job: asyncio.Future[bytes]) -> None:
    _queued.pop(picture, None)
    if not (job.cancelled() or job.exception()):
        _drawn[picture] = job.result()
