"""One process to a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from cli.settings import SettingError

# `in_use` holds a free lock for an instant, which must not pass for a running bot.
_PATIENCE_SECONDS = 0.1


def heartbeat_file(database: Path) -> Path:
    """Where the lock's holder notes that it is well."""
    return _beside(database, "health")


def in_use(database: Path) -> bool:
    """It makes no file, so asking about the wrong folder leaves nothing there."""
    if not _beside(database, "lock").exists():
        return False
    try:
        with _lock(database):
            return False
    except Timeout:
        return True


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold the database's lock file. The system frees it however the process ends."""
    real = database.resolve()
    if real.is_dir():
        raise SettingError(f"DATABASE_PATH {database} is a folder. Name a file inside it.")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        held = _lock(database).acquire()
        heartbeat_file(database).unlink(missing_ok=True)  # left by a holder that was killed
    except Timeout:
        raise SettingError(
            f"DATABASE_PATH {database} is in use by another jaipur-bot process. Stop that first."
        ) from None
    except OSError as error:
        from host.admin.upkeep import reason  # too slow an import for `health`

        why = reason(error, _beside(database, "lock"))
        raise SettingError(f"DATABASE_PATH {database} cannot be written: {why}") from None
    with held:
        yield


def _lock(database: Path) -> BaseFileLock:
    return FileLock(_beside(database, "lock"), timeout=_PATIENCE_SECONDS)


def _beside(database: Path, suffix: str) -> Path:
    # Resolved, so that a link to the database leads to the same file.
    return Path(f"{database.resolve()}.{suffix}")
