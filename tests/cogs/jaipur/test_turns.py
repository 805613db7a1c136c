from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.delivery import notices
from cogs.jaipur import log, suggestions
from cogs.jaipur.presenter import JaipurPresenter
from engine.jaipur.moves import Exchange, Sell, TakeCamels
from engine.jaipur.typed import parse_cards, parse_move, typed_take
from engine.words import ENGLISH_ONLY
from host import Alert
from tests.engine.jaipur.positions import position, rounds, with_other_secrets
from tests.sim import alts, answer, enabled, menu, said, text
from tests.taps import seen_by

WIDEST = position("diamond gold silver cloth spice", hand="leather leather", herd=5)


def sent_to(round_, viewer):
    presenter, match, view = JaipurPresenter(), seen_by(viewer, round_), round_.view(viewer)
    screens = []
    for as_text in (False, True):
        public, own = (replace(m, text_board=as_text) for m in (seen_by(None, round_), match))
        screens += [presenter.table(public), *(sheet() for sheet in presenter.sheets(own))]
        screens += [log.screen(own, log.Page(1, n)) for n in range(0, 80, 20)]
        if viewer is not None:
            nudged = replace(own.seats[viewer], pending_alert=Alert.NUDGE)
            screens += [presenter.hand(own, "")]
            screens += [
                notices.alert(each.with_seat(viewer, nudged), viewer, presenter, "link")
                for each in (public, own)
            ]
    pictures = [each.subject for screen in screens for each in screen.pictures]
    offers = [
        suggestions.goods_to_take(view, ""),
        suggestions.goods_to_sell(view, ""),
        suggestions.counts_to_sell(view, "", ""),
        suggestions.cards_to_take(view, "", ""),
        suggestions.cards_to_give(view, "", ""),
    ]
    return [repr(screen) for screen in screens], pictures, repr(offers)


@settings(max_examples=25)
@given(rounds, st.sampled_from([0, 1, None]), st.randoms(use_true_random=False))
def test_secrets_change_nothing_that_a_viewer_is_sent(round_, viewer, rng):
    assert sent_to(with_other_secrets(round_, viewer, rng), viewer) == sent_to(round_, viewer)


def test_a_players_own_cards_do_change_what_they_are_sent():
    other = replace(WIDEST, traders=position(hand="gold gold", herd=5).traders)
    assert all(a != b for a, b in zip(sent_to(other, 0), sent_to(WIDEST, 0), strict=True))


def test_suggestions_narrow_as_the_player_types_and_their_labels_can_be_read_back():
    view = WIDEST.view(0)
    assert [c.value for c in suggestions.goods_to_take(view, " S")] == ["silver", "spice"]
    assert [c.value for c in suggestions.goods_to_take(view, "🥇")] == ["gold"]
    (camels,) = suggestions.goods_to_take(position().view(0), "cam")
    assert camels.name == "2 🐪 camels"
    for typed in (camels.name, camels.value):
        assert typed_take(typed, position().view(0), ENGLISH_ONLY) == TakeCamels()
    assert suggestions.goods_to_take(view, "tea") == []
    assert all(
        {"diamond", "gold"} <= {*c.value.split(",")}
        for c in suggestions.cards_to_take(view, "di, g", "")
    )
    assert len(suggestions.cards_to_take(view, "diamond, gold, ", "")) == 8
    assert [c.value for c in suggestions.cards_to_give(view, "2 ", "gold sp")] == [
        "camel,camel",
        "leather,leather",
    ]
    for choice in suggestions.cards_to_give(view, "", "") + suggestions.goods_to_sell(view, ""):
        assert parse_cards(choice.name) == parse_cards(choice.value)


def can(kind):
    return lambda m: any(isinstance(x, kind) for x in m.position.state.legal_moves(m.awaited[0]))


async def test_autocomplete_offers_legal_moves_to_the_mover_alone(sim):
    match = await sim.skip(await sim.challenge(), lambda m: can(Exchange)(m) and can(Sell)(m))
    mover, waiting, _ = await sim.turn()
    moves = match.position.state.legal_moves(match.awaited[0])

    async def offered(player, command, option, **filled):
        choices = await player.autocomplete(sim.channel, f"jaipur {command}", option, "", **filled)
        return {choice["value"] for choice in choices}

    sales = [move for move in moves if isinstance(move, Sell)]
    good = sales[0].good.value
    assert await offered(mover, "take", "good") == {*match.view(None).round.market}
    assert await offered(mover, "sell", "good") == {sale.good for sale in sales}
    counts = {sale.count for sale in sales if sale.good == good}
    assert await offered(mover, "sell", "count", good=good) == counts
    assert await offered(mover, "take", "match") == {match.name}
    exchanges = {
        parse_move(f"exchange {take} for {give}")
        for take in await offered(mover, "exchange", "take")
        for give in await offered(mover, "exchange", "give", take=take)
    }
    assert exchanges == {move for move in moves if isinstance(move, Exchange)}
    for player in (waiting, sim.carol):
        assert await offered(player, "exchange", "take") == set()


