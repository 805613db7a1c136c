"""The SQLite file: opening it, migrating it, and whole transactions."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

import aiosqlite

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"JAIP")
BUSY_SECONDS = 2.0

_Statement = tuple[str, Sequence[object]]


class StoreError(Exception):
    """The database could not do what was asked. The message is one line, for the operator."""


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
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._held: list[_Statement] = []

    async def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        batch, self._held = _Batch([*self._held, (sql, values)]), []
        with _reported():
            return list(await self._connection.execute_fetchall(sql, batch))

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.rows(sql, *values)]

    async def value(self, sql: str, *values: object) -> Any:
        return next(iter(await self.column(sql, *values)), None)


class Transaction(Reader):
    """Writes go to SQLite with the next read or the commit, which is where their errors arise.

    Each trip to the connection's thread waits for the event loop while every other writer waits
    for the lock, so on a busy loop it is trips, not statements, that limit moves a second.
    """

    def __init__(self, connection: aiosqlite.Connection, patience: float) -> None:
        super().__init__(connection)
        self._held = [(f"PRAGMA busy_timeout={patience * 1000:.0f}", ()), ("BEGIN IMMEDIATE", ())]
        self.on_commit: list[Callable[[], object]] = []

    async def run(self, sql: str, *values: object) -> None:
        self._held.append((sql, values))

    async def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._held += [(sql, values) for values in rows]


class Database(Reader):
    """Reads have a connection of their own, so they never see or wait for half a transaction."""

    def __init__(self, reader: aiosqlite.Connection, writer: aiosqlite.Connection) -> None:
        super().__init__(reader)
        self._writer = writer
        self._writing = asyncio.Lock()
        self.refusing = False
        """The last write failed for want of the lock, the disk or room on it."""
        self.on_refusing: Callable[[bool], None] = lambda refusing: None

    @classmethod
    async def open(cls, path: Path) -> Self:
        with _reported(f"DATABASE_PATH {path}: "):
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))  # it will hold seeds
            async with AsyncExitStack() as opened:
                await opened.enter_async_context(writer := _connect(path))
                version = await _version(writer)
                if version and await _is_copy(writer):
                    await writer.executescript(_SHOW_AGAIN)
                for pragma in _PRAGMAS:
                    await writer.execute_fetchall(f"PRAGMA {pragma}")
                await _migrate(writer, path, version)
                await writer.executescript(_TRIAL_WRITE)
                await opened.enter_async_context(reader := _connect(path))
                reader.row_factory = writer.row_factory = sqlite3.Row
                opened.pop_all()
        return cls(reader, writer)

    async def close(self) -> None:
        await self._connection.close()
        async with self._writing:
            await self._writer.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        # Every coroutine shares the connection's one transaction, so the lock spans all of it.
        async with self._writing:
            # Those who queued behind a refusal have waited as long as it did.
            tx = Transaction(self._writer, 0 if self.refusing else BUSY_SECONDS)
            with _reported():
                try:
                    yield tx
                    await tx.rows("COMMIT")
                except BaseException as error:
                    await self._writer.rollback()
                    if isinstance(error.__cause__, sqlite3.OperationalError):
                        self._note(refusing=True)
                    raise
        self._note(refusing=False)
        for callback in tx.on_commit:
            callback()

    async def run(self, sql: str, *values: object) -> None:
        """One statement, as a transaction of its own."""
        async with self.transaction() as tx:
            await tx.run(sql, *values)

    async def scrub(self) -> bool:
        """Overwrite what was deleted, in the file and its log. False if a reader is in the way."""
        async with self._writing:
            return not await Reader(self._writer).value("PRAGMA wal_checkpoint(TRUNCATE)")

    async def damage(self) -> list[str]:
        """What SQLite's own checks find wrong with the file."""
        found = [line for line in await self.column("PRAGMA integrity_check") if line != "ok"]
        orphans = set(await self.column("PRAGMA foreign_key_check"))
        return found + [f"rows in {table} belong to no match" for table in sorted(orphans)]

    def _note(self, *, refusing: bool) -> None:
        if refusing != self.refusing:
            self.refusing = refusing
            self.on_refusing(refusing)


# Messages show what happened after a backup was made, even to matches that it holds as open.
_SHOW_AGAIN = """
    BEGIN IMMEDIATE;
    UPDATE matches SET delivered = 0 WHERE status IN ('lobby', 'running');
    UPDATE posts SET shows = '' WHERE match_id IN (SELECT id FROM matches WHERE delivered = 0);
    COMMIT;
"""
_TRIAL_WRITE = "BEGIN IMMEDIATE; PRAGMA user_version=0; ROLLBACK"  # a read-only file opens fine
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


def migrations() -> list[str]:
    scripts = sorted((files("data") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def copy(path: Path, target: Path) -> None:
    """A consistent copy, even while another process writes. It holds seeds, so it is private."""
    with _reported(f"Cannot back up {path} to {target}: "):
        if not await asyncio.to_thread(path.is_file):
            raise StoreError("there is no such database; check DATABASE_PATH")
        await asyncio.to_thread(target.parent.mkdir, parents=True, exist_ok=True)
        await asyncio.to_thread(target.touch, mode=0o600, exist_ok=False)
        try:
            async with _connect(path) as source:
                await source.execute_fetchall("VACUUM INTO ?", (str(target),))
        except BaseException:
            await asyncio.to_thread(target.unlink)
            raise


def is_sound(path: Path) -> bool:
    """Whether a copy passes SQLite's own checks. It blocks, and leaves the file untouched."""
    address = f"{path.absolute().as_uri()}?mode=ro"
    with _reported(), closing(sqlite3.connect(address, uri=True)) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        return verdict == "ok" and not connection.execute("PRAGMA foreign_key_check").fetchone()


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None, factory=_Batching)


async def _is_copy(connection: aiosqlite.Connection) -> bool:
    """A database in use has a write-ahead log, and a backup has none."""
    ((mode,),) = await connection.execute_fetchall("PRAGMA journal_mode")
    return bool(mode != "wal")


async def _version(connection: aiosqlite.Connection) -> int:
    """The file's format version. It only reads, so a file that is refused stays untouched."""
    ((version, owner, tables),) = await connection.execute_fetchall(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    )
    if tables and owner != APPLICATION_ID:
        raise StoreError("this is another program's database; choose another file")
    if version > len(migrations()):
        raise StoreError(
            f"it is from a newer release (format {version}; this one reads up to "
            f"{len(migrations())}); upgrade jaipur-bot or restore a backup"
        )
    return int(version)


async def _migrate(connection: aiosqlite.Connection, path: Path, version: int) -> None:
    pending = migrations()[version:]
    if pending and version:
        backup = path.with_name(f"{path.name}.v{version}.bak")
        backup.unlink(missing_ok=True)
        await copy(path, backup)
        log.info("Upgrading the database from format %s, of which %s is a copy", version, backup)
    for number, script in enumerate(pending, version + 1):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA user_version={number};"
            f" PRAGMA application_id={APPLICATION_ID}; COMMIT;"
        )


@contextmanager
def _reported(context: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{context}{error.strerror}") from error
    except (sqlite3.Error, StoreError) as error:
        raise StoreError(f"{context}{error}") from error
