"""Finding a game, and finding your way among your matches."""

import re

import discord
import pytest

from host import Status
from host.play import lobbies
from tests.sim import answer, buttons, enabled, menu, said, text


@pytest.fixture
def backroom(sim):
    """A channel that Alice cannot see."""
    closed = {sim.alice: discord.PermissionOverwrite(view_channel=False)}
    return sim.guild.create_text_channel("backroom", overwrites=closed)


async def listed(sim, player):
    return answer(await player.slash(sim.channel, "matches"))


async def waiting_for(sim, seat, **options):
    return await sim.skip(await sim.challenge(**options), lambda m: m.awaited == (seat,))


async def test_next_match_opens_the_hand_whose_time_runs_out_first(sim):
    slow = await waiting_for(sim, 0, pace="slow")
    soon, played = await waiting_for(sim, 0), await waiting_for(sim, 0)
    assert "Next match" not in buttons(sim.hand(sim.alice, played))
    for match, following in ((played, soon), (soon, slow)):
        await sim.tap_turn(match)
        await sim.alice.user.click(sim.hand(sim.alice, match), label="Next match")
        assert sim.dms(sim.alice)[-1].id == sim.hand(sim.alice, following).id
    await sim.tap_turn(slow)
    assert "Next match" not in buttons(sim.hand(sim.alice, slow))
    stale = await sim.alice.user.click(sim.hand(sim.alice, played), label="Next match")
    assert "No other match" in said(stale)
    assert "Next match" not in buttons(sim.hand(sim.alice, played))


async def test_next_match_leads_to_a_race_as_well(sim):
    race = answer(await sim.alice.slash(sim.channel, "jodhpur race", pace="relaxed"))
    await sim.alice.click(race, label="Start")
    match = await waiting_for(sim, 1)
    pressed = await sim.alice.user.click(sim.hand(sim.alice, match), label="Next match")
    assert "Jodhpur" in text(answer(pressed))


async def test_a_win_that_can_be_claimed_needs_you(sim):
    match = await waiting_for(sim, 1, pace="live")
    await sim.env.advance_time(200)
    needs_her = text(await listed(sim, sim.alice)).partition("Waiting for you")[2]
    assert match.name in needs_her
    assert "claim the win" in needs_her


async def test_any_challenge_can_be_withdrawn_or_declined_from_the_list(sim):
    await sim.alice.slash(sim.channel, "jaipur challenge")
    await sim.bob.slash(sim.channel, "jaipur challenge", opponent=sim.alice)
    await sim.alice.user.slash("matches")
    for verb in ("Withdraw", "Decline"):
        await sim.pick(sim.alice, await listed(sim, sim.alice), "Withdraw", [verb])
    assert sim.sql("SELECT status FROM matches ORDER BY id") == [("withdrawn",), ("declined",)]
    assert "You have no matches" in text(sim.private(sim.alice)[-1])


async def test_a_full_list_is_paged_and_leaves_nothing_out(sim, monkeypatch):
    monkeypatch.setattr(lobbies, "MOST_CHALLENGES_A_MINUTE", 99)
    monkeypatch.setattr(lobbies, "MOST_OPEN_CHALLENGES", 99)
    for _ in range(lobbies.MOST_OPEN_MATCHES):
        await sim.alice.slash(sim.channel, "jaipur challenge", opponent=sim.bob)
    first = await listed(sim, sim.alice)
    assert len(menu(first, "Withdraw").options) == lobbies.MOST_OPEN_MATCHES
    pages = [first]
    while "Next" in enabled(pages[-1]):
        await sim.alice.click(pages[-1], label="Next")
        pages.append(sim.private(sim.alice)[-1])
    shown = re.findall(r"\[([\w-]+)\]", "".join(map(text, pages)))
    assert sorted(shown) == sorted(name for (name,) in sim.sql("SELECT name FROM matches"))


async def test_others_matches_are_listed_completed_and_shown_only_where_they_can_be_seen(
    sim, backroom
):
    names = {}
    for channel, pace in ((sim.channel, "slow"), (backroom, "relaxed")):
        running = await sim.challenge(sim.bob, sim.carol, channel)
        await sim.bob.slash(channel, "jaipur challenge", pace=pace)
        names[channel] = [running.name, (await sim.match()).name]
    shown = re.findall(r"\[([\w-]+)\]", text(await listed(sim, sim.alice)))
    assert sorted(shown) == sorted(names[sim.channel])
    seen, hidden = names[sim.channel][0], names[backroom][0]
    for typed in ("", seen[:-1].replace("-", " ").title(), "carol"):
        offered = await sim.alice.autocomplete(sim.channel, "jaipur board", "match", typed)
        assert [choice["value"] for choice in offered] == [seen]
    for command in ("jaipur board", "jaipur log"):
        assert "Carol" in said(await sim.alice.slash(sim.channel, command, match=seen))
        assert "no such match" in said(await sim.alice.slash(sim.channel, command, match=hidden))


