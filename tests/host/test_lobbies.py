"""Challenges: how long they last, their limits, and whom they may notify."""

import asyncio
from dataclasses import replace

import pytest

from engine.jaipur.game import JAIPUR
from host import Pace, Refusal, Status, Terms
from host.play import lobbies
from tests.hosting import GUILD, HERE


async def challenge(hosting, opener=None, address=HERE, pace=Pace.RELAXED, **terms):
    terms = Terms(game=JAIPUR, options={}, pace=pace, guild_id=GUILD, **terms)
    return await hosting.host.lobbies.open(opener or hosting.alice, terms, address)


async def address_of(hosting, lobby):
    return (await hosting.host.addresses.of([lobby.id]))[lobby.id]


@pytest.mark.parametrize(("pace", "lasts"), [(Pace.LIVE, 15 * 60), (Pace.RELAXED, 24 * 3600)])
async def test_an_unanswered_challenge_expires(hosting, pace, lasts):
    await challenge(hosting, pace=pace)
    await hosting.advance(lasts - 10)
    assert (await hosting.match()).status is Status.LOBBY
    await hosting.advance(20)
    assert (await hosting.match()).status is Status.EXPIRED


async def test_limits_are_stated_when_they_are_reached(hosting, monkeypatch):
    for _ in range(lobbies.MOST_OPEN_CHALLENGES):
        lobby = await challenge(hosting)
    with pytest.raises(Refusal, match="10 challenges waiting"):
        await challenge(hosting)
    monkeypatch.setattr(lobbies, "MOST_CHALLENGES_A_MINUTE", 10)
    await hosting.host.lobbies.leave(lobby.id, hosting.alice.id)
    with pytest.raises(Refusal, match="10 matches in a minute"):
        await challenge(hosting)
    await hosting.advance(61)
    monkeypatch.setattr(lobbies, "MOST_OPEN_MATCHES", 9)
    with pytest.raises(Refusal, match="You are in 9 matches"):
        await challenge(hosting)


async def test_a_crowd_of_unaccepted_challenges_stops_pinging(hosting):
    pings = []
    for number in range(lobbies.MOST_UNANSWERED_PINGS + 1):
        lobby = await challenge(hosting, hosting.member(f"Fan {number}"), invited_id=hosting.bob.id)
        pings.append((await address_of(hosting, lobby)).pings)
    assert pings == [True] * lobbies.MOST_UNANSWERED_PINGS + [False]


async def test_a_refused_challenge_does_not_use_up_the_roles_mention(hosting, monkeypatch):
    calling = replace(HERE, role_id=5)
    monkeypatch.setattr(lobbies, "MOST_OPEN_CHALLENGES", 1)
    await challenge(hosting)
    with pytest.raises(Refusal):
        await challenge(hosting, address=calling)
    opened = [await challenge(hosting, each, calling) for each in (hosting.bob, hosting.carol)]
    assert [(await address_of(hosting, each)).role_id for each in opened] == [5, None]


async def test_a_name_is_known_for_news_before_the_store_has_heard_of_it(host, hosting):
    noticing = asyncio.create_task(host.players.notice(hosting.bob, GUILD))
    await asyncio.sleep(0)
    assert await host.players.name_on(GUILD, hosting.bob.id) == "Bob"
    await noticing
