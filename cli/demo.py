"""The real bot in SimCord's browser preview: no token, no Discord, nothing kept."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from cli.settings import Settings

# How long an action may take. A review needs several seconds, but SimCord also waits out any
# timer that is due within this, so it must stay well under the shortest clock.
PATIENCE_SECONDS = 12

CreateBot = Callable[[Settings], discord.Client]


def run_demo(create_bot: CreateBot) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(create_bot))
    return 0


async def _serve(create_bot: CreateBot) -> None:
    async with bazaar(create_bot) as address:
        print(
            f"The demo is ready. Open {address}\n"
            "  Guest has a practice match against the computer.\n"
            "  Asha and Bikram have a match of their own: switch viewer to play each.\n"
            "  A race is waiting further up the channel, and /help lists the rest.\n"
            "Press Ctrl-C to stop. Nothing is saved.",
            flush=True,
        )
        await asyncio.Event().wait()


@asynccontextmanager
async def bazaar(create_bot: CreateBot) -> AsyncIterator[str]:
    """A server with games under way, and the address at which it is served."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        bot = create_bot(Settings.model_construct(database_path=Path(folder, "demo.db")))
        stack.push_async_callback(bot.close)  # SimCord never does
        with redirect_stdout(None):  # the bot's invite link would lead nowhere
            env = await stack.enter_async_context(
                simcord.run(bot, shard_count=1, settle_timeout=PATIENCE_SECONDS)
            )
            guild = env.create_guild("The Pink City")
            channel = guild.create_text_channel("bazaar")
            people = [guild.add_member(env.create_user(n)) for n in ("Guest", "Asha", "Bikram")]
            await _set_the_tables(channel, *people)
        preview = env.preview(channel, viewers=people, layout="channel")
        yield (await stack.enter_async_context(preview)).url


async def _set_the_tables(
    channel: simcord.ChannelHandle,
    guest: simcord.MemberActor,
    asha: simcord.MemberActor,
    bikram: simcord.MemberActor,
) -> None:
    await guest.slash(channel, "jodhpur race", computers=2, pace="relaxed")
    await asha.slash(channel, "jaipur challenge", opponent=bikram)
    await bikram.click(channel.history()[-1], label="Accept")
    await guest.slash(channel, "jaipur practice", level="easy")
    # A preview shows one channel, so hands are played there, not in DMs.
    for player in (asha, bikram):
        await player.slash(channel, "jaipur hand")
