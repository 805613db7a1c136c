"""A match is shown only to its players and to those who can see its channel."""

import discord
import pytest

from cogs.core.watching import shown_to_readers
from tests.cogs.tournaments.conftest import Cup
from tests.sim import answer, buttons, menu, said, text

HIDDEN = discord.PermissionOverwrite(view_channel=False)
SHOWN = discord.PermissionOverwrite(view_channel=True)
VIEW = discord.Permissions(view_channel=True)


@pytest.fixture
def admin(sim):
    return sim.admin()


@pytest.fixture
def vault(sim, admin):
    return sim.guild.create_text_channel("vault", overwrites={sim.carol: HIDDEN, admin: HIDDEN})


@pytest.fixture
async def secret(sim, vault):
    match = await sim.skip(await sim.challenge(channel=vault), lambda match: match.turn >= 10)
    return await sim.resign(sim.bob, match)


async def test_no_command_or_suggestion_shows_it_to_an_outsider(sim, secret, admin):
    for command in ("replay", "jaipur review", "jaipur board", "jaipur log"):
        assert "no such match" in said(
            await sim.carol.slash(sim.channel, command, match=secret.name)
        )
        assert await sim.carol.autocomplete(sim.channel, command, "match", secret.name) == []
    assert await admin.autocomplete(sim.channel, "server", "void", secret.name) == []
    assert "no such match" in said(await admin.slash(sim.channel, "server", void=secret.name))
    assert secret.name not in said(await admin.slash(sim.channel, "server", player=sim.bob))
    dev = sim.member("Dev")
    assert "Replay of" in said(await dev.slash(sim.channel, "replay", match=secret.name))


async def test_a_profile_names_it_only_where_every_reader_may_see_it(sim, secret, vault):
    assert secret.name not in text(answer(await sim.alice.slash(sim.channel, "profile")))
    assert secret.name in text(answer(await sim.alice.slash(vault, "profile")))
    assert secret.name in said(await sim.alice.user.slash("profile"))


async def test_a_button_stops_showing_it_to_someone_who_is_shut_out(sim, secret, vault):
    dev = sim.member("Dev")
    replay = answer(await dev.slash(sim.channel, "replay", match=secret.name))
    assert "Next" in buttons(replay)
    sim.env.backend.delete_channel(vault.id)
    await sim.env.settle()
    assert "Only its players" in said(await dev.click(replay, label="Next"))


async def test_a_channel_is_shown_to_the_readers_of_one_that_is_no_more_open(sim):
    everyone = sim.guild.default_role
    sim.env.backend.edit_role(sim.guild.id, everyone.id, {"permissions": VIEW.value})
    staff, guests = sim.guild.create_role("Staff"), sim.guild.create_role("Guests")
    widening = [
        {everyone: HIDDEN, staff: SHOWN, sim.carol: HIDDEN},
        {everyone: HIDDEN, staff: SHOWN},
        {everyone: HIDDEN, staff: SHOWN, guests: SHOWN},
    ]
    ids = [sim.guild.create_text_channel("c", overwrites=each).id for each in widening]
    ids.append(sim.channel.id)
    await sim.env.settle()
    for reading, here in enumerate(ids):
        shown = [shown_to_readers(sim.bots[-1], here, there) for there in ids]
        assert shown == [other >= reading for other in range(len(ids))]


async def test_an_organiser_who_is_shut_out_sees_no_match(sim):
    cup = Cup(sim)
    outsider = sim.member(
        "Out",
        roles=[sim.guild.create_role("E", permissions=discord.Permissions(manage_events=True))],
    )
    lobby = sim.channel
    sim.channel = sim.guild.create_text_channel("vault", overwrites={outsider: HIDDEN})
    await cup.begin(4)
    matches = await cup.matches()
    await cup.concede(matches[0])
    sim.channel = lobby
    standings = answer(await outsider.slash(lobby, "tournament standings"))
    pairings = answer(await outsider.click(standings, label="Pairings"))
    tables = menu(pairings, "Look at a table")
    shown = said(
        await outsider.select(pairings, [tables.options[0].value], custom_id=tables.custom_id)
    )
    assert matches[0].name not in shown
