"""Memory at rest, once both games have been played in every language."""

import asyncio

from benchmarks.wire.stage import report, stage
from tests.standin import Channel, StandIn
from tests.wire.audit import eventually
from tests.wire.players import Duel
from tests.wire.process import BotProcess
from tests.wire.stage import add_channels, commands_synced

LOCALES = ("en-US", "fr", "es-ES", "de", "pt-BR")
REST_SECONDS = 10


async def run() -> bool:
    async with stage(latency=0, window=0) as (discord, folder):
        channels = add_channels(discord, len(LOCALES))
        async with BotProcess(discord, folder) as bot:
            await commands_synced(discord)
            for locale, channel in zip(LOCALES, channels, strict=True):
                duel = Duel(discord.world, channel)
                discord.world.locales |= dict.fromkeys(duel.users, locale)
                await duel.play()
                await _race(discord, channel, duel.users[0])
                await asyncio.sleep(REST_SECONDS)
                report(f"with {locale} too", f"{bot.megabytes:.0f} MB")
    return True


async def _race(discord: StandIn, channel: Channel, user: int) -> None:
    """Against two computers, always pressing the first blue button."""
    pressed = set()

    def blue() -> list[tuple]:
        newest = list(channel.messages.values())[-1]
        wanted = (c for c in newest.controls if c["style"] == 1 or c["custom_id"][:6] == "start:")
        return [(newest, each) for each in wanted if each["custom_id"] not in pressed]

    pressed |= {button["custom_id"] for _, button in blue()}
    discord.world.slash(user, channel, "jodhpur race", computers=2)
    while True:
        await eventually(blue)
        message, button = blue()[0]
        if button["custom_id"].startswith("rematch:"):
            return
        pressed |= {each["custom_id"] for each in message.controls}
        discord.world.press(user, message, button)
