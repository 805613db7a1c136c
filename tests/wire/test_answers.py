"""Answers whose connection drops, a gateway that goes silent, and Discord's limits."""

import asyncio

import aiohttp
import pytest
from discord import HTTPException

from cogs.app import gateway
from cogs.core.attachments import Attachments
from cogs.delivery import throttle
from tests.standin import Fault
from tests.standin.limits import too_fast
from tests.standin.model import LOADING
from tests.wire.audit import assert_all_is_well, eventually, play_on
from tests.wire.inline import inline_bot  # noqa: F401
from tests.wire.players import TABLE, Duel

FILL = "PATCH /webhooks/{app}/{token}/messages/{message}"
OPEN_DM = "POST /users/@me/channels"


@pytest.fixture
def speed():
    return {"latency": 0, "window": 0}


@pytest.fixture
async def duel(discord, channels, bot):
    await play_on([started := Duel(discord.world, channels[0])], 1)
    await assert_all_is_well(bot, [started])
    return started


@pytest.mark.parametrize("fault", [Fault.LOST_REQUEST, Fault.LOST_REPLY])
async def test_an_answer_whose_connection_drops_twice_is_tried_again(
    discord, bot, duel, fault, monkeypatch
):
    monkeypatch.setattr("cogs.delivery.delivery.RETRY_SECONDS", (0, 0))
    monkeypatch.setattr("cogs.core.reply.RETRY_SECONDS", (0, 0))
    user, dm = duel.users[0], discord.world.dm(duel.users[0])
    for asker, place, name in (
        (5, duel.channel, "board"),
        (user, duel.channel, "board"),
        (user, dm, "hand"),
    ):
        discord.faults.scripted[FILL] = script = [fault] * 2
        asked = discord.world.slash(asker, place, f"jaipur {name}")
        await eventually(lambda it=asked, s=script: not s and not it.original.flags & LOADING)
        await assert_all_is_well(bot, [duel])
        assert asked.original.attachments and not asked.original.deleted


async def test_a_hand_that_landed_unknown_to_the_bot_goes_when_another_is_asked_for(
    discord, bot, duel, monkeypatch
):
    monkeypatch.setattr("cogs.delivery.delivery.RETRY_SECONDS", (600, 600))
    user, dm = duel.users[0], discord.world.dm(duel.users[0])
    discord.faults.scripted[FILL] = script = [Fault.LOST_REPLY] * 2
    first = discord.world.slash(user, dm, "jaipur hand")
    await eventually(lambda: not script)
    second = discord.world.slash(user, dm, "jaipur hand")
    await eventually(lambda: first.original.deleted and duel.live[user] is second.original)
    await assert_all_is_well(bot, [duel])


async def test_edits_of_one_message_never_keep_a_picture_that_another_has_dropped(
    discord, bot, duel
):
    services, table = bot.client.services, duel.live[TABLE]
    match, presenter = await services.host.matches.get(duel.match_id), services.presenters["jaipur"]
    one, other = (presenter.hand(services.host.snapshot(match, seat), "") for seat in (0, 1))
    edit = bot.client.get_partial_messageable(duel.channel.id).get_partial_message(table.id).edit
    attachments, tried = Attachments(), asyncio.Event()

    async def retried(**arguments):
        await tried.wait()
        return await edit(**arguments)

    await attachments.edit(table.id, one, edit)
    edits = asyncio.gather(
        attachments.edit(table.id, one, retried), attachments.edit(table.id, other, edit)
    )
    await bot.client.http.start_private_message(5)  # a round trip, in which the second could land
    tried.set()
    await edits
    assert not discord.refusals and other.pictures[1].stem in str(table.components)


async def test_a_slow_send_does_not_hide_what_an_edit_has_since_changed(discord, bot, duel):
    services = bot.client.services
    match, presenter = await services.host.matches.get(duel.match_id), services.presenters["jaipur"]
    one, other = (presenter.hand(services.host.snapshot(match, seat), "") for seat in (0, 1))
    sent = await bot.client.get_partial_messageable(duel.channel.id).send(**await one.to_send())
    attachments = Attachments()
    await attachments.edit(sent.id, other, sent.edit)
    attachments.note(sent)
    await attachments.edit(sent.id, one, sent.edit)
    assert not discord.refusals


async def test_a_heartbeat_tells_a_live_gateway_from_a_silent_one(discord, bot, monkeypatch):
    monkeypatch.setattr(gateway, "ANSWER_WITHIN", 60)
    assert await gateway._heard(bot.client)
    discord.world.gateway.silent = True
    monkeypatch.setattr(gateway, "ANSWER_WITHIN", 0.1)
    assert not await gateway._heard(bot.client)
    discord.world.gateway.silent = False


async def test_retries_are_paced_and_a_global_refusal_pauses_every_call(discord, bot, monkeypatch):
    paced, pauses, wait = [], [], bot.client.throttle.wait
    monkeypatch.setattr(bot.client.throttle, "wait", lambda: paced.append(1) or wait())
    monkeypatch.setattr(bot.client.throttle, "pause", pauses.append)
    discord.faults.refusing[OPEN_DM] = too_fast(0.01, is_global=True)
    with pytest.raises(HTTPException):
        await bot.client.http.start_private_message(5)
    assert len(paced) >= len(pauses) == discord.counted[OPEN_DM] == 5


@pytest.mark.parametrize("banned", [True, False])
async def test_nothing_is_sent_during_a_ban_or_on_the_brink_of_one(discord, bot, banned):
    discord.faults.banned_for = 900 * banned
    discord.world.closed_dms.add(5)
    dm = bot.client.get_partial_messageable(discord.world.dm(5).id)
    if not banned:
        now = asyncio.get_running_loop().time()
        bot.client.throttle._refusals.extend([now] * (throttle.MOST_REFUSALS - 1))
    for error in (HTTPException, aiohttp.ClientConnectionError):
        with pytest.raises(error):
            await dm.send("Your move.")
    assert discord.refusals.total() == 1
    assert ("has banned this address" if banned else "bring on a ban") in bot.log


async def test_a_hand_that_is_pressed_before_its_retry_is_not_taken_for_a_private_one(
    discord, bot, duel, monkeypatch
):
    monkeypatch.setattr("cogs.delivery.delivery.RETRY_SECONDS", (600, 600))
    user = duel.offers()[0].user
    discord.faults.scripted[FILL] = script = [Fault.LOST_REPLY] * 2
    asked = discord.world.slash(user, discord.world.dm(user), "jaipur hand")
    await eventually(lambda: not script)
    await play_on([duel], 1)
    await assert_all_is_well(bot, [duel])
    discord.world.slash(user, duel.channel, "jaipur hand")  # which replaces any private one
    await eventually(lambda: duel.live[user].only_for)
    await play_on([duel], 1)
    assert not asked.original.deleted
