"""What the running bot does for its data unasked: backing up, clearing up, looking for damage."""

import asyncio
import logging
import time
from contextlib import suppress

from cli.health import BEAT_SECONDS
from cli.settings import Settings
from host import Host, StoreError
from host.admin import backups
from host.match.clock import HOUR

log = logging.getLogger(__name__)

REST_PER_SECOND = 200
"""Seconds between looks for damage, for each that a look takes, so that size costs no CPU."""


class Watch:
    def __init__(self, settings: Settings, host: Host) -> None:
        self._path = settings.database_path
        self._host = host
        self._daily = backups.Daily(
            self._path, settings.backup_folder, settings.backups_kept, host.facts, host.deletions
        )
        self._damage: str | None = None

    async def run(self) -> None:
        await asyncio.gather(self._back_up(), self._look_for_damage())

    def troubles(self) -> list[str]:
        """A line for each thing that is wrong, of all but the connection."""
        host = self._host
        found = (
            not self._path.exists() and f"The database {self._path} has been deleted or moved.",
            self._damage,
            host.db.refusal and f"The bot cannot write to its database: {host.db.refusal}.",
            self._daily.trouble,
            host.timers.trouble,
            host.thinker.trouble,
        )
        return [line for line in found if line]

    async def _back_up(self) -> None:
        while True:
            await self._daily.keep_up(self._host.now())
            try:
                await asyncio.to_thread(backups.expire, self._path, self._host.now())
                await self._host.deletions.save()  # its copy may have been out of reach
            except (OSError, StoreError) as error:
                log.error("Could not clear up after the backup: %s", error)
            await asyncio.sleep(HOUR)

    async def _look_for_damage(self) -> None:
        """The bot's own reads would not notice, since the pages that it uses most are in memory."""
        while not self._damage:
            began = time.monotonic()
            with suppress(StoreError):  # it is locked or gone, which each beat finds too
                if damage := await asyncio.to_thread(backups.damage_in, self._path):
                    self._damage = (
                        f"The database {self._path} is corrupt ({damage}). "
                        "Stop the bot and run `jaipur-bot restore` on the newest backup."
                    )
                    log.error("%s", self._damage)
            await asyncio.sleep(max(BEAT_SECONDS, REST_PER_SECOND * (time.monotonic() - began)))
