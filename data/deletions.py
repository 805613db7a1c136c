"""The list of who has deleted their data. It is kept outside the database, to outlast a restore."""

import asyncio
import hmac
import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from data import disk
from data.copies import tag
from data.database import StoreError, reported
from data.erasures import Place

log = logging.getLogger(__name__)

_DAMAGED = "it is damaged. Delete it. If no copy is left, a restore can bring deleted data back"


class _Entries(BaseModel, defer_build=True):
    keys: set[str] = set()
    """One, unless two lists have been joined."""
    times: dict[str, float] = {}
    """By keyed hash."""
    seats: set[Place] = set()
    """Seats that were made anonymous. They find someone who went before there was a list."""


class Deletions:
    """Each folder is searched for copies of the list. The first is where one is kept."""

    def __init__(self, database: Path, *folders: Path | None) -> None:
        self._database = database
        self._folders = list(filter(None, folders))
        self._file = Path(f"{database.resolve()}.deletions")
        self._copies: list[Path] = []
        self._entries = _Entries()
        self.seats = self._entries.seats
        self._saving = asyncio.Lock()

    @property
    def latest(self) -> float:
        return max(self._entries.times.values(), default=0)

    def time_of(self, subject: object) -> float:
        """0 if it is not on the list."""
        hashes = (_hashed(key, subject) for key in self._entries.keys)
        return max((self._entries.times.get(each, 0) for each in hashes), default=0)

    def load(self, database_id: str) -> None:
        self._copies = [folder / f"{tag(database_id)}.deletions" for folder in self._folders]
        self._take_in(self._file)
        for copy in self._copies:
            needed = os.path.lexists(copy) and not self._file.exists()
            with nullcontext() if needed else _only_logged():
                self._take_in(copy)

    async def add(self, subject: object, at: float) -> None:
        keys = self._entries.keys = self._entries.keys or {secrets.token_hex()}
        self._entries.times[_hashed(min(keys), subject)] = max(at, self.time_of(subject))
        await self.save()

    async def save(self) -> None:
        if self._entries.keys or self.seats:
            async with self._saving:
                text = self._entries.model_dump_json()
                await asyncio.to_thread(self._write, self._file, text)
                for copy in self._copies[:1]:
                    with _only_logged():
                        await asyncio.to_thread(self._write, copy, text)

    def _take_in(self, file: Path) -> None:
        context = f"Cannot read the list of deletions, {file}: "
        with reported(context, file), suppress(FileNotFoundError):
            try:
                ours, theirs = self._entries, _Entries.model_validate_json(file.read_bytes())
            except ValidationError:
                raise StoreError(_DAMAGED) from None
            ours.keys.update(theirs.keys)
            ours.seats.update(theirs.seats)
            for hashed, at in theirs.times.items():
                ours.times[hashed] = max(at, ours.times.get(hashed, 0))

    def _write(self, file: Path, text: str) -> None:
        with reported(f"Cannot write the list of deletions, {file}: ", file):
            if not file.parent.exists():
                file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                disk.hand_over(self._database, file.parent)
            (draft := Path(f"{file}.partial")).touch(mode=0o600)
            draft.write_text(text)
            disk.hand_over(self._database, draft)
            disk.put_in_place(draft, file)


@contextmanager
def _only_logged() -> Iterator[None]:
    """A backup folder that is out of reach must stop neither the bot nor a deletion."""
    try:
        yield
    except StoreError as error:
        log.error("%s", error)


def _hashed(key: str, subject: object) -> str:
    return hmac.new(key.encode(), str(subject).encode(), "sha256").hexdigest()
