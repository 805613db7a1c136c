import asyncio
import shutil
import time

import discord
import pytest
import simcord
from discord import ui
from playwright.async_api import async_playwright, expect

from cli.simulator import Simulator, simulating

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 120_000


class SlowBot(discord.AutoShardedClient):
    """Its start and each answer take an hour by the event loop's clock."""

    def __init__(self):
        super().__init__(intents=discord.Intents.default())
        self.done = 0

    async def on_ready(self, *_):
        loop = asyncio.get_running_loop()
        await asyncio.to_thread(time.sleep, 0.02)
        read = loop.time
        loop.time = lambda: read() + 3600
        await asyncio.to_thread(time.sleep, 0.1)
        self.done += 1

    on_message = on_ready


async def test_simcord_alone_gives_up_on_a_slow_start():
    with pytest.raises(TimeoutError):
        await simcord.Env(SlowBot(), shard_count=1, settle_timeout=10**6).start()


async def test_neither_a_slow_start_nor_a_slow_action_ends_the_demos_simulator():
    env = Simulator(bot := SlowBot(), real_time=True)
    await env.start()
    guild = env.create_guild()
    await guild.add_member(env.create_user("Asha")).send(guild.create_text_channel("here"), "Hello")
    await env.shutdown()
    assert bot.done == 2


async def test_near_timers_are_skipped_to_and_far_ones_wait(env):
    fired = []
    with env.as_bot():
        for seconds in (5, 2, 6):
            asyncio.get_running_loop().call_later(seconds, fired.append, seconds)
    await env.settle()
    assert fired == [2, 5]
    await env.advance_time(2)
    assert fired == [2, 5, 6]


class MenuBot(discord.AutoShardedClient):
    """It answers a message with a menu, and draws that again at each choice."""

    def __init__(self):
        super().__init__(intents=discord.Intents.default())
        self.choices = 0

    def menu(self):
        view = ui.LayoutView(timeout=None).add_item(ui.TextDisplay(f"{self.choices} choices"))
        options = [discord.SelectOption(label="Gold")]
        view.add_item(ui.ActionRow(ui.Select(custom_id="m", placeholder="Sell", options=options)))
        view.stop()
        return view

    async def on_message(self, message):
        if not message.author.bot:
            await message.channel.send(view=self.menu())

    async def on_interaction(self, interaction):
        self.choices += 1
        await interaction.response.edit_message(view=self.menu())


@pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
async def test_the_preview_takes_the_same_menu_entry_twice_running():
    async with simulating(MenuBot(), real_time=True) as env, async_playwright() as playwright:
        guild = env.create_guild()
        channel, asha = guild.create_text_channel("here"), guild.add_member(env.create_user("Asha"))
        await asha.send(channel, "Hello")
        async with env.preview(channel, viewers=[asha], layout="channel") as preview:
            page = await (await playwright.chromium.launch(executable_path=CHROMIUM)).new_page()
            page.set_default_timeout(PATIENCE_MS)
            await page.goto(preview.url)
            log = page.get_by_role("log")
            for choices in (1, 2):
                await page.wait_for_function("() => window.simcordPreview?.ready")
                await log.get_by_role("combobox").click()
                await log.get_by_role("option", name="Gold").click()
                await expect(log).to_contain_text(f"{choices} choices", timeout=PATIENCE_MS)
