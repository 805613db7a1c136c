"""The Discord client: starting everything in order, and stopping it in reverse."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.app import application, gateway
from cogs.app.base import Cog, Services
from cogs.app.router import Router
from cogs.core import permissions
from cogs.core.faults import DISCORD_FAULTS, Outage, is_transient
from cogs.core.presenter import Presenters
from cogs.delivery.courier import Courier
from cogs.delivery.throttle import Throttle
from cogs.delivery.transport import Transport
from host import Deletions, Host, StoreError
from host.match.clock import HOUR, MINUTE
from host.runtime.play_time import SystemTime
from host.runtime.tasks import Tasks

log = logging.getLogger(__name__)

DRAIN_SECONDS = 2.5
SYNC_REST = 6 * HOUR  # one lasting refusal is the day's ration of new commands
SETTLED_SECONDS = 10  # what can wait is left until the first answers have gone
BLIP_SECONDS = 10  # Discord asks for a quick reconnection every so often


class Client(commands.AutoShardedBot):
    services: Services

    def __init__(
        self,
        database: Path,
        presenters: Presenters,
        cogs: Sequence[type[Cog]],
        backups_kept: int = 0,
        backup_folder: Path | None = None,
    ) -> None:
        self.throttle = Throttle()
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Only the ids of messages are used: they show that a table is buried or gone.
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            guild_ready_timeout=0.5,
            http_trace=self.throttle.trace,
        )
        # Discord echoes each of our edits, and discord.py would build a message from every one.
        self._connection.parsers["MESSAGE_UPDATE"] = lambda _: None
        self._database = database
        self._presenters = presenters
        self._cog_types = cogs
        self._backups_kept = backups_kept
        self._deletions = Deletions(database, backup_folder)
        self._work = Tasks()
        self._opened = AsyncExitStack()
        self._outage = Outage()
        self._away: set[int] = set()
        """The shards that have lost the gateway."""
        self._started = False

    async def setup_hook(self) -> None:
        await self._set_up()
        await self.tree.set_translator(application.Translator())
        self._work.start(self._update_application)
        self._work.later("catalogues", SETTLED_SECONDS, partial(application.log_slips, self.tree))

    async def command_payloads(self) -> list[dict[str, Any]]:
        """The commands as they are synced. This neither logs in nor opens the database."""
        with TemporaryDirectory() as folder:
            twin = Client(Path(folder, "empty.db"), self._presenters, self._cog_types)
            try:
                await twin._set_up()
                return await application.payloads(twin.tree)
            finally:
                await twin.close()

    async def on_ready(self) -> None:
        await self._work.run(self._catch_up)

    async def on_shard_disconnect(self, shard: int) -> None:
        if shard not in self._away and not self._work.closing:
            self._away.add(shard)
            self.services.host.play_time.stop(shard)
            report = partial(self._outage.broke, shard, "the connection to Discord was lost")
            self._work.call_later(("away", shard), BLIP_SECONDS, report)

    async def on_shard_resumed(self, shard: int) -> None:
        self._away.discard(shard)
        self._work.cancel(("away", shard))
        self._outage.mended(shard)
        self.services.host.play_time.resume(shard)

    on_shard_connect = on_shard_resumed

    async def on_message(self, message: discord.Message, /) -> None:
        self.services.courier.transport.traffic.note(message, self.user.id if self.user else 0)

    async def on_interaction(self, interaction: discord.Interaction["Client"]) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.services.router.press(interaction)

    async def watch_gateway(self) -> None:
        """For a real gateway, which can go silent."""
        await gateway.listen(self, self.services.host.play_time, self._outage)

    async def beat(self) -> bool:
        """Save how far the clocks have run. True if connected, and the store took the write."""
        if not self._started or self._work.closing:
            return False
        host = self.services.host
        host.timers.wake()  # the calendar may have stepped
        there = await asyncio.to_thread(self._database.exists)  # SQLite writes on to a deleted file
        return await host.play_time.save() and there and host.play_time.running

    async def close(self) -> None:
        """Finish what is in hand. Whatever is left over is in the store, for the next start."""
        try:
            await self._work.close(DRAIN_SECONDS)
            if isinstance(self.loop, asyncio.AbstractEventLoop):  # else it never began to log in
                await super().close()
        finally:
            await self._opened.aclose()

    async def _set_up(self) -> None:
        games = {name: presenter.game for name, presenter in self._presenters.items()}
        host = await Host.open(self._database, games, self._work, _system_time(), self._deletions)
        self._opened.push_async_callback(host.close)
        host.privacy.backups_kept = self._backups_kept
        transport = Transport(self, host, self._outage, self.throttle)
        courier = Courier(transport, host, self._presenters)
        router = Router(host, courier)
        self.tree.error(router.unreadable_command)
        self.services = Services(self, host, courier, router, self._presenters)
        for cog_type in self._cog_types:
            cog = cog_type(self.services)
            router.handlers |= cog.handlers()
            await self.add_cog(cog)
        await courier.prepare()

    async def _catch_up(self) -> None:
        host, courier = self.services.host, self.services.courier
        with suppress(StoreError):  # before any timer, which could purge a server that is back
            await host.servers.reconcile({guild.id for guild in self.guilds})
        if not self._started:  # Discord says ready again after some reconnections
            self._started = True
            host.play_time.start()
            invite = permissions.invite_link(self.application_id or 0)
            print(f"Logged in as {self.user}. Invite the bot to a server:\n{invite}", flush=True)
        await courier.retry_lost(None)  # and catch up with whatever the last run left

    async def _update_application(self) -> None:
        try:
            if self.application:
                await application.set_install_defaults(self.application)
            ids = await application.sync_commands(self.tree, self.services.host)
            self.services.command_ids.update(ids)
        except (*DISCORD_FAULTS, StoreError) as error:
            wait = MINUTE if is_transient(error) else SYNC_REST
            log.warning("Could not sync the commands (%s); trying again in %s s", error, wait)
            self._work.later("sync", wait, self._update_application)


def _system_time() -> SystemTime:
    """Read in the bot's own context whoever asks, since simulated time goes by context."""
    context = copy_context()
    return SystemTime(
        calendar=lambda: context.run(discord.utils.utcnow).timestamp(),
        steady=lambda: context.run(time.monotonic),
    )