async def test_a_waiting_challenge_on_the_same_terms_is_offered_first(sim, backroom):
    await sim.bob.slash(backroom, "jaipur challenge")
    own = answer(await sim.alice.slash(sim.channel, "jaipur challenge"))
    assert "Withdraw" in buttons(own)  # Bob's is out of her sight
    await sim.alice.click(own, label="Withdraw")
    await sim.bob.slash(sim.channel, "jaipur challenge", pace="slow")
    await sim.bob.slash(sim.channel, "jaipur challenge", rated=False)
    offer = answer(await sim.alice.slash(sim.channel, "jaipur challenge", rated=False))
    assert offer.flags.ephemeral
    assert "**Bob** is already waiting for a match on the same terms" in text(offer)
    await sim.alice.click(offer, label="Accept")
    assert sim.sql("SELECT rated FROM matches WHERE status = 'running'") == [(0,)]
    assert "You are in" in text(sim.private(sim.alice)[-1])


async def test_an_offer_on_other_terms_shows_both_and_turning_it_down_keeps_ones_own(sim):
    await sim.carol.slash(sim.channel, "jodhpur race")
    await sim.carol.slash(sim.channel, "jaipur challenge", opponent=sim.member("Dev"))
    await sim.bob.slash(sim.channel, "jaipur challenge", pace="slow", rated=False)
    options = {"pace": "live", "herds": "open", "length": "round"}
    offer = answer(await sim.alice.slash(sim.channel, "jaipur challenge", **options))
    waiting, theirs, hers = text(offer).splitlines()
    assert waiting.startswith("**Bob** is already waiting for a match, on other terms")
    assert theirs == "**3 days a turn · about 140 moves, which can take months · unrated**"
    terms = "3 minutes a turn · one round · herds open · about 55 moves in 20 minutes"
    assert hers == f"-# You asked for: {terms}"
    await sim.restart()
    await sim.alice.click(offer, label="Open my own")
    lobby = await sim.match()
    assert (lobby.status, lobby.seats[0].name, lobby.terms.rated) == (Status.LOBBY, "Alice", True)
    assert {"pace": lobby.terms.pace, **lobby.terms.options} == options
    assert "**Alice** challenges anyone" in text(sim.public()[-1])


async def test_a_member_is_challenged_from_their_menu(sim):
    invitation = answer(await sim.alice.context_menu(sim.channel, "Challenge to Jaipur", sim.bob))
    await sim.bob.click(invitation, label="Accept")
    assert (await sim.match()).running
    assert "yourself" in said(
        await sim.alice.context_menu(sim.channel, "Challenge to Jaipur", sim.alice)
    )


async def test_an_unrated_round_says_so_before_and_after_and_its_rematch_keeps_both(sim):
    options = {"opponent": sim.bob, "length": "round", "rated": False}
    invitation = answer(await sim.alice.slash(sim.channel, "jaipur challenge", **options))
    assert "one round" in text(invitation)
    await sim.bob.click(invitation, label="Accept")
    opening = sim.table(match := await sim.match())
    match = await sim.skip(match, lambda _: False)
    assert sorted(match.view(None).seals) == [0, 1]
    assert all("is unrated" in text(each) for each in (invitation, opening, sim.table(match)))
    assert sim.sql("SELECT * FROM standings") == []
    for player in (sim.alice, sim.bob):
        await player.click(sim.table(match), label="Rematch")
    again = await sim.match()
    assert (again.running, again.terms.rated, again.terms.options["length"]) == (
        True,
        False,
        "round",
    )


async def test_a_lobby_that_someone_has_joined_waits_for_its_opener(sim):
    lobby = (await sim.alice.slash(sim.channel, "jodhpur race")).response
    assert "Waiting for you" not in text(await listed(sim, sim.alice))
    await sim.bob.click(lobby, label="Join")
    assert re.search("Waiting for you\n.*\n.*you can start it", text(await listed(sim, sim.alice)))
    assert "Waiting for you" not in text(await listed(sim, sim.bob))
