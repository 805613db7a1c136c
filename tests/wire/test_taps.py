"""What a tap costs in requests and uploads, and that it is answered in time whatever happens."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from cogs.core.attachments import REFUSALS_TO_BELIEVE
from tests.standin import Keeping
from tests.standin.routes import FOLLOW_UP
from tests.wire.audit import eventually, untidy, wrong_moves
from tests.wire.inline import inline_bot  # noqa: F401
from tests.wire.players import TABLE, Duel, controls
from tests.wire.taps import begin_an_exchange, reach_an_exchange, read_the_log


@pytest.fixture
def speed():
    return {"latency": 0, "window": 0}


@pytest.fixture
async def duel(discord, channels, bot):
    started = Duel(discord.world, channels[0])
    await asyncio.wait_for(reach_an_exchange(started), 60)
    return started


async def play_on(duel, moves):
    await asyncio.wait_for(duel.play(duel.turn + moves), 60)
    await eventually(lambda: duel.in_step and all(all(m.pictures) for m in duel.live.values()))


async def test_only_the_pictures_that_changed_are_uploaded(discord, duel, unhurried):
    offer = duel.offers()[0]
    (rival,) = (duel.live[user] for user in duel.users if user != offer.user)
    uploaded, mine, theirs = discord.uploaded, offer.hand.pictures, rival.pictures
    tap, _ = await begin_an_exchange(duel)
    assert (tap.requests, discord.uploaded, offer.hand.pictures) == (1, uploaded, mine)

    await duel.exchange(offer)
    await eventually(lambda: duel.in_step)
    assert rival.pictures[0] != theirs[0] and rival.pictures[1] == theirs[1]


async def test_a_crowd_reads_the_log_with_no_follow_up(discord, duel, unhurried):
    presses = await read_the_log(discord, duel, 40, gap=0.01)
    assert {each.requests for each in presses} == {1}
    assert (discord.exempt[FOLLOW_UP], discord.rate_limited) == (0, 0)


@pytest.mark.parametrize("keeping", [Keeping.REFUSED, Keeping.LOST])
@pytest.mark.parametrize("met_by", ["a tap", "a move"])
async def test_pictures_that_are_not_kept_are_uploaded_from_then_on(
    discord, bot, duel, keeping, met_by
):
    discord.faults.keeping = keeping
    if met_by == "a tap":
        offer = duel.offers()[0]
        await begin_an_exchange(duel)
        await eventually(lambda: all(offer.hand.pictures))
        await duel.exchange(offer)
    for _ in range(REFUSALS_TO_BELIEVE):
        await play_on(duel, 1)
    await eventually(lambda: "would not keep" in bot.log)

    broken, refused = [], discord.refusals.total()
    for place in duel.places:
        discord.world.watchers[place.id].append(lambda m: all(m.pictures) or broken.append(m))
    await play_on(duel, 2)
    assert (broken, discord.refusals.total()) == ([], refused)
    assert bot.log.count("would not keep") == 1
    assert wrong_moves(bot.database, [duel]) == []


async def test_no_interaction_waits_for_a_locked_database_to_be_acknowledged(
    discord, channels, bot, duel, monkeypatch
):
    monkeypatch.setattr("data.database.BUSY_SECONDS", 90)  # longer than the test waits
    world, table, user = discord.world, duel.live[TABLE], duel.offers()[0].user
    hand = duel.live[user]
    with closing(sqlite3.connect(bot.database, check_same_thread=False)) as other_program:
        await asyncio.to_thread(other_program.execute, "BEGIN IMMEDIATE")
        asked = [
            duel.move(),
            *(world.press(user, hand, each) for each in controls(hand, "jaipur.resign")),
            *(world.press(5, table, each) for each in table.controls),
            world.slash(user, channels[0], "jaipur hand"),
            world.slash(6, channels[1], "jaipur challenge"),
            world.slash(7, channels[1], "leaderboard"),
            world.autocomplete(user, channels[0], "jaipur take", "good"),
        ]
        await eventually(lambda: all(each.delay for each in asked))
    await play_on(duel, 1)
    await eventually(lambda: not untidy([duel]))
    assert wrong_moves(bot.database, [duel]) == []
