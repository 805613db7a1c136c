"""`python bot.py demo`, played in a real browser at phone width."""

import re
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import discord
import pytest
from playwright.sync_api import expect, sync_playwright

import bot
from cli import demo, main
from cogs.jaipur.hand import PLAY
from engine.jaipur.match import TURNS_TO_COUNT
from render.canvas import WIDTH
from tests import pseudo
from tests.sim import alts, answer, components, said, text

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
BOT = Path(__file__).parents[2] / "bot.py"

PATIENCE_MS, TRIES = 120_000, 6

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def page(tmp_path):
    if not CHROMIUM:
        pytest.skip("there is no chromium on PATH")
    command = [sys.executable, BOT, "demo"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            (address,) = re.findall(
                r"http://(?:127\.0\.0\.1|localhost)\S+", process.stdout.readline()
            )
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM)
                page = browser.new_page(viewport={"width": 360, "height": 900})
                page.set_default_timeout(PATIENCE_MS)
                page.goto(address)
                yield page
        finally:
            process.terminate()  # a run in the background ignores Ctrl-C
    assert process.returncode == 0
    assert list(tmp_path.iterdir()) == []


def messages(page):
    return page.get_by_role("log").locator("article")


def settle(page):
    """A picture that arrives late shifts the page, which closes a menu and loses its choice."""
    page.wait_for_function("() => window.simcordPreview?.ready")


def tap(control):
    settle(control.page)
    control.click()


def insist(act, check):
    """The preview drops an action that crosses one of the bot's edits, so a person acts again."""
    for _ in range(TRIES):
        act()
        with suppress(AssertionError):
            return check(timeout=PATIENCE_MS / TRIES)
    return check()


def hand_on(page):
    return messages(page).filter(has_text="Only you").first


def view_as(page, viewer):
    """Gives that viewer's hand."""
    settle(page)
    before = hand_on(page).inner_text()
    page.locator("#viewer-picker").select_option(label=viewer)
    expect(hand_on(page)).not_to_have_text(before, use_inner_text=True)
    settle(page)
    return hand_on(page)


def take(hand):
    """Take from the market, and wait for the new position."""
    before = hand.inner_text()
    changed = partial(expect(hand).not_to_have_text, before, use_inner_text=True)
    insist(lambda: tap(hand.locator("button.button-style-1:enabled").first), changed)


def run(page, command):
    settle(page)
    page.get_by_role("textbox", name="Message").press_sequentially(f"/{command}")
    tap(page.get_by_role("option", name=command))
    tap(page.get_by_role("button", name=re.compile("Send|Run")).last)


def test_the_demo_opens_on_a_noticeboard_and_takes_buttons_menus_and_commands(page):
    expect(messages(page).last).to_contain_text("Asha · 5 seals")
    expect(page.get_by_role("button", name="Join")).to_have_count(2)  # a race and a tournament
    practice = hand_on(page)
    expect(practice.get_by_alt_text("Market:")).to_have_js_property("naturalWidth", WIDTH)
    take(practice)

    hand = view_as(page, "Asha")
    question = messages(page).filter(has_text="Keep playing").last
    preferences = messages(page).filter(has_text=re.compile("Your preferences|préférences")).last

    def shows(words):
        return partial(expect(page.get_by_role("log")).to_contain_text, words)

    def choose_french():
        tap(preferences.get_by_role("combobox"))
        tap(page.get_by_role("option", name="Français"))

    insist(lambda: tap(hand.get_by_role("button", name="Resign")), shows("Keep playing"))
    insist(lambda: tap(question.get_by_role("button", name="Resign")), shows("you have left"))
    insist(lambda: run(page, "preferences"), shows("Your preferences"))
    insist(choose_french, shows("préférences"))


async def test_asha_and_bikrams_match_can_be_played_onto_the_leaderboard(monkeypatch):
    set_the_tables, seen = demo._set_the_tables, []

    async def then_play(channel, guest, asha, bikram):
        await set_the_tables(channel, guest, asha, bikram)
        for _ in range(TURNS_TO_COUNT):
            hands = {each: hand_in(channel, each) for each in (asha, bikram)}
            ((player, hand),) = (it for it in hands.items() if "Your move" in text(it[1]))
            await move(player, hand)
        asked = answer(await asha.click(hand_in(channel, asha), label="Resign"))
        await asha.click(asked, label="Resign")
        seen.append(text(answer(await guest.slash(channel, "leaderboard"))))

    monkeypatch.setattr(demo, "_set_the_tables", then_play)
    async with demo.bazaar(bot.create_bot):
        assert "**Bikram** · **3 seals**" in seen[0]


async def test_the_bot_stops_while_its_last_edits_can_still_be_made(monkeypatch):
    set_the_tables, newest = demo._set_the_tables, []

    async def then_watch(channel, guest, *others):
        await set_the_tables(channel, guest, *others)
        newest.append(lambda: " ".join(map(text, channel.history(viewer=guest))))

    monkeypatch.setattr(demo, "_set_the_tables", then_watch)
    async with demo.bazaar(bot.create_bot):
        assert "put away" not in newest[0]()
    assert "put away" in newest[0]()


def hand_in(channel, player):
    return next(
        each for each in channel.history(viewer=player) if each.flags.ephemeral and alts(each)
    )


async def move(player, hand):
    """Take if that is possible, else sell."""
    offered = (each for each in components(hand) if not getattr(each, "disabled", True))
    control = next(each for each in offered if each.custom_id.startswith(f"{PLAY}:"))
    if isinstance(control, discord.Button):
        await player.click(hand, custom_id=control.custom_id)
    else:
        await player.select(hand, [control.options[0].value], custom_id=control.custom_id)


async def test_in_any_language_guest_may_start_the_tournament_and_use_server(tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)
    set_the_tables, seen = demo._set_the_tables, []

    async def then_organise(channel, guest, asha, bikram):
        await set_the_tables(channel, guest, asha, bikram)
        sign_up = channel.history()[0]
        for label in ("Join", "Start"):
            await guest.click(sign_up, label=pseudo.disguised(label))
        seen.extend(map(text, channel.history()))
        seen.append(said(await guest.slash(channel, "server")))

    monkeypatch.setattr(demo, "_set_the_tables", then_organise)
    async with demo.bazaar(bot.create_bot, pseudo.PSEUDO):
        assert any(pseudo.disguised("Round 1 of 2") in each for each in seen)
        assert pseudo.disguised("Server settings") in seen[-1]


@pytest.mark.parametrize("typed", ["el", "EL", "el_GR", "Ελληνικά"])
def test_a_language_is_named_by_code_locale_or_name(typed, tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)
    monkeypatch.setattr(demo, "run_demo", lambda _, language: language)
    assert main.run(bot.create_bot, bot.GAMES, ["demo", "--language", typed]) == pseudo.PSEUDO


def test_an_unknown_language_is_refused_with_those_that_there_are(capsys):
    with pytest.raises(SystemExit, match="2"):
        main.run(bot.create_bot, bot.GAMES, ["demo", "--language", "tlh"])
    assert "does not speak 'tlh'; choose from en (English)" in capsys.readouterr().err
