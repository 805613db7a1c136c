# ruff: noqa: ASYNC240 (a test has nothing else to keep waiting)
import asyncio
import os
import re
import shutil
import time
from pathlib import Path

import pytest

from bot import GAMES, create_bot
from cli.main import run
from cli.settings import SettingError, load_settings
from cli.upkeep import prepare_to_start
from data import copies
from host.admin import backups
from host.match.clock import DAY
from tests.hosting import START, Hosting
from tests.released import Release

FOLDER, DATABASE = Path("backups"), Path("data/jaipur.db")
OTHER = Path("other/jaipur.db")


def daily(hosting, kept=3):
    return backups.Daily(hosting.path, FOLDER, kept, hosting.host.facts, hosting.host.deletions)


async def back_up(hosting, *days, kept=3):
    """On these days of January 2027."""
    for day in days:
        await daily(hosting, kept).keep_up(START + (day - 15) * DAY)


def days():
    return sorted(map(int, re.findall(r"2027-01-(\d\d)", str(list(FOLDER.iterdir())))))


def start(database=DATABASE):
    prepare_to_start(load_settings(database_path=str(database), backup_dir=str(FOLDER)))


async def test_each_day_gets_one_backup_and_the_newest_are_kept(hosting, caplog):
    caplog.set_level("INFO", "host")
    await back_up(hosting, 1, 1, 2, 5, 5, 6)
    assert (days(), caplog.text.count("Backed up")) == ([2, 5, 6], 4)


async def test_no_file_is_pruned_but_a_daily_backup(hosting):
    await backups.make(hosting.path, FOLDER / "jaipur-2027-01-01-000000.db")
    (FOLDER / "jaipur-daily-2027-01-02.db").write_text("Somebody else's.")
    await back_up(hosting, 3, 4, kept=1)
    assert days() == [1, 2, 4]


async def test_half_a_backup_left_by_a_kill_does_not_count(hosting):
    await back_up(hosting, 1, 2)
    for path in list(FOLDER.iterdir()):
        path.rename(f"{path}.partial")
    await back_up(hosting, 2)
    assert [path.suffix for path in FOLDER.iterdir()] == [".db"]


async def test_backups_dated_by_a_wrong_clock_push_out_no_other(hosting):
    await back_up(hosting, 30, 31, 1, 2, 3)
    assert days() == [1, 2, 3]


async def test_damaged_copy_never_replaces_a_good_one(hosting, caplog):
    await back_up(hosting, 1, kept=1)
    hosting.sql("INSERT INTO reviews VALUES (404, '')")
    await back_up(hosting, 2, kept=1)
    assert "failed SQLite's checks" in caplog.text
    assert days() == [1]


@pytest.mark.parametrize("copied", [False, True])
async def test_two_bots_that_share_a_folder_each_keep_their_own(copied):
    async with Hosting(DATABASE) as one:
        await back_up(one, 1, 2)
    if copied:
        shutil.copytree("data", "other")
    start(other := Path("other/jaipur.db"))
    async with Hosting(other) as two:
        await back_up(two, 2, 3, 4, kept=2)
    assert days() == [1, 2, 3, 4]


async def test_a_database_that_has_moved_still_prunes_its_backups():
    async with Hosting(DATABASE) as hosting:
        await back_up(hosting, 1, 2)
    shutil.move("data", "moved")
    async with Hosting(Path("moved/jaipur.db")) as hosting:
        await back_up(hosting, 3, kept=2)
    assert days() == [2, 3]


