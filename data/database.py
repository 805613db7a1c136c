"""The SQLite file: opening it, migrating it, and whole transactions."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

from aiosqlite import Connection, connect

from data import copies, disk

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"JAIP")
BUSY_SECONDS = 2.0

_Statement = tuple[str, Sequence[object]]


class StoreError(Exception):
    """The database could not do what was asked. The message is one line, for the operator."""


class Outdated(StoreError):
    """A trigger refused a write that was made from an old copy."""


class _Batch(list[_Statement]):
    """Statements to run in one trip to a connection's thread."""


class _Batching(sqlite3.Connection):
    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        """A `_Batch` in place of the parameters is run instead, and gives its last rows."""
        *earlier, last = parameters if isinstance(parameters, _Batch) else [(sql, parameters)]
        for statement in earlier:
            super().execute(*statement).fetchall()
        return super().execute(*last)


class Reader:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._held: list[_Statement] = []

    async def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        batch, self._held = _Batch([*self._held, (sql, values)]), []
        with reported():
            return list(await self._connection.execute_fetchall(sql, batch))

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.rows(sql, *values)]

    async def value(self, sql: str, *values: object) -> Any:
        return next(iter(await self.column(sql, *values)), None)

    async def number(self, sql: str, *values: object) -> int | None:
        found: int | None = await self.value(sql, *values)
        return found


class Transaction(Reader):
    """Writes go to SQLite with the next read or the commit, which is where their errors arise.

    Each trip to the connection's thread waits for the event loop while every other writer waits
    for the lock, so on a busy loop it is trips, not statements, that limit moves a second.
    """

    def __init__(self, connection: Connection, patience: float) -> None:
        super().__init__(connection)
        self._held = [(f"PRAGMA busy_timeout={patience * 1000:.0f}", ()), ("BEGIN IMMEDIATE", ())]
        self.on_commit: list[Callable[[], object]] = []

    async def run(self, sql: str, *values: object) -> None:
        self._held.append((sql, values))


class Database(Reader):
    """Reads have a connection of their own, so they never see or wait for half a transaction."""

    def __init__(self, path: Path, reader: Connection, writer: Connection) -> None:
        super().__init__(reader)
        self._path = path
        self._writer = writer
        self._writing = asyncio.Lock()
        self.refusal: str | None = None
        """Why the last write failed, if it was for want of the lock, the disk or room on it."""
        self.on_refusal: Callable[[str | None], None] = lambda refusal: None
        """Told why when writes begin to be refused, and None when they are taken again."""

    @classmethod
    async def open(cls, path: Path, *, current: bool = False) -> Self:
        """A backup's clocks wait for their players, unless it is `current`: nothing came after."""
        with reported(f"DATABASE_PATH {path}: ", path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))  # it will hold seeds
            async with AsyncExitStack() as opened:
                await opened.enter_async_context(writer := _connect(path))
                (found,) = await writer.execute_fetchall(FORMAT)
                version = format_of(*found)  # before any write, so a refused file is untouched
                ((journal,),) = await writer.execute_fetchall("PRAGMA journal_mode")
                is_copy = version and journal != "wal"  # only a database in use has that
                for pragma in _PRAGMAS if is_copy else (_WAL, *_PRAGMAS):
                    await writer.execute_fetchall(f"PRAGMA {pragma}")
                await _migrate(writer, path, version)
                if is_copy:  # and it stays one until this is done, in case of a kill
                    script = _SHOW_AGAIN if current else _SHOW_AGAIN + _STOP_CLOCKS
                    await writer.executescript(f"BEGIN IMMEDIATE; {script} COMMIT; PRAGMA {_WAL}")
                await writer.executescript(_TRIAL_WRITE)
                await opened.enter_async_context(reader := _connect(path))
                reader.row_factory = writer.row_factory = sqlite3.Row
                opened.pop_all()
        return cls(path, reader, writer)

    async def close(self) -> None:
        await self._connection.close()
        async with self._writing:
            await self._writer.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        # Every coroutine shares the connection's one transaction, so the lock spans all of it.
        async with self._writing:
            # Those who queued behind a refusal have waited as long as it did.
            tx = Transaction(self._writer, 0 if self.refusal else BUSY_SECONDS)
            with reported():
                try:
                    yield tx
                    await tx.rows("COMMIT")
                except BaseException as error:
                    await self._writer.rollback()
                    if error.__cause__ and disk.is_refusal(error.__cause__):
                        self._note(disk.reason(error.__cause__, self._path))
                    raise
        self._note(None)
        for callback in tx.on_commit:
            callback()

    async def run(self, sql: str, *values: object) -> None:
        """One statement, as a transaction of its own."""
        async with self.transaction() as tx:
            await tx.run(sql, *values)

    async def rewrite(self) -> bool:
        """Write the file afresh and empty its log. False if a reader is in the way.

        SQLite blanks a deleted row, but not the copies left where it once moved that row from.
        """
        writer, empty_log = Reader(self._writer), "PRAGMA wal_checkpoint(TRUNCATE)"
        async with self._writing:
            await writer.rows("PRAGMA busy_timeout=200")  # for our own reads, not for a backup
            if await writer.value(empty_log):
                return False
            await writer.rows("VACUUM")
            return not await writer.value(empty_log)

    def _note(self, refusal: str | None) -> None:
        was, self.refusal = self.refusal, refusal
        if bool(refusal) != bool(was):
            self.on_refusal(refusal)


