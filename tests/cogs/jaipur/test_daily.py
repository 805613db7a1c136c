import asyncio
import json
import re
import shutil

import pytest

from engine.jaipur import game
from host import Address, Person, Source
from host.admin import upkeep
from host.match.clock import DAY, HOUR, MINUTE
from host.play.daily import PAR_TIMER
from host.play.matches import COMPUTER_TIMER
from tests import pseudo
from tests.opponent import hasty
from tests.sim import alts, answer, buttons, said, text


@pytest.fixture(autouse=True)
def opponent(request):
    """Hasty, unless a test asks for the real one."""
    if not hasattr(request, "param"):
        request.getfixturevalue("hasty_computers")


async def run(sim, player, channel=None):
    return answer(await player.slash(channel or sim.channel, "jaipur daily"))


async def begin(sim, player):
    await run(sim, player)
    return await sim.match()


async def play_out(sim, match, choose=None):
    """Through the host, which is quick."""
    with sim.fast_forward():
        while (match := await sim.match(match)).running:
            if match.awaited:
                move = choose(match) if choose else hasty(match.view(0), match.seed)
                await sim.host.play(match.id, match.seats[0].user_id, move)
            else:
                await sim.host.timers.handlers[COMPUTER_TIMER](match.id)
    await sim.env.settle()
    return match


async def finish(sim, player, choose=None):
    return await play_out(sim, await begin(sim, player), choose)


async def profile(sim):
    return text(answer(await sim.alice.slash(sim.channel, "profile")))


async def until_midnight(sim, plus=0):
    await sim.env.advance_time(DAY - sim.host.now() % DAY + plus)


def margin(match):
    return game.margin(match.view(0), 0)


def signed(number):
    return f"{number:+}".replace("-", "−")


async def test_everyone_gets_the_days_deal_in_private_and_the_next_day_another(sim):
    hand = await run(sim, sim.alice)
    first = await sim.match()
    await sim.restart()
    await sim.bob.user.slash("jaipur daily")
    second = await sim.match()
    assert hand.flags.ephemeral
    assert "Hint" not in buttons(hand)
    assert "· Daily deal" in said(await sim.alice.slash(sim.channel, "matches"))
    assert first.id != second.id
    assert alts(sim.hand(sim.alice, first)) == alts(sim.hand(sim.bob, second))
    assert "One attempt" in text(await run(sim, sim.alice))
    assert (await sim.match()).id == second.id
    await until_midnight(sim, 2 * HOUR)
    assert (await begin(sim, sim.alice)).seed != first.seed
    assert not (await sim.match(first)).running
    assert sim.public() == []


async def test_two_presses_at_once_begin_one_attempt(sim):
    person = Person(sim.alice.id, "Alice")
    address = Address(sim.channel.id, sim.channel.id, public=False)
    with sim.as_bot():
        both = [sim.host.daily.begin(person, sim.guild.id, address) for _ in range(2)]
        one, other = await asyncio.gather(*both)
    await sim.env.settle()
    assert one.id == other.id


@pytest.mark.parametrize("opponent", ["real"], indirect=True)
async def test_the_computer_replies_alike_after_a_restart_and_in_a_crowd(sim):
    logs = []
    for player, crowd in ((sim.alice, 0), (sim.bob, 50)):
        await sim.restart()
        sim.host.thinker._waiting += crowd
        match = await begin(sim, player)
        for _ in range(2):
            await sim.type(player, hasty(match.view(0), b""))
            match = await sim.match(match)
        logs.append(match.log)
    assert len(logs[0]) >= 4
    assert logs[0] == logs[1]


