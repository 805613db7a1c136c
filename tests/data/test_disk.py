import errno
import os
import sqlite3
from contextlib import closing

import pytest

from data import disk
from data.database import StoreError, reported
from tests.marks import posix_only


def test_a_full_disk_is_called_that_with_the_folder_being_written(tmp_path):
    target = tmp_path / "copy.db"
    said = f"the disk is full: make room on the one that holds {tmp_path}"
    assert disk.reason(OSError(errno.ENOSPC, "No space"), target) == said
    db = sqlite3.connect(target)
    with closing(db), pytest.raises(StoreError) as refusal, reported("", target), reported():
        db.executescript("PRAGMA max_page_count=1; CREATE TABLE t (x)")
    assert str(refusal.value) == said


async def test_a_write_that_finds_no_room_is_remembered_for_health(host):
    with pytest.raises(StoreError):
        async with host.db.transaction() as tx:
            await tx.run("PRAGMA max_page_count=1")
            await tx.run("INSERT INTO facts VALUES ('large', zeroblob(999999))")
    assert host.db.refusal.startswith("the disk is full")


@posix_only
def test_a_file_of_another_users_names_both_users(tmp_path, monkeypatch):
    (path := tmp_path / "jaipur.db").touch()
    monkeypatch.setattr(os, "geteuid", lambda: 1234567)
    monkeypatch.setattr(os, "access", lambda *_, **__: False)  # permissions don't bind root
    said = disk.reason(PermissionError(errno.EACCES, "Permission denied"), path)
    assert said.startswith(f"{path} belongs to {path.owner()}, and this is running as user 1234567")
