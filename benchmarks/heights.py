"""How tall a hand is on its owner's turn, on a phone: `python -m benchmarks.heights`.

The real bot plays in the demo's preview, in Chromium, 390 px wide. What is measured is the whole
private message, with the three lines that Discord puts above it. It needs `chromium` on PATH.
"""

import argparse
import asyncio
import shutil
import sys
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from playwright.async_api import Page, async_playwright

import bot
from cli.settings import Settings
from cli.simulator import in_locales, simulating
from engine.jaipur.cards import MARKET_SIZE
from engine.jaipur.moves import Exchange
from host import Match
from render.language import ENGLISH, languages
from tests.sim import Sim, answer

PHONE = (390, 650)
KINDS = ["challenge", "practice", "daily", "tournament"]
LOCALES = {"en": "en-GB", "es": "es-ES"}  # Discord knows the others by our own codes
_CAUGHT_UP = "shown => simcordPreview.ready && simcordPreview.publishedRevision > shown"


@dataclass
class Phone:
    """Alice's screen."""

    sim: Any
    preview: Any
    page: Page
    language: str = ENGLISH

    async def height(self, shot: Path | None = None) -> int:
        """That of the newest message that only she can see."""
        shown = await self.page.evaluate("() => window.simcordPreview?.publishedRevision ?? 0")
        await self.preview.refresh()
        await self.page.wait_for_function(_CAUGHT_UP, arg=shown, timeout=0)
        message = self.page.get_by_role("log").locator("article", has_text="Only you").last
        if await message.get_by_text("unavailable").count():
            return await self.height(shot)  # on a busy machine the preview gives up on a picture
        if shot:
            await message.screenshot(path=shot)
        height: float = await message.evaluate("it => it.getBoundingClientRect().height")
        return round(height)


@asynccontextmanager
async def phone(scale: int = 1) -> AsyncIterator[Phone]:
    async with AsyncExitStack() as stack:
        path = Path(stack.enter_context(TemporaryDirectory()), "heights.db")
        stack.enter_context(patch("host.play.seating.token_bytes", Random(7).randbytes))
        client = bot.create_bot(Settings.model_construct(database_path=path))
        env = await stack.enter_async_context(simulating(client, real_time=False))
        sim = Sim(env, [client], path)
        await env.settle()
        preview = env.preview(sim.channel, viewers=[sim.alice], layout="channel")
        await stack.enter_async_context(preview)
        playwright = await stack.enter_async_context(async_playwright())
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(
            viewport={"width": PHONE[0], "height": 1400}, device_scale_factor=scale
        )
        await page.goto(preview.url, timeout=0)
        await page.wait_for_function("() => window.simcordPreview?.ready", timeout=0)
        it = Phone(sim, preview, page)
        stack.enter_context(in_locales(lambda _: LOCALES.get(it.language, it.language)))
        yield it


async def begin(sim: Any, kind: str) -> Match:
    if kind == "challenge":
        await sim.challenge()
    elif kind == "tournament":
        admin = sim.admin()
        await admin.slash(sim.channel, "tournament create", name="The Pink City Cup")
        sign_up = sim.public()[-1]
        for player in (sim.alice, sim.bob, sim.carol, admin):
            await player.click(sign_up, label="Join")
        await admin.click(sign_up, label="Start")
    else:
        await sim.alice.slash(sim.channel, f"jaipur {kind}")
    newest = max(each.id for each in await sim.host.summaries.playing(sim.alice.id))
    match: Match = await sim.host.matches.get(newest)
    return match


async def tall_turns(sim: Any, match: Match, most: int) -> AsyncIterator[Match]:
    """Alice's turns with five kinds in the market, and her first of the first two rounds."""
    seat, found = match.seat_for(sim.alice.id), 0

    def is_tall(match: Match) -> bool:
        view = match.view(seat)
        crowded = len(set(view.round.market)) == MARKET_SIZE and found < most
        return match.awaited == (seat,) and (crowded or len(view.round.history) < 2)

    while match.running and (found < most or not match.terms.computers):
        if is_tall(match):
            found += match.turn > 1
            yield match
            if match.view(seat).earlier:
                return
        # One move at a time, so that a computer has its turn.
        match = await sim.skip(match, lambda now, turn=match.turn: now.turn > turn)


async def measure(kinds: list[str], turns: int, shots: Path | None) -> dict[str, dict[str, int]]:
    """The tallest of each kind of hand, by language."""
    tallest: dict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys(languages(), 0))
    async with phone() as it:
        sim = it.sim

        async def note(row: str, turn: int) -> None:
            shot = shots and shots / f"{row}-{turn}-{it.language}.png"
            tallest[row][it.language] = max(tallest[row][it.language], await it.height(shot))

        for kind in kinds:
            async for match in tall_turns(sim, await begin(sim, kind), turns):
                view = match.view(match.seat_for(sim.alice.id))
                exchanges = [move for move in view.legal_moves() if isinstance(move, Exchange)]
                for it.language in languages():
                    opened = await sim.alice.slash(sim.channel, "jaipur hand", match=match.name)
                    await note(f"{kind}, new round" if view.earlier else kind, match.turn)
                    if exchanges and kind == "challenge":
                        await sim.begin_exchange(sim.alice, partial(answer, opened), exchanges[0])
                        await note("amid an exchange", match.turn)
            it.language = ENGLISH
    return tallest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--turns", type=int, default=2, help="with five kinds, in each match")
    parser.add_argument("--shots", type=Path, help="a folder in which to keep each screenshot")
    options = parser.parse_args()
    tallest = asyncio.run(measure(options.kinds, options.turns, options.shots))
    print(f"{f'tallest, of {PHONE[1]} px':24}", *(f"{code:>6}" for code in languages()))
    for row, heights in tallest.items():
        print(f"{row:24}", *(f"{height:6}" for height in heights.values()))
    return any(height > PHONE[1] for row in tallest.values() for height in row.values())


if __name__ == "__main__":
    sys.exit(main())