async def test_the_finish_shows_margin_par_rank_and_streak_and_counts_in_no_standings(sim):
    alices = await finish(sim, sim.alice)
    shown = text(sim.hand(sim.alice, alices))
    # She played as the opponent would have, which is what par is.
    assert f"Margin: **{signed(margin(alices))}**" in shown
    assert f"**Level with par** (par: {signed(margin(alices))})" in shown
    assert "Rank **1** of 1 on **Bazaar**" in shown
    assert "Daily streak: **1 day**" in shown
    assert not {"Rematch", "Replay", "Review"} & set(buttons(sim.hand(sim.alice, alices)))

    bobs = await finish(sim, sim.bob, sim.choose)
    assert margin(bobs) > margin(alices)
    assert f"{margin(bobs) - margin(alices)} better than par" in text(sim.hand(sim.bob, bobs))
    board = text(await run(sim, sim.alice))
    assert re.findall(r"`#(\d)` \*\*(\w+)", board) == [("1", "Bob"), ("2", "Alice")]
    assert "Rank **2** of 2" in board
    assert sim.sql("SELECT * FROM standings") == sim.sql("SELECT * FROM results") == []

    sim.sql("INSERT INTO bars VALUES (?, ?)", sim.guild.id, sim.bob.id)
    assert "Rank **1** of 1" in text(await run(sim, sim.alice))
    with sim.as_bot():
        await sim.host.moderation.void(sim.guild.id, alices.id)
    assert "Nobody here has a result" in text(await run(sim, sim.alice))


async def test_nothing_gives_the_deal_away_until_its_day_ends(sim):
    match = await finish(sim, sim.alice)
    for command in ("replay", "jaipur review"):
        assert "secret" in said(await sim.alice.slash(sim.channel, command))
        assert "secret" in said(await sim.alice.user.slash(command, match=match.name))
    running = await begin(sim, sim.bob)
    assert "no hints" in said(await sim.bob.slash(sim.channel, "jaipur hint"))
    assert "no hints" in said(await sim.bob.slash(sim.channel, "jaipur hint", match=running.name))
    for command in ("replay", "jaipur review", "jaipur board"):
        for name in (match.name, running.name):
            assert not alts(answer(await sim.carol.slash(sim.channel, command, match=name)))
    await sim.bob.slash(sim.channel, "jaipur board")
    exported = await anext(sim.host.privacy.export(sim.alice.id))
    assert match.seed.hex().encode() not in exported
    (attempt,) = json.loads(exported)["daily"]
    assert (attempt["match"], attempt["margin"]) == (match.name, margin(match))
    assert sim.public() == []
    await until_midnight(sim)
    assert alts(answer(await sim.alice.slash(sim.channel, "replay")))


async def test_a_shared_result_names_no_card_and_lets_others_play(sim):
    match = await finish(sim, sim.alice)
    await sim.alice.click(await run(sim, sim.alice), label="Share")
    again = await sim.alice.click(await run(sim, sim.alice), label="Share")
    assert "already shared" in said(again)
    (shared,) = sim.public()
    assert f"**Alice**\n🪙 Margin: **{signed(margin(match))}**" in shared.content
    assert not shared.attachments
    hand = answer(await sim.bob.click(shared, label="Play today's deal"))
    assert hand.flags.ephemeral
    assert (await sim.match()).seed == match.seed
    assert [text(message) for message in sim.public()] == [shared.content]


async def test_an_attempt_joins_the_board_of_each_server_where_its_player_asks(sim):
    await sim.alice.user.slash("jaipur daily")
    match = await play_out(sim, await sim.match())
    assert "Rank" not in text(sim.hand(sim.alice, match))
    assert "in a server" in text(answer(await sim.alice.user.slash("jaipur daily")))
    await finish(sim, sim.bob)
    assert "Alice" not in text(await run(sim, sim.bob))
    assert re.findall(r"`#1` \*\*(\w+)", text(await run(sim, sim.alice))) == ["Alice", "Bob"]

    await sim.remove_bot()
    await sim.env.advance_time(31 * DAY)
    assert sim.sql("SELECT * FROM listings") == []
    assert sim.sql("SELECT match_id FROM attempts") == [(match.id,)]


