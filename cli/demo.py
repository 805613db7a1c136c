"""The real bot in SimCord's browser preview: no token, no Discord, nothing kept."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from cli.settings import Settings
from cli.simulator import in_locales, simulating
from cogs.app.client import Client
from cogs.core.controls import controls_on
from engine.jaipur.game import JAIPUR
from host import Address, Host, Pace, Person, Terms
from render.language import ENGLISH, nearest

CreateBot = Callable[[Settings], Client]

_PAST_WINS = {"Asha": 5, "Chitra": 3, "Bikram": 2, "Dev": 1, "Esha": 1}


def run_demo(create_bot: CreateBot, language: str) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(create_bot, language))
    return 0


async def _serve(create_bot: CreateBot, language: str) -> None:
    async with bazaar(create_bot, language) as address:
        print(
            f"The demo is ready. Open {address}\n"
            "  The noticeboard's buttons are the place to start.\n"
            "  Above it, Guest has a practice match against the computer.\n"
            "  Asha and Bikram have a match of their own: switch viewer to play each.\n"
            "  A challenge, a race and a tournament's sign-up are waiting further up.\n"
            "  Guest is an admin, who may start the tournament and use /server.\n"
            "  /help lists the rest.\n"
            "Press Ctrl-C to stop. Nothing is saved.",
            flush=True,
        )
        await asyncio.Event().wait()


@asynccontextmanager
async def bazaar(create_bot: CreateBot, language: str = ENGLISH) -> AsyncIterator[str]:
    """A server with past play, games under way and a noticeboard, and its address."""
    locale = next((each.value for each in discord.Locale if nearest(each.value) == language), None)
    async with AsyncExitStack() as stack:
        stack.enter_context(in_locales(lambda _: locale))
        folder = stack.enter_context(TemporaryDirectory())
        bot = create_bot(Settings.model_construct(database_path=Path(folder, "demo.db")))
        env = await stack.enter_async_context(simulating(bot, real_time=True))
        guild = env.create_guild("The Pink City")
        channel = guild.create_text_channel("bazaar")
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        guest, *regulars = (
            guild.add_member(env.create_user(name), roles=[admins] * (name in ("Guest", "Chitra")))
            for name in ("Guest", *_PAST_WINS)
        )
        asha, chitra, bikram = regulars[:3]
        people, elsewhere = [guest, asha, bikram], guild.create_text_channel("last-week")
        await env.settle()
        with env.as_bot():
            await _play_the_past(bot.services.host, guild.id, elsewhere.id, regulars)
        await _set_the_tables(channel, *people)
        await chitra.slash(channel, "jaipur challenge")
        await _press(chitra, await chitra.slash(channel, "server"), "server.post")
        preview = env.preview(channel, viewers=people, layout="channel")
        yield (await stack.enter_async_context(preview)).url


async def _play_the_past(
    host: Host, guild_id: int, channel_id: int, regulars: list[simcord.MemberActor]
) -> None:
    """Short matches with no messages, each resigned as soon as it counts."""
    terms = Terms(game=JAIPUR, options={}, pace=Pace.RELAXED, guild_id=guild_id)
    unseen = Address(channel_id, channel_id, public=False, settled=True)
    people = [Person(each.id, each.name) for each in regulars]
    for winner in people:
        rivals = cycle(each for each in reversed(people) if each != winner)
        for loser in islice(rivals, _PAST_WINS[winner.name]):
            lobby = await host.lobbies.open(winner, terms, unseen)
            match = await host.matches.get((await host.lobbies.join(lobby.id, loser)).id)
            while not match.position.state.under_way:
                (seat,) = match.awaited
                move = match.position.state.legal_moves(seat)[0]
                match = await host.play(match.id, match.seats[seat].user_id or 0, move)
            await host.resign(match.id, loser.id)


async def _set_the_tables(
    channel: simcord.ChannelHandle,
    guest: simcord.MemberActor,
    asha: simcord.MemberActor,
    bikram: simcord.MemberActor,
) -> None:
    sign_up = await guest.slash(channel, "tournament create", name="The Pink City Cup")
    for player in (asha, bikram):
        await _press(player, sign_up, "tournament.join")
    await guest.slash(channel, "jodhpur race", computers=2, pace="relaxed")
    await _press(bikram, await asha.slash(channel, "jaipur challenge", opponent=bikram), "join")
    await guest.slash(channel, "jaipur practice", level="easy")
    # A preview shows one channel, so hands are played there, not in DMs.
    for player in (asha, bikram, guest):
        await player.slash(channel, "jaipur hand")


async def _press(player: simcord.MemberActor, on: simcord.InteractionResult, action: str) -> None:
    """A button on a command's answer, by its action, since its label may be translated."""
    assert on.response
    message = on.response.message
    control = next(each for each in controls_on(message) if each.action == action)
    await player.click(message, custom_id=str(control))
