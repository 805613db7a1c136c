# ruff: noqa: ASYNC240 (a test has nothing else to keep waiting)
import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot import GAMES, create_bot
from cli.lock import sole_use
from cli.main import run
from host import Preferences, Uncounted
from host.restoring import idle_host
from tests.hosting import Hosting
from tests.marks import posix_only
from tests.released import RELEASES, Release

DATABASE, BACKUP = Path("data/jaipur.db"), Path("backup.db")
ROOT = Path(__file__).parents[2]


async def command(*arguments):
    return await asyncio.to_thread(run, create_bot, GAMES, list(map(str, arguments)))


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def moves(path=DATABASE):
    return sql(path, "SELECT count(*) FROM moves")[0][0]


def files():
    return {
        path: path.read_bytes()
        for path in Path().rglob("*")
        if path.is_file() and path.suffix != ".lock"
    }


def set_aside():
    (folder,) = DATABASE.parent.glob("jaipur-*-replaced")
    return folder


@pytest.fixture
async def killed(empty_folder):
    """A backup at move 2, and what a kill leaves at move 5: the last moves are in the `-wal`."""
    async with Hosting(DATABASE) as hosting:
        match = await hosting.skip(await hosting.challenge(), lambda m: m.turn == 2)
        await command("backup", BACKUP)
        await hosting.skip(match, lambda m: m.turn == 5)
        shutil.copytree(DATABASE.parent, "killed")
    shutil.rmtree(DATABASE.parent)
    shutil.move("killed", DATABASE.parent)


async def test_it_says_what_goes_back_and_keeps_all_that_it_replaces(killed, capsys):
    before = files()
    assert await command("restore", BACKUP) == 0
    said = capsys.readouterr().out
    assert "Undone: 3 moves in 1 match." in said
    assert "its last move 2027-01-15 12:00 UTC" in said
    assert "unrated" not in said
    for name in ("jaipur.db", "jaipur.db-wal", "jaipur.db-shm"):
        assert (set_aside() / name).read_bytes() == before[DATABASE.with_name(name)]
    assert files()[BACKUP] == before[BACKUP]
    assert os.name == "nt" or DATABASE.stat().st_mode & 0o777 == 0o600
    assert moves() == 2
    assert await command("restore", set_aside() / "jaipur.db") == 0
    assert moves() == 5


async def test_it_is_refused_while_the_bot_runs(killed, capsys):
    with sole_use(DATABASE):
        before = files()
        assert await command("restore", BACKUP) == 2
        assert files() == before
    assert "in use" in capsys.readouterr().err


def overwrite_a_page(path):
    (page,) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'seats_user'")[0]
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


