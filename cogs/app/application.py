"""What Discord holds about the application: its commands and its install link."""

import asyncio
import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.utils import MISSING

from cogs.core import permissions
from cogs.core.faults import is_transient
from host import Host
from render.language import catalogues_digest, languages, read_catalogues, speaking, tr

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[Any]
Commands = Sequence[Mapping[str, Any]]

LONGEST_TEXT = 100
"""Of a description, or a choice's name."""
NO_GUILD_INSTALL = (
    "No server can add the bot. Tick Guild Install under Installation Contexts on the "
    "application's Installation page, and restart the bot."
)

_LIMITS = ("min_value", "max_value", "min_length", "max_length")
_SETS = ("contexts", "integration_types", "channel_types")
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


class Translator(app_commands.Translator):
    """Descriptions and choices. Names stay English, so that players can tell each other them."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        with speaking(locale.value):
            text = tr(string.message)
        fits = len(text) <= LONGEST_TEXT  # or Discord would refuse every command
        return text if fits and text != string.message else None


async def payloads(tree: Tree) -> list[dict[str, Any]]:
    return [await each.get_translated_payload(tree, Translator()) for each in tree.get_commands()]


def slips(commands: Commands) -> list[str]:
    """A line for each entry of a catalogue that cannot be used, and so is shown in English."""
    found = read_catalogues()
    for language in languages():
        with speaking(language):
            found += [
                f"{language.replace('-', '_')}.po: longer than {LONGEST_TEXT} characters: {text!r}"
                for text in dict.fromkeys(_texts(commands))
                if len(tr(text)) > LONGEST_TEXT
            ]
    return found


async def log_slips(tree: Tree) -> None:
    commands = [each.to_dict(tree) for each in tree.get_commands()]
    for slip in await asyncio.to_thread(slips, commands):
        log.warning("A catalogue has a slip, and English stands in for it. %s", slip)


async def sync_commands(tree: Tree, host: Host) -> dict[str, int]:
    """Sync only if Discord's commands differ from ours, since it rations syncs. Gives their ids."""
    ours = [each.to_dict(tree) for each in tree.get_commands()]
    sources = [tree.client.application_id, ours, catalogues_digest()]
    digest = sha256(json.dumps(sources).encode()).hexdigest()
    if await host.facts.get("commands") == digest:
        theirs = await registered(tree.client)
        if not out_of_step(ours, theirs):
            return {each["name"]: int(each["id"]) for each in theirs}
    await asyncio.to_thread(read_catalogues)
    synced = await tree.sync()
    await host.facts.set("commands", digest)
    return {each.name: each.id for each in synced}


async def registered(client: discord.Client) -> Commands:
    return await client.http.get_global_commands(client.application_id or 0)


def out_of_step(ours: Commands, theirs: Commands) -> list[str]:
    """The names of the commands that Discord lacks, has otherwise, or should not have."""
    differing = {_outline(each) for each in ours} ^ {_outline(each) for each in theirs}
    return sorted({outline[0] for outline in differing})


def lacks_guild_install(application: discord.AppInfo) -> bool:
    """An application from before there were two kinds of install lists neither."""
    return bool(application.user_integration_config and not application.guild_integration_config)


async def set_install_defaults(application: discord.AppInfo) -> None:
    """Make Add App add the bot. On a new application it installs only the commands."""
    if lacks_guild_install(application):
        log.warning(NO_GUILD_INSTALL)
        return
    config = application.guild_integration_config
    link = (config and config.oauth2_install_params) or application.install_params
    if link is None or application.custom_install_url or "bot" in link.scopes:
        return  # the host chose no link, or one of their own
    # The request lists the kinds of install, and one that it left out might be switched off.
    for_users = ["applications.commands"] if application.user_integration_config else MISSING
    try:
        await application.edit(
            user_install_scopes=for_users,
            install_params_scopes=permissions.SCOPES,
            install_params_permissions=permissions.INVITE,
            guild_install_scopes=permissions.SCOPES,
            guild_install_permissions=permissions.INVITE,
        )
    except discord.HTTPException as error:
        if is_transient(error):
            raise
        log.warning("Add App will not add the bot (%s). Use the invite link instead", error)
    else:
        log.info("Add App now adds the bot, with the permissions that it needs")


def _texts(commands: Commands) -> Iterator[str]:
    for each in commands:
        yield each.get("description", "")
        yield from (choice["name"] for choice in each.get("choices", ()))
        yield from _texts(each.get("options", ()))


def _outline(command: Mapping[str, Any]) -> tuple[Any, ...]:
    """A command or option, less the ids that Discord adds and the defaults that it leaves out."""
    return (
        command["name"],
        command.get("type", 1),
        command.get("description") or "",
        bool(command.get("required")),
        bool(command.get("autocomplete")),
        bool(command.get("nsfw")),
        str(command.get("default_member_permissions")),  # sent as a number, and returned as text
        *(command.get(key) for key in _LIMITS),
        *(frozenset(command.get(key) or ()) for key in _SETS),
        tuple((choice["name"], choice["value"]) for choice in command.get("choices") or ()),
        tuple(_outline(option) for option in command.get("options") or ()),
    )