async def test_refusals_are_private_change_nothing_and_clear_after_a_legal_move(sim):
    await sim.challenge()
    mover, waiting, _ = await sim.turn()
    for player, command, options, why in [
        (mover, "take", {"good": "s"}, "silver or spice?"),
        (mover, "sell", {"good": "camels"}, "never sold"),
        (mover, "sell", {"good": "2 gold", "count": 3}, "Give just one"),
        (mover, "exchange", {"take": "2 camels", "give": "2g"}, "never takes camels"),
        (mover, "camels", {"match": "no-such"}, "no match of that name"),
        (waiting, "camels", {}, "not your turn"),
        (sim.carol, "camels", {}, "/jaipur challenge"),
    ]:
        assert why in said(await player.slash(sim.channel, f"jaipur {command}", **options))
    assert "silver or spice?" in said(await mover.user.slash("jaipur take", good="s"))
    assert (await sim.match()).log == ()
    await mover.slash(sim.channel, "jaipur camels")
    (reply,) = sim.private(mover)
    assert "took 3 🐪 camels" in text(reply)


async def test_a_sale_is_of_everything_unless_a_count_is_given(sim):
    def holds_two_common(match):
        moves = match.position.state.legal_moves(match.awaited[0])
        return [
            m.good
            for m in moves
            if isinstance(m, Sell) and m.count == 2 and Sell(m.good, 1) in moves
        ]

    for typed, all_of_it in (("{}S ", True), ("1 {}", False)):
        match = await sim.skip(await sim.challenge(), holds_two_common)
        mover, _, _ = await sim.turn()
        good, seat = holds_two_common(match)[0], match.awaited[0]
        held = match.view(seat).round.traders[seat].hand.count(good)
        await mover.slash(sim.channel, "jaipur sell", good=typed.format(good), match=match.name)
        assert (await sim.match()).log[-1].move == f"sell {held if all_of_it else 1} {good}"


async def test_a_sale_says_what_it_pays_and_the_waiting_player_can_make_no_move(sim):
    match = await sim.skip(await sim.challenge(), can(Sell))
    mover, waiting, _ = await sim.turn()
    assert enabled(sim.hand(waiting, match)) == ["Give time", "Log", "Rules", "Resign"]
    sales = menu(sim.hand(mover, match), "Sell")
    await mover.user.select(
        sim.hand(mover, match), [sales.options[0].value], custom_id=sales.custom_id
    )
    paid = (await sim.match()).view(None).round.history[-1].rupees
    assert f": {paid} rupee" in sales.options[0].label


async def test_an_exchange_is_shown_before_it_is_made_and_survives_a_restart(sim):
    match = await sim.skip(await sim.challenge(), can(Exchange))
    mover, _, _ = await sim.turn()
    move = match.position.state.legal_moves(match.awaited[0])[-1]
    await sim.begin_exchange(mover.user, lambda: sim.hand(mover, match), move)
    assert "**, and:" in text(sim.hand(mover, match))
    await mover.user.click(sim.hand(mover, match), label="Cancel")
    assert "Cancel" not in enabled(sim.hand(mover, match))
    await sim.begin_exchange(mover.user, lambda: sim.hand(mover, match), move)
    await sim.restart()
    assert (await sim.match()).log == match.log
    give = enabled(sim.hand(mover, match))[0]
    await mover.user.click(sim.hand(mover, match), label=give)
    made = (await sim.match()).view(None).round.history[-1].move
    assert (made.take, parse_cards(give.removeprefix("Give"))) == (move.take, made.give)


async def test_with_several_matches_the_bot_asks_and_a_control_keeps_to_its_own(sim):
    first, second = await sim.challenge(), await sim.challenge(opponent=sim.carol)
    assert "Which match" in said(await sim.alice.slash(sim.channel, "jaipur hand"))
    elsewhere = sim.guild.create_text_channel("elsewhere")
    third = await sim.challenge(channel=elsewhere)
    assert third.name in said(await sim.alice.slash(elsewhere, "jaipur hand"))
    await sim.tap_turn(first)
    await sim.tap_turn(first)
    assert [(await sim.match(each)).turn for each in (first, second, third)] == [2, 0, 0]


async def test_an_old_button_changes_nothing_and_brings_the_current_position(sim):
    match = await sim.challenge()
    mover, _, _ = await sim.turn()
    old = answer(await mover.click(sim.table(match), label="My hand"))
    await sim.crash()  # which leaves the private hand behind
    await sim.tap_turn()
    await sim.tap_turn()
    assert "earlier position" in said(await mover.click(old, label="×3"))
    assert (await sim.match()).turn == 2
    assert alts(sim.private(mover)[0]) == alts(sim.hand(mover, match))


async def test_a_dm_does_not_prefer_the_practice_match_that_began_there(sim):
    match = await sim.challenge()
    await sim.alice.user.slash("jaipur practice", level="easy")
    assert "Which match" in said(await sim.alice.user.slash("jaipur camels"))
    (suggestion,) = await sim.alice.user.autocomplete("jaipur hand", "match", match.name)
    hand_ = await sim.alice.user.slash("jaipur hand", match=suggestion["name"].upper())
    assert match.name in text(answer(hand_))
