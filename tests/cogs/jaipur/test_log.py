import re
from dataclasses import replace

from cogs.jaipur import log
from engine.jaipur import parse_move
from engine.jaipur.cards import Card
from engine.jaipur.moves import Sell, TakeCamels
from engine.jaipur.scoring import Ending
from engine.jaipur.views import Turn
from host import Seat
from tests.engine.jaipur.positions import after, position
from tests.sim import answer, buttons, said, text
from tests.taps import controls, seen_by


def numbers(page):
    return [int(number) for number in re.findall(r"^`(\d+)`", page, re.MULTILINE)]


def words(screen):
    return "\n".join(part for part in screen.parts if isinstance(part, str))


def turned(screen, label):
    """The page that a button opens, or None if it is dead."""
    (button,) = (each for each in controls(screen) if each.label == label)
    return log.Page(*map(int, button.control.argument.split("/"))) if button.enabled else None


def lasting(turns):
    return position(history=tuple(Turn(n % 2, TakeCamels(), 1) for n in range(turns)))


def test_the_log_opens_with_what_the_rival_is_known_to_hold_then_sales_then_the_newest_move():
    round_ = after(
        position(hand="spice leather leather"), "take gold", "take gold", "sell 2 leather"
    )
    known, sold, moves = log.screen(seen_by(1, round_)).parts
    assert known.splitlines()[1:] == ["☀️ **Asha** holds 1 🥇 gold and 1 unknown card."]
    assert "👜 2/10" in sold
    assert numbers(moves) == [3, 2, 1]
    watched = log.screen(seen_by(None, round_)).parts[0]
    assert known.startswith("-# Log · **Asha** · ")
    assert watched.splitlines()[1:] == [
        known.splitlines()[1],
        "🌙 **Bikram** holds 1 🥇 gold and 1 unknown card.",
    ]


def test_paging_back_shows_every_move_of_every_round_once_within_a_messages_limit():
    widest = parse_move("exchange diamond,gold,silver,2 cloth for 2 spice,2 leather,camel")
    first = position(history=tuple(Turn(n % 2, widest) for n in range(500)))
    match = seen_by(None, replace(first, result=first.score(Ending.TURNS)), lasting(7))
    for as_text in (False, True):
        match = replace(match, seats=(Seat(1, "*" * 32), Seat(2, "@" * 32)), text_board=as_text)
        shown = numbers(words(screen := log.screen(match)))
        while page := turned(screen, "Previous"):
            shown += numbers(words(screen := log.screen(match, page)))
            assert len(words(screen)) * 1.4 < 4000  # other languages run longer
        assert shown == [*range(7, 0, -1), *range(500, 0, -1)]


def test_a_page_stays_in_its_round_and_skips_nothing_while_the_match_goes_on():
    previous = turned(log.screen(seen_by(0, lasting(20))), "Previous")
    ended = replace(lasting(23), result=lasting(23).score(Ending.DECK))
    screen = log.screen(seen_by(0, ended, lasting(2)), previous)
    assert "Round 1, newest first" in words(screen)
    assert numbers(words(screen)) == [16, 15, 14, 13]
    assert turned(screen, "Next") == (1, 20)


async def test_the_log_is_reached_from_the_hand_the_table_the_command_and_the_result(sim):
    match = await sim.skip(
        await sim.challenge(), lambda m: m.view(0).earlier and len(m.view(0).round.history) == 20
    )
    view = match.view(None)
    page = answer(await sim.carol.click(sim.table(match), label="Log"))
    assert said(await sim.carol.slash(sim.channel, "jaipur log")) == text(page)
    own = said(await sim.alice.user.click(sim.hand(sim.alice, match), label="Log"))
    assert (
        own.replace("**Bob** · ", "", 1)
        == re.sub(r".*Alice\*\* holds.*\n", "", text(page))
        != text(page)
    )
    sales = [turn.move for turn in view.round.history if isinstance(turn.move, Sell)]
    assert f"👜 {sum(sale.count for sale in sales if sale.good is Card.LEATHER)}/10" in own
    entries = re.split(r"`\d+`", own)[1:]
    for turn, entry in zip(view.round.history[:-5:-1], entries, strict=True):
        assert {card for card in Card if card in entry.partition("Turned up")[2]} == {*turn.drawn}
    await sim.carol.click(page, label="First")
    assert "round 1, {} to {}".format(*sorted(view.results[0].rupees, reverse=True)) in text(
        sim.private(sim.carol)[0]
    )

    await sim.resign(sim.bob, match)
    assert "Log" in buttons(sim.hand(sim.alice, match))
    assert "**Bob** resigned.\n`20`" in said(await sim.carol.click(sim.table(match), label="Log"))
