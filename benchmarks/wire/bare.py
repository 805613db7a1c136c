"""The yardstick: a discord.py bot that answers every interaction with fixed text."""

import os

import discord
import yarl
from discord.gateway import DiscordWebSocket


class BareBot(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        _, gateway, _ = await self.http.get_bot_gateway()
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await interaction.response.send_message("Noted.", ephemeral=True)


def main() -> None:
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    intents = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)
    BareBot(intents=intents, max_messages=None).run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
