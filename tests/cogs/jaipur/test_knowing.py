"""The marks on a hand, its news, and the text board."""

import re
from dataclasses import replace
from itertools import product

import pytest

from cogs.jaipur import log, tutorial
from cogs.jaipur.presenter import JaipurPresenter
from engine.jaipur.game import JAIPUR
from engine.jaipur.match import MatchState
from engine.jaipur.scoring import Ending
from engine.log import Position
from host import Source, Status
from render.jaipur.table import draw_table
from tests import pseudo
from tests.engine.jaipur.positions import after, cards, position
from tests.hosting import hosted, seen
from tests.sim import alts, answer, buttons, components, enabled, text
from tests.taps import seen_by

EMOJI = re.compile("[\u2300-\u27bf\U0001f000-\U0001faff]")


def test_new_cards_are_those_that_the_last_moves_left_in_the_market():
    start = position(hand="cloth leather", deck=cards("diamond silver camel camel"))
    assert start.view(0).new_cards() == ()
    assert after(start, "exchange 2 gold for cloth, leather").view(1).new_cards() == cards(
        "cloth leather"
    )
    view = after(start, "camels", "take silver").view(0)
    assert (view.new_cards(), view.new_cards(2)) == (cards("camel"), cards("diamond camel"))


def test_a_hand_marks_new_cards_and_adds_your_bonuses_to_your_total():
    round_ = after(position(hand="spice spice spice"), "sell 3 spice", "take gold")
    match = seen(hosted(Position(JAIPUR, MatchState(b"", (round_,)), (0, 0))), 0)
    table, hand = JaipurPresenter().hand(match, "").pictures
    assert table.draw(*table.subject) != draw_table(match.public)
    assert f"Total: {11 + round_.traders[0].bonuses[0].value} rupees" in hand.alt


def test_a_scored_hands_total_is_that_of_its_score_sheet():
    round_ = position()
    richer = replace(round_.traders[0], herd=11)
    round_ = replace(round_, traders=(richer, round_.traders[1]))
    scored = replace(round_, result=round_.score(Ending.DECK))
    assert scored.view(0).traders[0].known_rupees == scored.result.rupees[0] == 5


def test_the_daily_deal_is_shown_with_no_seal():
    round_ = after(position(hand="spice spice spice"), "sell 3 spice")
    scored = replace(round_, result=round_.score(Ending.DECK))
    presenter, played = JaipurPresenter(), replace(seen_by(0, scored), status=Status.FINISHED)
    won = {"seals": (1, 0), "winner": 0, "seals_to_win": 1}
    played = replace(played, view=replace(played.view, **won), public=replace(played.public, **won))
    for source, as_text in product((Source.DAILY, Source.PRACTICE), (False, True)):
        match = replace(played, source=source, text_board=as_text)
        (sheet,) = presenter.sheets(match)
        for screen in (presenter.hand(match, ""), sheet(), log.screen(match)):
            shown = " ".join(part for part in screen.as_text().parts if isinstance(part, str))
            assert bool(re.search("seal|🏵", shown)) is (source is Source.PRACTICE)


def test_the_text_board_sets_market_and_hand_apart_and_gives_your_herd_once():
    match = replace(seen_by(0, position(hand="spice", herd=3)), text_board=True)
    _, board, *_ = JaipurPresenter().hand(match, "").parts
    market, _, rival, hand, herd = board.splitlines()
    assert market == "**Market: 2 gold, 1 spice, 2 camels.**"
    assert rival == "-# **Bikram**: 0 rupees, no camels. Hand: 1 unknown card."
    assert (hand, herd) == ("**Your hand: 1 spice.**", "-# Herd: 3 camels. Total: 0 rupees.")


def test_a_hand_shows_what_the_rival_was_seen_to_take_and_no_more():
    match = seen_by(1, after(position(hand="diamond silver"), "take gold"))
    table, _ = JaipurPresenter().hand(match, "").pictures
    _, board, *_ = JaipurPresenter().hand(replace(match, text_board=True), "").parts
    assert table.subject[2] == (cards("gold"), ())
    assert all("Hand: 1 gold and 2 unknown cards." in each for each in (table.alt, board))


@pytest.mark.parametrize("seat", [0, 1])
def test_a_hands_heading_names_the_opponent_first(seat):
    heading = JaipurPresenter().hand(seen_by(seat, position()), "").parts[0]
    assert heading.startswith(["-# 🌙 **Bikram** · saffron", "-# ☀️ **Asha** · saffron"][seat])


def test_the_news_for_a_notification_is_who_did_what():
    match = seen_by(1, after(position(hand="gold gold gold"), "sell 3 gold"))
    assert JaipurPresenter().news(match) == "**Asha** sold 3 gold."


@pytest.mark.parametrize(
    ("move", "told"),
    [
        ("take gold", "☀️ **Asha** took 1 🥇 gold."),
        ("give leather, camel for 2 gold", "☀️ **Asha** gave 👜🐪 for 🥇🥇."),
        ("sell 3 spice", "-# ☀️ sold 3 spice for 11 rupees and a bonus."),
    ],
)
def test_on_your_turn_the_rivals_move_is_told_in_one_line(move, told):
    round_ = after(position(hand="spice spice spice leather", herd=1), move)
    lead = JaipurPresenter().hand(seen_by(1, round_), "").parts[3]
    assert lead == f"{told}\n🌙 **Your move** · Tap to take"