class Facts:
    """Small things that the bot remembers about itself."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def get(self, name: str) -> str | None:
        value: str | None = await self._db.value("SELECT value FROM facts WHERE name = ?", name)
        return value

    async def set(self, name: str, value: str) -> None:
        await self._db.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


# Messages show what happened after a backup was made, even to matches that it holds as open.
_SHOW_AGAIN = """
    UPDATE matches SET delivered = 0 WHERE status IN ('lobby', 'running');
    UPDATE posts SET shows = '' WHERE match_id IN (SELECT id FROM matches WHERE delivered = 0);
    UPDATE tournaments SET delivered = 0 WHERE stage IN ('sign-up', 'running');
    UPDATE tournament_posts SET shows = ''
    WHERE tournament_id IN (SELECT id FROM tournaments WHERE delivered = 0);
    UPDATE noticeboard_posts SET shows = '';
"""
_STOP_CLOCKS = """
    UPDATE matches SET restored = 1, overdue = 0, held_at = coalesce(held_at, turn_at)
    WHERE status = 'running' AND pace != 'untimed';
    UPDATE tournaments SET restored = 1 WHERE stage IN ('sign-up', 'running');
    UPDATE timers SET due_at = 0 WHERE event = 'tournament';
"""
FORMAT = (
    "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
)
_TRIAL_WRITE = "BEGIN IMMEDIATE; PRAGMA user_version=0; ROLLBACK"  # a read-only file opens fine
_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_WAL = "journal_mode=WAL"


def migrations() -> list[str]:
    scripts = sorted((files("data") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def copy(path: Path, target: Path) -> None:
    """A consistent copy, even while another process writes. It holds seeds, so it is private."""
    with reported(f"Cannot back up {path} to {target}: ", target, path):
        await asyncio.to_thread(_copy, path, target)


def _copy(path: Path, target: Path) -> None:
    if not path.is_file():
        raise StoreError("there is no such database; check DATABASE_PATH")
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    target.touch(mode=0o600, exist_ok=False)
    try:
        with closing(sqlite3.connect(path, BUSY_SECONDS)) as source:
            source.execute("VACUUM INTO ?", (str(target),))
    except BaseException:
        target.unlink()
        raise


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def damage_in(path: Path) -> str | None:
    """The first fault that SQLite's own checks find. It blocks, and leaves the file untouched."""
    with reported("", path), read_only(path) as connection:
        try:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                return str(verdict).splitlines()[-1]
            orphan = connection.execute("PRAGMA foreign_key_check").fetchone()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if disk.is_refusal(error):
                raise
            return str(error)
    return f"rows in {orphan[0]} refer to one that is missing" if orphan else None


def format_of(version: int, owner: int, tables: int) -> int:
    """From the row that `FORMAT` gives. Refuses a file that this release cannot read."""
    if tables and owner != APPLICATION_ID:
        raise StoreError("it is another program's database; choose another file")
    if version > len(migrations()):
        raise StoreError(
            f"it is from a newer release (format {version}; this one reads up to "
            f"{len(migrations())}); upgrade jaipur-bot or restore an older backup"
        )
    return version


def _connect(path: Path) -> Connection:
    return connect(path, timeout=BUSY_SECONDS, isolation_level=None, factory=_Batching)


async def _migrate(connection: Connection, path: Path, version: int) -> None:
    pending = migrations()[version:]
    if pending and version:
        backup = path.with_name(f"{path.name}.v{version}.bak")
        backup.unlink(missing_ok=True)
        copies.let_expire(backup)
        await copy(path, backup)
        log.info("Upgrading the database from format %s, of which %s is a copy", version, backup)
    for number, script in enumerate(pending, version + 1):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA user_version={number};"
            f" PRAGMA application_id={APPLICATION_ID}; COMMIT;"
        )


@contextmanager
def reported(context: str = "", *paths: Path) -> Iterator[None]:
    """Turn a failure to use these files into a `StoreError` that gives its cause."""
    try:
        yield
    except (OSError, sqlite3.Error, StoreError) as error:
        cause = (isinstance(error, StoreError) and error.__cause__) or error
        code = getattr(cause, "sqlite_errorcode", None)
        kind = Outdated if code == sqlite3.SQLITE_CONSTRAINT_TRIGGER else StoreError
        raise kind(context + disk.reason(cause, *paths)) from cause