SPOILT = {
    "missing": (Path.unlink, "No such file"),
    "empty": (lambda path: path.write_bytes(b""), "empty"),
    "text": (lambda path: path.write_text("Not a backup. " * 99), "no database"),
    "folder": (lambda path: (path.unlink(), path.mkdir()), "folder"),
    "cut short": (lambda path: os.truncate(path, path.stat().st_size // 2), "corrupt"),
    "bad page": (overwrite_a_page, "damaged"),
    "bad move": (lambda path: sql(path, "UPDATE moves SET move = 'x'"), "cannot be replayed"),
    "no table": (lambda path: sql(path, "DROP TABLE timers"), "no such table"),
    "not ours": (lambda path: sql(path, "PRAGMA application_id = 1"), "another program"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "newer release"),
    "itself": (lambda path: (path.unlink(), path.hardlink_to(DATABASE)), "database itself"),
}


@pytest.mark.parametrize("kind", SPOILT)
async def test_a_bad_backup_is_refused_for_its_cause_and_nothing_changes(killed, capsys, kind):
    spoil, cause = SPOILT[kind]
    spoil(BACKUP)
    before = files()
    assert await command("restore", BACKUP) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("Nothing was changed, because backup.db cannot be restored: ")
    assert cause in line
    assert files() == before


async def test_another_programs_database_is_not_replaced(killed, capsys):
    sql(DATABASE, "PRAGMA application_id = 1")
    assert await command("restore", BACKUP) == 1
    assert "another program's" in capsys.readouterr().err
    assert (moves(), list(DATABASE.parent.glob("*-replaced"))) == (5, [])


LOSSES = {
    "garbage": lambda: DATABASE.write_text("Not a database. " * 999),
    "cut short": lambda: (moves(), os.truncate(DATABASE, 8192)),
    "only its log": DATABASE.unlink,
    "no folder": lambda: shutil.rmtree(DATABASE.parent),
}


@pytest.mark.parametrize("kind", LOSSES)
async def test_it_replaces_a_lost_database_whose_matches_may_all_have_ended(killed, capsys, kind):
    if kind == "garbage":
        moves()  # takes in the `-wal`, which would stand in for the pages
    LOSSES[kind]()
    assert await command("restore", BACKUP) == 0
    said = capsys.readouterr().out
    assert "is unknown" in said
    assert "1 match will go on unrated" in said
    assert (moves(), await command("check")) == (2, 0)


@posix_only
async def test_a_kill_before_any_step_leaves_the_old_database_or_the_new(killed):
    """Each try is a fork that ends itself before one more step that writes or opens a file."""
    script = """if True:
        import itertools, os, shutil, sqlite3, sys
        from pathlib import Path
        from bot import GAMES
        from host import restoring
        database = Path("data/jaipur.db")
        shutil.copytree("data", "before")

        def watch(event, arguments):  # all but the work on the draft, which only takes time
            paths = [str(each) for each in arguments[:2] if "jaipur.db" in str(each)]
            steps = ("open", "os.rename", "os.remove", "sqlite3.connect")
            if event in steps and any("scratch" not in path for path in paths):
                if next(count) == last:
                    os._exit(9)

        for last in itertools.count():
            if os.fork() == 0:
                count = itertools.count()
                sys.addaudithook(watch)
                restoring.restore(Path("backup.db"), database, Path("backups"), GAMES)
                os._exit(0)
            finished = os.wait()[1] == 0
            db = sqlite3.connect(database)
            asked = "SELECT *, (SELECT count(*) FROM moves) FROM pragma_integrity_check"
            print(*db.execute(asked).fetchone(), flush=True)
            db.close()
            if finished or last > 200:
                break
            shutil.rmtree("data")
            shutil.copytree("before", "data")
    """
    found = await asyncio.to_thread(
        subprocess.check_output,
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        text=True,
    )
    *cut_short, whole = found.splitlines()
    assert len(cut_short) > 8
    assert (set(cut_short), whole) == ({"ok 5"}, "ok 2")


@pytest.mark.parametrize("arguments", [[], ["check"], ["backup", "copy.db"]])
async def test_a_backup_copied_over_a_killed_database_is_not_opened(killed, capsys, arguments):
    Path(".env").write_text("DISCORD_TOKEN=x\nDISCORD_API_URL=http://127.0.0.1:0")
    shutil.copy(BACKUP, DATABASE)
    assert await command(*arguments) == 1
    assert "jaipur-bot restore" in capsys.readouterr().err
    assert await command("restore", BACKUP) == 0
    assert moves() == 2


@pytest.mark.parametrize("restores", [1, 2])
async def test_a_match_that_has_ended_since_goes_on_unrated_and_others_count(capsys, restores):
    async with Hosting(DATABASE) as hosting:
        ended = await hosting.skip(
            await hosting.challenge(), lambda m: any(m.position.state.points)
        )
        other = await hosting.challenge(hosting.carol)
        await command("backup", BACKUP)
        await hosting.resign(hosting.alice, ended)
    for _ in range(restores):
        assert await command("restore", BACKUP) == 0
        assert "1 match will go on unrated" in capsys.readouterr().out
    async with hosting:
        assert (await hosting.match(other)).uncounted is None
        assert (await hosting.skip(ended)).uncounted is Uncounted.RESTORED
        assert hosting.sql("SELECT * FROM standings") == []
    assert await command("check") == 0


async def test_undoing_a_restore_gives_back_what_there_was():
    async with Hosting(DATABASE) as hosting:
        await hosting.challenge(hosting.carol)
        await command("backup", BACKUP)
        await hosting.skip(await hosting.challenge(), lambda m: any(m.position.state.points))
    tables = ("seats", "moves", "standings", "credits", "timers")
    queries = [f"SELECT * FROM {table}" for table in tables]
    queries.append("SELECT id, uncounted, turn_at, held_at FROM matches")
    before = [sql(DATABASE, query) for query in queries]
    assert await command("restore", BACKUP) == 0
    assert sql(DATABASE, "SELECT held_at NOT NULL FROM matches") == [(1,)]
    assert await command("restore", set_aside() / "jaipur.db") == 0
    assert [sql(DATABASE, query) for query in queries] == before


async def test_the_wrong_backup_and_then_the_right_one_unrate_only_what_has_ended():
    async with Hosting(DATABASE) as hosting:
        await command("backup", "wrong.db")
        ended, _ = await hosting.challenge(), await hosting.challenge(hosting.carol)
        await command("backup", BACKUP)
        await hosting.resign(hosting.alice, ended)
    assert (await command("restore", "wrong.db"), await command("restore", BACKUP)) == (0, 0)
    assert sql(DATABASE, "SELECT uncounted FROM matches ORDER BY id") == [("restored",), (None,)]


def lose_all_but_the_backups():
    for path in DATABASE.parent.glob("jaipur.db*"):
        path.unlink()


MISHAPS = {
    "none": lambda: None,
    "an older backup first": lambda: run(create_bot, GAMES, ["restore", "older.db"]),
    "the same backup first": lambda: run(create_bot, GAMES, ["restore", str(BACKUP)]),
    "a corrupt page": lambda: overwrite_a_page(DATABASE),
    "the database is lost": DATABASE.unlink,
    "its list is lost too": lose_all_but_the_backups,
}


@pytest.mark.parametrize("mishap", MISHAPS)
async def test_someone_who_has_deleted_their_data_since_does_not_come_back(capsys, mishap):
    async with Hosting(DATABASE) as hosting:
        await command("backup", "older.db")
        await hosting.win(hosting.alice, hosting.bob)
        await hosting.host.players.prefer(hosting.carol.id, Preferences(dms=False))
        await command("backup", BACKUP)
        for person in (hosting.alice, hosting.carol):
            await hosting.host.privacy.erase(person.id)
    await asyncio.to_thread(MISHAPS[mishap])
    capsys.readouterr()
    assert await command("restore", BACKUP) == 0
    assert "2 players, deleted since, is deleted again" in capsys.readouterr().out
    assert sql(DATABASE, "SELECT id FROM players") == [(hosting.bob.id,)]
    assert b"Alice" not in DATABASE.read_bytes()
    assert await command("check") == 0


async def test_an_entrant_is_taken_out_again_and_the_tournament_still_waits():
    DATABASE.parent.mkdir()
    Release("1.2").restore(DATABASE)
    await command("backup", BACKUP)
    entered = "SELECT user_id FROM entrants JOIN tournaments ON id = tournament_id"
    entered += " WHERE stage IN ('sign-up', 'running') AND user_id > 0"
    async with idle_host(DATABASE, GAMES) as host:
        for (user_id,) in sql(DATABASE, f"{entered} GROUP BY id"):
            await host.privacy.erase(user_id)
    staying = sql(DATABASE, entered)
    assert len(sql(BACKUP, entered)) > len(staying)
    assert await command("restore", BACKUP) == 0
    assert sql(DATABASE, entered) == staying
    waiting = "SELECT DISTINCT restored FROM tournaments WHERE stage IN ('sign-up', 'running')"
    assert sql(DATABASE, waiting) == [(1,)]


async def test_a_deletion_that_a_kill_cut_short_at_once_holds_after_a_restore():
    async with Hosting(DATABASE) as hosting:
        await hosting.host.players.prefer(hosting.alice.id, Preferences(dms=False))
        await command("backup", BACKUP)
        hosting.tasks.closing = True
        await hosting.host.privacy.begin(hosting.alice.id)
    for _ in range(2):
        assert await command("restore", BACKUP) == 0
        assert sql(DATABASE, "SELECT id FROM players") == []


@pytest.mark.parametrize("clock_error", [0, -3600])
async def test_someone_who_came_back_keeps_their_new_data(clock_error):
    async with Hosting(DATABASE) as hosting:
        await hosting.win(hosting.alice, hosting.bob)
        await hosting.host.privacy.erase(hosting.bob.id)
        await command("backup", "before.db")
        hosting.calendar_error = clock_error
        await hosting.host.privacy.erase(hosting.alice.id)
        await hosting.challenge(other=hosting.carol)
        await command("backup", "after.db")
    for backup, names in (("before.db", []), ("after.db", [("Alice",), ("Carol",)])):
        assert await command("restore", backup) == 0
        assert sql(DATABASE, "SELECT name FROM members ORDER BY 1") == names


async def test_another_bots_deletions_are_not_ours():
    async with Hosting(DATABASE) as ours, Hosting(Path("data/other.db")) as theirs:
        await ours.challenge()
        await command("backup", BACKUP)
        await theirs.host.privacy.erase(ours.alice.id)
    assert await command("restore", BACKUP) == 0
    assert len(sql(DATABASE, "SELECT id FROM players")) == 2


async def test_a_backup_that_is_copied_into_place_brings_nobody_back_either():
    async with Hosting(DATABASE) as hosting:
        await hosting.challenge()
        await command("backup", BACKUP)
        await hosting.host.privacy.erase(hosting.alice.id)
    shutil.copy(BACKUP, DATABASE)
    async with hosting:
        assert hosting.sql("SELECT id FROM players") == [(hosting.bob.id,)]


@pytest.mark.parametrize("started", [False, True])
async def test_someone_who_went_before_there_was_a_list_stays_deleted(started):
    DATABASE.parent.mkdir()
    Release("1.2").restore(DATABASE)
    sql(Release("1.2").restore(BACKUP), "UPDATE seats SET user_id = 77 WHERE user_id < 0")
    assert sql(BACKUP, hers := "SELECT 1 FROM seats WHERE user_id = 77")
    if started:
        async with Hosting(DATABASE):
            pass
        DATABASE.unlink()
    assert await command("restore", BACKUP) == 0
    assert sql(DATABASE, hers) == []


async def test_the_note_that_an_earlier_releases_restore_left_is_acted_on():
    DATABASE.parent.mkdir()
    ((id_, name, user_id),) = sql(
        Release("1.2").restore(DATABASE),
        "SELECT id, name, user_id FROM matches JOIN credits ON id = match_id"
        " WHERE status = 'running' LIMIT 1",
    )
    ((*place, gone),) = sql(
        DATABASE, f"SELECT match_id, seat, user_id FROM seats WHERE user_id > {user_id} LIMIT 1"
    )
    note = json.dumps({"moves": moves(), "exposed": [name], "erased": [place]})
    sql(DATABASE, f"INSERT INTO facts VALUES ('restored', '{note}')")
    async with idle_host(DATABASE, GAMES) as host:
        assert await host.privacy.finish_erasures() == 1
    assert await command("check") == 0
    assert sql(DATABASE, f"SELECT uncounted FROM matches WHERE id = {id_}") == [("restored",)]
    assert sql(DATABASE, f"SELECT 1 FROM players WHERE id = {gone}") == []


async def test_a_restore_clears_the_copy_that_a_killed_one_left(killed):
    (left := Path(f"{DATABASE}.scratch-killed")).mkdir()
    shutil.copy(BACKUP, left)
    assert await command("restore", BACKUP) == 0
    assert list(DATABASE.parent.glob("*scratch*")) == []


async def test_a_rebuild_finishes_an_erasure_that_a_stop_cut_short(capsys):
    async with Hosting(DATABASE) as hosting:
        first, *_ = [await hosting.win(hosting.alice, hosting.bob) for _ in range(3)]
        await hosting.challenge()
    ratings = "SELECT finish, rating FROM results ORDER BY 1, 2"
    before = sql(DATABASE, ratings)
    sql(DATABASE, f"INSERT INTO erasures VALUES ({hosting.alice.id}, -7, 1)")
    for table in ("seats", "results", "credits"):
        hers = f"match_id = {first.id} AND user_id = {hosting.alice.id}"
        sql(DATABASE, f"UPDATE {table} SET user_id = -7 WHERE {hers}")
    assert await command("check") == 1
    assert "deletion of data is under way but there is no timer" in capsys.readouterr().err
    assert await command("check", "--rebuild") == 0
    assert "Finished deleting" in capsys.readouterr().out
    assert sql(DATABASE, ratings) == before
    assert sql(DATABASE, "SELECT DISTINCT user_id, open FROM seats") == [(-7, 0), (102, 0)]


@pytest.mark.parametrize("release", RELEASES)
async def test_an_earlier_releases_backup_is_restored(killed, release):
    old, version = Release(release).restore(Path("old.db")), sql(DATABASE, "PRAGMA user_version")
    assert await command("restore", old) == 0
    assert (sql(DATABASE, "PRAGMA user_version"), moves()) == (version, moves(old))
    assert sql(DATABASE, "SELECT 1 FROM matches WHERE uncounted = 'restored'")
    assert await command("check") == 0


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root gives files away")
async def test_what_root_restores_belongs_to_the_bots_user(killed):
    os.chown(DATABASE.parent, 10001, 10001)
    assert await command("restore", BACKUP) == 0
    made = [DATABASE, *DATABASE.parent.glob("*.lock"), set_aside(), *set_aside().iterdir()]
    assert {path.stat().st_uid for path in made} == {10001}


async def test_restore_refuses_if_the_only_list_of_deletions_is_damaged():
    async with Hosting(DATABASE) as hosting:
        await hosting.host.players.prefer(hosting.alice.id, Preferences(dms=False))
        await command("backup", BACKUP)
        await hosting.host.privacy.erase(hosting.alice.id)
    lose_all_but_the_backups()
    (copy,) = Path("data/backups").glob("*.deletions")
    os.truncate(copy, 40)
    assert await command("restore", BACKUP) == 1
    assert not DATABASE.exists()