async def test_the_next_day_brings_yesterdays_winner_and_review_and_a_longer_streak(sim):
    first = await finish(sim, sim.alice)
    await until_midnight(sim)
    assert "Daily streak: **1 day**" in await profile(sim)
    await finish(sim, sim.alice)
    board = await run(sim, sim.alice)
    assert f"Yesterday's winner: **Alice**, with {signed(margin(first))}" in text(board)
    assert "Daily streak: **2 days**" in text(board)
    review = await sim.alice.click(board, label="Yesterday's review")
    assert f"Review of {first.name}" in said(review)
    await sim.env.advance_time(2 * DAY)
    assert "Daily streak" not in (lapsed := await profile(sim))
    assert "Best daily deal: **Level with par**" in lapsed


async def test_an_attempt_that_runs_past_midnight_keeps_the_streak_but_is_on_no_board(sim):
    await until_midnight(sim, -2 * MINUTE)
    match = await begin(sim, sim.alice)
    await sim.env.advance_time(5 * MINUTE)
    assert "only for your streak" in text(await run(sim, sim.alice))
    await play_out(sim, match)
    await finish(sim, sim.alice)
    board = text(await run(sim, sim.alice))
    assert "Daily streak: **2 days**" in board
    assert "Yesterday's winner" not in board


async def test_resigning_uses_the_attempt_and_gives_no_result(sim):
    await sim.resign(sim.alice, await begin(sim, sim.alice))
    board = await run(sim, sim.alice)
    assert "no result" in text(board)
    assert "Share" not in buttons(board)
    assert sim.sql("SELECT count(*) FROM matches WHERE source = ?", Source.DAILY) == [(1,)]


async def test_deleting_ones_data_gives_no_second_attempt_and_keeps_no_id(sim):
    await begin(sim, sim.alice)
    with sim.as_bot():
        await sim.host.privacy.erase(sim.alice.id)
    await sim.restart()
    assert "before deleting your data" in text(await run(sim, sim.alice))
    await sim.env.advance_time(60 * MINUTE)
    assert sim.traces_of(sim.alice) == []
    assert (await begin(sim, sim.bob)).running
    await until_midnight(sim, 1)
    assert (await begin(sim, sim.alice)).seats[0].user_id == sim.alice.id


async def test_the_board_is_in_its_readers_language(sim, locales, tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)
    locales[sim.alice.id] = pseudo.PSEUDO
    await finish(sim, sim.alice)
    board = await run(sim, sim.alice)
    words = re.sub(r"<t:\d+:R>", "", " ".join([text(board), *buttons(board)]))
    assert pseudo.english_in(words, "Alice", "Bazaar") == []


async def test_a_restore_reopens_an_attempt_and_a_purge_takes_it_with_its_server(sim, tmp_path):
    match = await begin(sim, sim.alice)
    await upkeep.backup(sim.path, tmp_path / "copy")
    await play_out(sim, match)
    await sim.bots[-1].close()
    shutil.copy(tmp_path / "copy", sim.path)
    await sim.restart()
    assert "One attempt" in text(sim.dms(sim.alice)[-1])
    await sim.remove_bot()
    await sim.env.advance_time(31 * DAY)
    assert sim.sql("SELECT * FROM attempts") == sim.sql("SELECT * FROM listings") == []


async def test_a_result_is_not_shared_until_its_par_is_known(sim):
    sim.host.timers.handlers[PAR_TIMER] = lambda _: asyncio.sleep(0)
    await finish(sim, sim.alice)
    assert "in a moment" in said(await sim.alice.click(await run(sim, sim.alice), label="Share"))
    assert sim.public() == []


async def test_a_bare_replay_passes_over_todays_secret_attempt(sim):
    earlier = await sim.win(sim.alice, sim.bob)
    await finish(sim, sim.alice)
    assert earlier.name in said(await sim.alice.slash(sim.channel, "replay"))


async def test_with_dms_off_the_finished_hand_gives_the_score(sim):
    await sim.prefer(sim.alice, "DMs: on")
    sun, moon = (await finish(sim, sim.alice)).view(0).round.result.rupees
    assert f"☀️ {sun}, 🌙 {moon}" in text(sim.private(sim.alice)[-1])
