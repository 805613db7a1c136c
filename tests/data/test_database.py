import asyncio
import os
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from data import database, players
from data.database import Database, StoreError

NAMES = "SELECT name FROM facts WHERE name != 'id'"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "new" / "folder" / "jaipur.db"
    await (await Database.open(path)).close()
    return path


@pytest.fixture
async def db(path):
    db = await Database.open(path)
    yield db
    await db.close()


def test_released_migrations_are_never_edited():
    digests = [sha256(script.encode()).hexdigest()[:16] for script in database.migrations()]
    assert digests[:11] == [
        "de0fe1a897bc0e44",
        "dbfe5c7239326091",
        "9b7feb10ccc9be9d",
        "cad2493c92c3550f",
        "52d5b252fd9d2936",
        "776a2b34645a1cbc",
        "662fd2f4c5da9bb2",
        "69725421bd3ed5a3",
        "ac6b7ef83356bbcb",
        "9abc0e017d8bddf4",
        "704efdb2078df9b2",
    ]


async def test_commits_are_durable_and_keys_are_enforced(db):
    async with db.transaction() as tx:
        settings = [await tx.value(f"PRAGMA {p}") for p in ("journal_mode", "synchronous")]
    assert settings == ["wal", 2]
    with pytest.raises(StoreError, match="FOREIGN KEY"):
        await db.run("INSERT INTO moves VALUES (1, 0, 0, 'camels', 'player', 0)")


async def test_a_database_from_a_newer_release_is_refused_untouched(path):
    sql(path, "PRAGMA journal_mode = DELETE")
    sql(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="newer release"):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_other_files_are_refused_naming_the_setting(tmp_path):
    sql(tmp_path / "other.db", "CREATE TABLE theirs (x)")
    (tmp_path / "text.db").write_text("not a database " * 20)
    for name in ("other.db", "text.db", "text.db/under-a-file.db"):
        with pytest.raises(StoreError, match="DATABASE_PATH"):
            await Database.open(tmp_path / name)


async def test_confirm_moves_survives_the_loss_of_its_column(tmp_path, monkeypatch):
    path, earlier = tmp_path / "jaipur.db", database.migrations()[:5]
    with monkeypatch.context() as patch:
        patch.setattr(database, "migrations", lambda: earlier)
        await (await Database.open(path)).close()
    sql(path, "INSERT INTO players (id, confirm) VALUES (1, 1), (2, 0)")
    db = await Database.open(path)
    chosen = [await players.preferences(db, user_id) for user_id in (1, 2)]
    await db.close()
    assert [each.is_on("confirm") for each in chosen] == [True, False]


async def test_a_migration_is_backed_up_first_and_is_all_or_nothing(path, monkeypatch):
    sql(path, "INSERT INTO facts VALUES ('kept', 'yes')")
    released = database.migrations()
    monkeypatch.setattr(database, "migrations", lambda: [*released, "DROP TABLE facts; oops"])
    with pytest.raises(StoreError):
        await Database.open(path)
    assert sql(path, "SELECT value FROM facts WHERE name = 'kept'") == [("yes",)]
    monkeypatch.setattr(database, "migrations", lambda: [*released, "DELETE FROM facts"])
    await (await Database.open(path)).close()
    assert sql(path, "PRAGMA user_version") == [(len(released) + 1,)]
    backup = path.with_name(f"jaipur.db.v{len(released)}.bak")
    assert sql(backup, "SELECT value FROM facts WHERE name = 'kept'") == [("yes",)]


async def test_a_cancelled_transaction_leaves_nothing_and_blocks_nobody(db):
    written = asyncio.Event()

    async def half():
        async with db.transaction() as tx:
            await tx.rows("INSERT INTO facts VALUES ('half', '')")
            assert await tx.column(NAMES) == ["half"]
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(half())
    await written.wait()
    assert await db.column(NAMES) == []
    task.cancel()
    await db.run("INSERT INTO facts VALUES ('whole', '')")
    assert await db.column(NAMES) == ["whole"]


async def test_a_failed_write_undoes_the_ones_before_it_and_stops_the_ones_after(db):
    with pytest.raises(StoreError, match="UNIQUE"):
        async with db.transaction() as tx:
            for name in ("a", "a", "b"):
                await tx.run("INSERT INTO facts VALUES (?, '')", name)
    assert await db.column(NAMES) == []


async def test_a_backup_holds_what_is_committed_while_a_write_is_open(db, path, tmp_path):
    await db.run("INSERT INTO facts VALUES ('committed', '')")
    async with db.transaction() as tx:
        await tx.rows("INSERT INTO facts VALUES ('open', '')")
        assert await tx.column(NAMES) == ["committed", "open"]
        await database.copy(path, tmp_path / "copy.db")
    assert sql(tmp_path / "copy.db", NAMES) == [("committed",)]
    await (await Database.open(tmp_path / "copy.db")).close()
    with pytest.raises(StoreError, match="exists"):
        await database.copy(path, tmp_path / "copy.db")


async def test_a_new_database_is_private(path):
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


async def test_a_read_only_database_is_refused_at_the_start(path, monkeypatch):
    # Permissions don't bind root, so ask SQLite for what it falls back to without them.
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda file, **more: connect(f"file:{file}?mode=ro", uri=True, **more)
    )
    with pytest.raises(StoreError, match=r"DATABASE_PATH.*readonly"):
        await Database.open(path)


async def test_writes_that_queue_on_a_locked_database_wait_once_between_them(db, path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    waits, transaction = [], database.Transaction
    monkeypatch.setattr(
        database,
        "Transaction",
        lambda writer, wait: waits.append(wait) or transaction(writer, wait),
    )
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        writes = (db.run("INSERT INTO facts VALUES (?, '')", n) for n in range(10))
        errors = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(error) for error in errors] == [StoreError] * 10
    assert waits == [0.05] + [0] * 9
