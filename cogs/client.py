"""The Discord client: starting everything in order, and stopping it in reverse."""

import asyncio
import json
import logging
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from functools import partial
from hashlib import sha256
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from cogs import permissions
from cogs.base import Cog, Services
from cogs.delivery.courier import Courier
from cogs.presenter import Presenter
from cogs.reply import DISCORD_FAULTS, Reply
from cogs.router import Router
from host import Host, StoreError
from host.tasks import Tasks

log = logging.getLogger(__name__)

DRAIN_SECONDS = 2.5


class _Tree(app_commands.CommandTree["Client"]):
    async def on_error(
        self, interaction: discord.Interaction["Client"], error: app_commands.AppCommandError, /
    ) -> None:
        """The router meets whatever a command raises, so this one never got as far as running."""
        log.warning("Could not read a command: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            await Reply.to(interaction).tell("That command has changed. Reload Discord and retry.")


class Client(commands.AutoShardedBot):
    services: Services

    def __init__(
        self, database: Path, presenters: Mapping[str, Presenter], cogs: Sequence[type[Cog]]
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            # Only the ids of messages are used: they show that a table is buried or gone.
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_ratelimit_timeout=30,
            guild_ready_timeout=0.5,
        )
        self._database = database
        self._presenters = presenters
        self._cog_types = cogs
        self._work = Tasks()
        self._opened = AsyncExitStack()
        self._started = False
        self._connected = False

    async def setup_hook(self) -> None:
        games = {name: presenter.game for name, presenter in self._presenters.items()}
        host = await Host.open(self._database, games, self._work, _now)
        self._opened.push_async_callback(host.close)
        courier = Courier(self, host, self._presenters, self._work)
        await courier.prepare()
        router = Router(host, courier, self._work)
        self.services = Services(host, courier, router, self._presenters)
        for cog_type in self._cog_types:
            cog = cog_type(self.services)
            router.handlers |= cog.handlers()
            await self.add_cog(cog)
        self._work.start(self._sync_commands)

    async def beat(self) -> bool:
        """Whether the bot is connected and the store took a write."""
        if not self._connected:
            return False
        try:
            await self.services.host.facts.set("beat", str(_now()))
        except StoreError:
            return False
        return True

    async def on_disconnect(self) -> None:
        self._connected = False

    async def on_resumed(self) -> None:
        self._connected = True

    async def on_ready(self) -> None:
        self._connected = True
        host = self.services.host
        if not self._started:  # Discord says ready again after some reconnections
            self._started = True
            host.clock.start()
            self._work.start(self.services.courier.resume)
            invite = discord.utils.oauth_url(
                self.application_id or 0, permissions=permissions.INVITE
            )
            print(f"Logged in as {self.user}. Invite the bot to a server:\n{invite}", flush=True)
        await host.servers.take_roll({guild.id for guild in self.guilds})
        for guild_id in await host.servers.with_lost_tables():
            if guild := self.get_guild(guild_id):
                await host.servers.retry_tables(guild_id, partial(permissions.usable, guild))

    async def on_message(self, message: discord.Message, /) -> None:
        self.services.courier.traffic.note(message, self.user.id if self.user else 0)

    async def on_interaction(self, interaction: discord.Interaction["Client"]) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.services.router.press(interaction)

    async def close(self) -> None:
        """Finish what is in hand. Whatever is left over is in the store, for the next start."""
        try:
            await self._work.close(DRAIN_SECONDS)
            if isinstance(self.loop, asyncio.AbstractEventLoop):  # else it never began to log in
                await super().close()
        finally:
            await self._opened.aclose()

    async def _sync_commands(self) -> None:
        """Discord rations syncs, so there is one only if what it has is not what we have."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = sha256(json.dumps([self.application_id, ours]).encode()).hexdigest()
        facts = self.services.host.facts
        try:
            if await facts.get("commands") == digest:
                theirs = await self.tree.fetch_commands()
                if {command.name for command in theirs} == {command["name"] for command in ours}:
                    return
            await self.tree.sync()
        except DISCORD_FAULTS as error:
            log.warning("Could not sync the commands (%s); trying again in a minute", error)
            self._work.later("sync", 60, self._sync_commands)
        else:
            await facts.set("commands", digest)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
