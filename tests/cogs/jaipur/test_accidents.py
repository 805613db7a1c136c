"""Nothing is played or given up that the player did not mean."""

import pytest

from cogs.jaipur import suggestions
from engine.jaipur.cards import Card
from engine.jaipur.moves import Exchange, Sell, TakeCamels
from host.match.clock import HOUR
from tests.engine.jaipur.positions import position
from tests.sim import answer, buttons, enabled, said, text


async def alices_move(sim, **options):
    """A new match in which she can take the camels."""
    match = await sim.challenge(**options)
    return await sim.skip(
        match, lambda m: m.awaited == (0,) and m.view(0).round.market.count(Card.CAMEL) > 1
    )


def sales(match):
    return [move for move in match.view(0).legal_moves() if isinstance(move, Sell)]


def exchanges(match):
    return [move for move in match.view(0).legal_moves() if isinstance(move, Exchange)]


async def test_confirm_moves_asks_once_before_any_tapped_move(sim):
    await sim.prefer(sim.alice, "Confirm moves: off")
    match = await alices_move(sim)

    def hand():
        return sim.hand(sim.alice, match)

    await sim.tap(sim.alice.user, hand, TakeCamels())
    assert f"Take {match.view(0).round.market.count(Card.CAMEL)} camels" in text(hand())
    assert enabled(hand()) == ["Confirm", "Cancel"]
    await sim.alice.user.click(hand(), label="Cancel")
    assert (await sim.match()).log == match.log

    for moves in (sales, exchanges):
        match = await sim.skip(match, moves)
        await sim.tap(sim.alice.user, hand, move := moves(match)[0])
        if moves is sales:
            await sim.restart()
        assert (await sim.match()).log == match.log
        await sim.alice.user.click(hand(), label="Confirm")
        assert (await sim.match()).log[-1].move == str(move)


async def test_a_typed_move_is_read_against_the_position(sim):
    match = await alices_move(sim)
    refusal = said(await sim.alice.slash(sim.channel, "jaipur take", good="1 camel"))
    assert "all together" in refusal
    assert (await sim.match()).log == match.log
    await sim.alice.slash(sim.channel, "jaipur take", good="the 🐪 camels")
    assert (await sim.match()).log[-1].move == "camels"
    sale = sales(await sim.skip(match, sales))[0]
    await sim.alice.slash(sim.channel, "jaipur sell", good=f"all “{sale.good}”")
    assert (await sim.match()).log[-1].move == str(sale)


async def test_a_move_meant_for_a_match_that_has_ended_is_not_played_in_another(sim):
    other = await alices_move(sim, channel=sim.guild.create_text_channel("elsewhere"))
    await sim.env.advance_time(1)
    ended = await sim.resign(sim.carol, await sim.challenge(opponent=sim.carol))
    await sim.env.advance_time(8 * HOUR)
    asked = answer(await sim.alice.slash(sim.channel, "jaipur camels"))
    assert f"{ended.name}: this match has ended" in text(asked)
    assert (await sim.match(other)).log == other.log
    (label,) = buttons(asked)
    assert label.startswith(f"Bob · {other.name}")
    await sim.alice.click(asked, label=label)
    assert (await sim.match(other)).log[-1].move == "camels"


async def test_the_resignation_prompt_says_which_case_applies_and_is_held_to_it(sim):
    async def prompt():
        return answer(await sim.alice.slash(sim.channel, "jaipur resign"))

    match = await sim.skip(await sim.challenge(), lambda m: m.turn == 9)
    early = await prompt()
    assert "would count in no standings" in text(early)
    await sim.tap_turn()
    assert "would now count" in said(await sim.alice.click(early, label="Resign"))
    assert (await sim.match(match)).running
    assert "You lose the match" in text(await prompt())


async def test_a_finished_matchs_old_hand_no_longer_offers_to_resign(sim):
    match = await sim.challenge()
    old = answer(await sim.alice.click(sim.table(match), label="My hand"))
    await sim.crash()  # which leaves the private hand behind
    await sim.resign(sim.bob, match)
    assert "is over" in said(await sim.alice.click(old, label="Resign"))
    assert "Rematch" in buttons(sim.private(sim.alice)[0])


@pytest.mark.parametrize("in_dm", [False, True])
async def test_a_move_typed_for_a_match_that_has_ended_lands_in_no_other(sim, in_dm):
    other = await alices_move(sim, opponent=sim.carol, pace="slow")
    await sim.env.advance_time(5)
    await sim.resign(sim.bob, await alices_move(sim))
    await sim.env.advance_time(5 * HOUR)
    await sim.type(sim.alice, TakeCamels(), in_dm=in_dm)
    assert (await sim.match(other)).log == other.log
    # A move in the other shows which she means from now on.
    other = await sim.skip(other, lambda m: m.turn > other.turn and m.awaited == (0,))
    await sim.type(sim.alice, sim.choose(other), in_dm=in_dm)
    assert (await sim.match(other)).turn == other.turn + 1


def test_a_suggested_sale_keeps_the_count_that_was_typed():
    view = position(hand="spice spice spice spice").view(0)
    for typed, value in {"sp": "spice", "2 spice": "2 spice", "spice x3": "3 spice"}.items():
        assert [each.value for each in suggestions.goods_to_sell(view, typed)] == [value]


def test_a_suggested_take_that_would_end_the_round_says_so():
    view = position(deck="").view(0)
    offered = suggestions.goods_to_take(view, "")
    assert offered and all(each.name.endswith("ends the round") for each in offered)


def test_a_suggested_count_that_would_end_the_round_says_so():
    stacks = {Card.GOLD: (), Card.CLOTH: (), Card.SPICE: (1, 1)}
    view = position(hand="spice spice", stacks=stacks).view(0)
    offered = [each.name for each in suggestions.counts_to_sell(view, "", "spice")]
    assert offered == ["2: 2 rupees · ends the round", "1: 1 rupee"]