@pytest.mark.parametrize("index", range(len(tutorial.LESSONS)))
def test_a_lesson_has_one_row_of_controls_and_says_what_the_rival_did(index):
    parts = tutorial.step(index).parts
    assert sum(isinstance(part, list) for part in parts) == 1
    told = r"Your rival (took|sold) \d" if index else r"A turn is \*\*one action"
    assert any(re.search(told, part) for part in parts if isinstance(part, str))


async def test_the_rules_pages_give_the_deck_the_turn_and_the_rulings(sim):
    page = answer(await sim.alice.slash(sim.channel, "jaipur rules"))
    rules = text(page)
    while "Next" in enabled(page):
        rules += text(page := answer(await sim.alice.click(page, label="Next")))
    assert all(part in rules for part in ("55", "6 💎 diamonds", "10 👜 leather", "11 🐪 camels"))
    assert all(part in rules for part in ("do one thing", "What a sale pays", "Our rulings"))


async def test_a_match_is_played_to_its_end_on_the_text_board(sim):
    await sim.prefer(sim.alice, "Text board: off")
    match = await sim.challenge(length="round")

    def hand():
        (message,) = (m for m in sim.dms(sim.alice) if "Market" in text(m))
        return message

    while (match := await sim.skip(match, lambda m: m.awaited == (0,))).running:
        board, view = text(hand()), match.view(0).round
        for heading, held in (("Market:", view.market), ("Your hand:", view.traders[0].hand)):
            line = board.partition(heading)[2].partition("\n")[0]
            assert all(f"{held.count(card)} {card}" in line for card in held)
        assert "Bob" in board
        assert not re.search("Alice|Sun|Moon", board)
        assert not EMOJI.search(board + str(hand().components))
        await sim.tap(sim.alice.user, hand, sim.choose(match))
    assert "Rematch" in buttons(hand())
    (sheet,) = (text(m) for m in sim.dms(sim.alice) if "is scored" in text(m))
    assert re.search(rf"You: .* total {match.view(0).results[0].rupees[0]}\.", sheet)
    assert not any(message.attachments for message in sim.dms(sim.alice))
    assert not EMOJI.search(text(hand()) + sheet)
    assert alts(sim.hand(sim.bob, match))


async def test_the_tutorial_speaks_of_the_sun_only_where_it_is_drawn(sim):
    assert "☀️" in text(answer(await sim.alice.slash(sim.channel, "jaipur tutorial")))
    await sim.prefer(sim.alice, "Text board: off")
    assert "☀️" not in text(answer(await sim.alice.slash(sim.channel, "jaipur tutorial")))


async def test_every_word_is_in_the_players_language(sim, locales, tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)
    one, other = sim.member("Ωα"), sim.member("Ωβ")
    locales[one.id] = locales[other.id] = pseudo.PSEUDO
    lobby = answer(await one.slash(sim.channel, "jaipur challenge", length="round", rated=False))
    shown = [lobby, answer(await other.slash(sim.channel, "matches"))]
    await other.click(lobby, custom_id=next(iter(buttons(lobby).values())).custom_id)
    match = await sim.skip(await sim.match(), lambda m: m.turn > 14 and m.awaited == (0,))
    for command in ("hand", "log", "resign", "rules", "tutorial"):
        shown += [answer(await one.slash(sim.channel, f"jaipur {command}"))]
    for command in ("matches", "preferences", "privacy", "help"):
        shown += [answer(await one.slash(sim.channel, command))]
    offers = await one.autocomplete(sim.channel, "jaipur exchange", "take", "")
    await sim.skip(match, lambda _: False)
    said_in_all = [offer["name"] for offer in offers]
    for message in (*shown, *sim.public(), *sim.dms(one)):
        said_in_all += [text(message), *alts(message), *buttons(message)]
        for menu in (each for each in components(message) if hasattr(each, "options")):
            said_in_all += [menu.placeholder, *(option.label for option in menu.options)]
    plain = re.sub(r"`[^`]*`|https://\S+|<t:\d+:R>", "", "\n".join(said_in_all))
    allowed = (match.name, "Jaipur", "OK OK OK Jodhpur", "English")
    assert pseudo.english_in(plain, *allowed) == []


async def test_a_rival_who_ends_a_round_and_opens_the_next_has_both_moves_told(sim):
    for _ in range(20):
        match = await sim.skip(await sim.challenge(), lambda m: m.view(None).earlier)
        last = match.view(None).earlier[0].history[-1]
        if match.awaited == (last.seat,):
            break
    await sim.tap_turn(match)
    before, _, after_ = text(sim.hand(sim.player(match, 1 - last.seat), match)).partition(
        "Round 1:"
    )
    assert all(re.search("took|sold|gave", part) for part in (before, after_))