async def test_of_an_earlier_releases_backups_only_its_own_are_pruned():
    FOLDER.mkdir()
    Release("1.2").restore(ours := Path("jaipur.db"))
    await backups.make(ours, FOLDER / "jaipur-daily-2027-01-01.db")
    await backups.make(
        Release("1.1").restore(Path("other.db")), FOLDER / "jaipur-daily-2027-01-02.db"
    )
    with pytest.raises(SettingError, match="backups of one"):
        start()
    async with Hosting(ours) as hosting:
        await back_up(hosting, 3, kept=1)
    assert days() == [2, 3]


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
async def test_with_backups_and_no_database_the_bot_does_not_start(lose, capsys):
    async with Hosting(DATABASE) as hosting:
        await back_up(hosting, 1, 2)
    older, newest = sorted(FOLDER.absolute().iterdir())
    os.utime(older, (0, 0))
    lose(DATABASE)
    Path(".env").write_text(
        "DISCORD_TOKEN=x\nDISCORD_API_URL=http://127.0.0.1:0\nBACKUP_DIR=backups"
    )
    assert await asyncio.to_thread(run, create_bot, GAMES, []) == 2
    said = capsys.readouterr().err
    assert f'jaipur-bot restore "{newest}"' in said
    assert f"afresh on purpose, first move its backups out of {FOLDER.absolute()}" in said
    FOLDER.rename("kept")
    start()
    Path("kept").rename(FOLDER)
    async with Hosting(DATABASE) as afresh:
        await back_up(afresh, 3, 4, kept=1)
    assert days() == [1, 2, 4]


async def test_a_day_of_failures_is_trouble_despite_a_restart_and_until_one_works(hosting):
    FOLDER.write_text("in the way")
    await (it := daily(hosting)).keep_up(START)
    await it.keep_up(START + DAY)
    assert it.trouble is None
    await (it := daily(hosting)).keep_up(later := START + DAY + 1)
    assert "more than a day. Cannot back up" in it.trouble
    FOLDER.unlink()
    await it.keep_up(later)
    assert it.trouble is None
    FOLDER.rename("moved")
    FOLDER.write_text("in the way")
    await (it := daily(hosting)).keep_up(later)
    assert it.trouble is None


async def test_the_copies_made_at_an_upgrade_and_a_restore_last_thirty_days():
    DATABASE.parent.mkdir()
    earlier = [Path("data/jaipur.db.v1.bak"), Path("data/jaipur-2026-01-01-000000-replaced")]
    for path in earlier:
        path.touch()
    async with Hosting(Release("1.2").restore(DATABASE)):
        pass
    await asyncio.to_thread(run, create_bot, GAMES, ["restore", "data/jaipur.db.v11.bak"])

    def left_after(days):
        backups.expire(DATABASE, time.time() + days * DAY)
        return {path for path in DATABASE.parent.iterdir() if re.search("bak|replaced", path.name)}

    assert {path.suffix for path in left_after(29) - set(earlier)} == {".bak", "", ".expires"}
    assert left_after(31) == set(earlier)


def test_a_start_clears_what_a_kill_left_but_not_what_a_check_is_using(database):
    with copies.scratch(database) as in_use:
        (left := Path(f"{database}.scratch-killed")).mkdir()
        shutil.copy(database, left)
        start()
        assert (left.exists(), in_use.exists()) == (False, True)


async def test_two_lost_databases_are_each_offered_their_own_backup():
    async with Hosting(DATABASE) as ours, Hosting(OTHER) as theirs:
        await back_up(ours, 1)
        (own,) = FOLDER.iterdir()
        await back_up(theirs, 2)
    for folder in ("data", "other"):  # they were on one disk
        shutil.rmtree(folder)
    with pytest.raises(SettingError, match=own.name):
        start()


async def test_a_bot_that_began_as_a_copy_does_not_prune_the_backups_of_a_lost_original():
    async with Hosting(DATABASE) as ours:
        await back_up(ours, 1)
    shutil.copytree("data", "other")
    async with Hosting(DATABASE) as ours, Hosting(OTHER) as theirs:
        for day in range(2, 9):
            await back_up(ours, day)
            await back_up(theirs, day)
    DATABASE.unlink()
    async with Hosting(OTHER) as theirs:
        await back_up(theirs, 9)
        assert days() == [6, 7, 7, 8, 8, 9]
        await back_up(theirs, 10, 11)
    with pytest.raises(SettingError, match="backups of one"):
        start()


async def test_a_deletion_on_a_bot_that_began_as_a_copy_is_not_ours():
    async with Hosting(DATABASE) as ours:
        await ours.challenge()
        await back_up(ours, 1)
    shutil.copy(DATABASE, twin := Path("data/other.db"))
    async with Hosting(twin) as theirs:
        await back_up(theirs, 1)
        await theirs.host.privacy.erase(ours.alice.id)
    async with ours:
        assert (await ours.match()).running
