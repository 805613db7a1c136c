"""The real bot in SimCord's browser preview: no token, no Discord, nothing kept."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from cli.settings import Settings
from cli.simulator import in_locales, simulating
from render.language import ENGLISH, nearest

CreateBot = Callable[[Settings], discord.Client]


def run_demo(create_bot: CreateBot, language: str) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(create_bot, language))
    return 0


async def _serve(create_bot: CreateBot, language: str) -> None:
    async with bazaar(create_bot, language) as address:
        print(
            f"The demo is ready. Open {address}\n"
            "  Guest has a practice match against the computer.\n"
            "  Asha and Bikram have a match of their own: switch viewer to play each.\n"
            "  A race and a tournament's sign-up are waiting further up the channel.\n"
            "  Guest is an admin, who may start the tournament and use /server.\n"
            "  /help lists the rest.\n"
            "Press Ctrl-C to stop. Nothing is saved.",
            flush=True,
        )
        await asyncio.Event().wait()


@asynccontextmanager
async def bazaar(create_bot: CreateBot, language: str = ENGLISH) -> AsyncIterator[str]:
    """A server with games under way, and the address at which it is served."""
    async with AsyncExitStack() as stack:
        stack.enter_context(in_locales(lambda _: _locale(language)))
        folder = stack.enter_context(TemporaryDirectory())
        bot = create_bot(Settings.model_construct(database_path=Path(folder, "demo.db")))
        env = await stack.enter_async_context(simulating(bot, real_time=True))
        guild = env.create_guild("The Pink City")
        channel = guild.create_text_channel("bazaar")
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        guest = guild.add_member(env.create_user("Guest"), roles=[admins])
        people = [guest, *(guild.add_member(env.create_user(n)) for n in ("Asha", "Bikram"))]
        await _set_the_tables(channel, *people)
        preview = env.preview(channel, viewers=people, layout="channel")
        yield (await stack.enter_async_context(preview)).url


async def _set_the_tables(
    channel: simcord.ChannelHandle,
    guest: simcord.MemberActor,
    asha: simcord.MemberActor,
    bikram: simcord.MemberActor,
) -> None:
    await guest.slash(channel, "tournament create", name="The Pink City Cup")
    for player in (asha, bikram):
        await _press(player, channel, "tournament.join")
    await guest.slash(channel, "jodhpur race", computers=2, pace="relaxed")
    await asha.slash(channel, "jaipur challenge", opponent=bikram)
    await _press(bikram, channel, "join")
    await guest.slash(channel, "jaipur practice", level="easy")
    # A preview shows one channel, so hands are played there, not in DMs.
    for player in (asha, bikram, guest):
        await player.slash(channel, "jaipur hand")


async def _press(player: simcord.MemberActor, channel: simcord.ChannelHandle, action: str) -> None:
    """A button on the newest public message, by its action, since its label may be translated."""
    message = [each for each in channel.history() if not each.flags.ephemeral][-1]
    items = discord.ui.LayoutView.from_message(message, timeout=None).walk_children()
    ids = (each.custom_id or "" for each in items if isinstance(each, discord.ui.Button))
    await player.click(message, custom_id=next(id_ for id_ in ids if id_.startswith(f"{action}:")))


def _locale(language: str) -> str | None:
    return next((each.value for each in discord.Locale if nearest(each.value) == language), None)
