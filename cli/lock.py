"""One process to a database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from cli.settings import SettingError


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Hold the database's lock file. The system frees it however the process ends."""
    # Resolved, so that a link to the database leads to the same lock.
    real = database.resolve()
    if real.is_dir():
        raise SettingError(f"DATABASE_PATH {database} is a folder. Name a file inside it.")
    lock = FileLock(real.with_name(f"{real.name}.lock"), blocking=False)
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise SettingError(
            f"DATABASE_PATH {database} is in use by another jaipur-bot process. Stop that first."
        ) from None
    except OSError as error:
        raise SettingError(
            f"DATABASE_PATH {database} cannot be written: {error.strerror}."
        ) from None
    try:
        yield
    finally:
        lock.release()
