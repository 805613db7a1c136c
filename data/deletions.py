"""The list of who has deleted their data. It is kept outside the database, to outlast a restore."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from data import disk
from data.copies import tag
from data.database import StoreError, reported
from data.erasures import Place

log = logging.getLogger(__name__)


class _Entries(BaseModel, defer_build=True):
    keys: set[str] = set()
    """One, unless two lists have been joined."""
    times: dict[str, float] = {}
    """By keyed hash."""
    seats: set[Place] = set()
    """Seats that were made anonymous. They find someone who went before there was a list."""


class Deletions:
    def __init__(self, database: Path, backups: Path | None = None) -> None:
        self._database = database
        self._file = Path(f"{database.resolve()}.deletions")
        self._backups = backups
        self._copy: Path | None = None
        self._entries = _Entries()
        self._saving = asyncio.Lock()

    @property
    def seats(self) -> set[Place]:
        return self._entries.seats

    @property
    def latest(self) -> float:
        return max(self._entries.times.values(), default=0)

    def time_of(self, subject: object) -> float:
        """0 if it is not on the list."""
        hashes = (_hashed(key, subject) for key in self._entries.keys)
        return max((self._entries.times.get(each, 0) for each in hashes), default=0)

    def load(self, database_id: str) -> None:
        """The copy among the backups is read too, in case the list was lost."""
        self._take_in(self._file)
        if self._backups:
            self._copy = self._backups / f"{self._database.name}.{tag(database_id)}.deletions"
            try:
                self._take_in(self._copy)
            except StoreError as error:
                log.warning("%s", error)

    def take_in_copies(self, folder: Path, database_id: str | None) -> None:
        """Those of this database, or with no id to go by, all of them."""
        for file in folder.glob(f"*.{tag(database_id) if database_id else '*'}.deletions"):
            self._take_in(file)

    async def add(self, subject: object, at: float) -> None:
        keys = self._entries.keys = self._entries.keys or {secrets.token_hex()}
        self._entries.times[_hashed(min(keys), subject)] = max(at, self.time_of(subject))
        await self.save()

    async def add_seats(self, seats: Iterable[Place]) -> None:
        if new := set(seats) - self.seats:
            self.seats.update(new)
            await self.save()

    async def save(self) -> None:
        """Write the list and its copy. Failing to write the copy is only logged."""
        if not (self._entries.keys or self.seats):
            return
        async with self._saving:
            entries = self._entries.model_copy(deep=True)
            await asyncio.to_thread(self._write, self._file, entries)
            try:
                if self._copy:
                    await asyncio.to_thread(self._write, self._copy, entries)
            except StoreError as error:
                log.error("%s; trying again within an hour", error)

    def _take_in(self, file: Path) -> None:
        ours, theirs = self._entries, _read(file)
        ours.keys |= theirs.keys
        ours.seats |= theirs.seats
        ours.times |= {
            each: at for each, at in theirs.times.items() if at > ours.times.get(each, 0)
        }

    def _write(self, file: Path, entries: _Entries) -> None:
        with reported(f"Cannot write the list of deletions, {file}: ", file):
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            (draft := Path(f"{file}.partial")).touch(mode=0o600)
            draft.write_text(entries.model_dump_json())
            disk.hand_over(self._database, draft)
            disk.put_in_place(draft, file)


def _read(file: Path) -> _Entries:
    with reported(f"Cannot read the list of deletions, {file}: ", file):
        try:
            return _Entries.model_validate_json(file.read_bytes())
        except FileNotFoundError:
            return _Entries()
        except ValidationError:
            why = "it is damaged. Delete it, and the other copy of it will be used"
            raise StoreError(why) from None


def _hashed(key: str, subject: object) -> str:
    return hmac.new(key.encode(), str(subject).encode(), "sha256").hexdigest()
