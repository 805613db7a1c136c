"""Files: putting one in place, and why one cannot be used, in words that tell the operator."""

import errno
import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

LEAST_ROOM = 256 * 1024
"""With fewer bytes free than this, a disk is as good as full."""


def flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def put_in_place(draft: Path, target: Path) -> None:
    flush(draft)
    draft.replace(target)


def hand_over(database: Path, *paths: Path) -> None:
    """What root makes must belong to the bot's user, who owns the database or else its folder."""
    owners = [each.stat() for each in (database, database.parent) if each.exists()]
    if (owner := next((each for each in owners if each.st_uid), None)) and os.geteuid() == 0:
        for path in filter(Path.exists, paths):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def reason(error: BaseException, *paths: Path) -> str:
    """The cause of a failure to use these files. Any that is being written comes first."""
    code = _code(error)
    number = getattr(error, "errno", None)
    words = getattr(error, "strerror", None) or str(error)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return f"it is corrupt, or is no database ({words})"
    full = code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT)
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and paths:
        full = shutil.disk_usage(_nearest(paths[0])).free < LEAST_ROOM
    if full and paths:
        return f"the disk is full: make room on the one that holds {paths[0].absolute().parent}"
    if full:
        return "the disk is full"
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or number == errno.EACCES:
        return next(filter(None, map(_owner_in_the_way, paths)), words)
    return words


def is_refusal(error: BaseException) -> bool:
    """Whether SQLite failed for want of a lock, a disk or room, and not for what it was asked."""
    return isinstance(error, sqlite3.OperationalError) and _code(error) != sqlite3.SQLITE_ERROR


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # without its extension


def _owner_in_the_way(path: Path) -> str | None:
    """Names the owner of the file, of SQLite's files beside it or of its folder, if in the way."""
    for each in (*(Path(f"{path}{end}") for end in ("", "-wal", "-shm")), _nearest(path.parent)):
        # Windows has no owners, and a container's user may have no name.
        with suppress(OSError, AttributeError):
            owner, user = each.stat().st_uid, os.geteuid()
            if owner != user and not os.access(each, os.R_OK | os.W_OK, effective_ids=True):
                return (
                    f"{each} belongs to {_user(owner)}, and this is running as {_user(user)}. "
                    "The bot's files must belong to its user, who must run its commands too."
                )
    return None


def _user(uid: int) -> str:
    import pwd  # POSIX only

    with suppress(KeyError):
        return pwd.getpwuid(uid).pw_name
    return f"user {uid}"


def _nearest(path: Path) -> Path:
    """The path, or the closest folder above it that can be seen."""
    return next(filter(os.path.exists, (path, *path.absolute().parents)))
