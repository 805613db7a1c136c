"""`python bot.py demo`, played in a real browser at phone width."""

import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import bot
from cli import demo, main
from render.canvas import WIDTH
from tests import pseudo
from tests.sim import said, text

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
BOT = Path(__file__).parents[2] / "bot.py"

expect.set_options(timeout=30_000)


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
                page.goto(address)
                yield page
        finally:
            process.send_signal(signal.SIGINT)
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


def hand_of(page, viewer):
    settle(page)
    page.locator("#viewer-picker").select_option(label=viewer)
    mark = "Hint" if viewer == "Guest" else f"{viewer} used"  # not in the last viewer's hand
    hand = messages(page).filter(has_text="Only you").filter(has_text=mark).first
    expect(hand).to_contain_text("round")
    settle(page)
    return hand


def move(page, hand):
    """Sell if that is possible, else take; then wait for the new position."""
    expect(hand.get_by_role("button", name="Rules")).to_be_enabled()
    before = hand.inner_text()
    sales = hand.get_by_role("combobox", name="Sell…")
    if sales.count():
        tap(sales)
        tap(page.get_by_role("option", name="Sell").first)
    else:
        tap(hand.get_by_role("button", name="Take", disabled=False).first)
    expect(hand).not_to_have_text(before, use_inner_text=True)


def play(page, turns):
    """Asha and Bikram take turns. Returns the hand that was looked at last."""
    while True:
        for player in ("Asha", "Bikram"):
            hand = hand_of(page, player)
            if not turns or "wins the match" in hand.inner_text():
                return hand
            if "Your move" in hand.inner_text():
                move(page, hand)
                turns -= 1


def leaderboard(page):
    settle(page)
    page.get_by_role("textbox", name="Message").press_sequentially("/leaderboard")
    tap(page.get_by_role("option", name="leaderboard"))
    tap(page.get_by_role("button", name=re.compile("Send|Run")).last)
    return messages(page).last


def test_the_demo_opens_on_practice_and_a_match_can_be_played_onto_the_leaderboard(page):
    expect(messages(page).last).to_contain_text("Your move")
    expect(page.get_by_role("button", name="Join")).to_have_count(2)  # a race and a tournament
    practice = hand_of(page, "Guest")
    expect(practice.get_by_alt_text("Market:")).to_have_js_property("naturalWidth", WIDTH)
    move(page, practice)

    tap(play(page, turns=10).get_by_role("button", name="Resign"))
    tap(messages(page).filter(has_text="Keep playing").get_by_role("button", name="Resign"))
    expect(page.get_by_role("log")).to_contain_text("You have left")
    expect(leaderboard(page)).to_contain_text(re.compile(r"1 seal\s*won 1 of 1"))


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
