"""`/profile` in the DM, and a player's record against the computer."""

from tests.sim import answer, menu, said, text


def shown_server(profile):
    return next(each.label for each in menu(profile, "server").options if each.default)


async def test_in_the_dm_a_profile_is_ones_own_on_each_server_played_on(sim):
    assert "No results yet" in said(await sim.alice.user.slash("profile"))
    await sim.win(sim.alice, sim.bob)
    fort = sim.env.create_guild("Fort")
    alice, bob = fort.add_member(sim.alice.user), fort.add_member(sim.bob.user)
    match = await sim.challenge(alice, bob, fort.create_text_channel("games"))
    await sim.resign(sim.alice, await sim.skip(match, lambda m: m.turn >= 10))
    profile = answer(await sim.alice.user.slash("profile"))
    assert shown_server(profile) == "Fort"
    assert "won **0** of 1" in text(profile)
    profile = answer(await sim.pick(sim.alice.user, profile, "server", ["Bazaar"]))
    assert shown_server(profile) == "Bazaar"
    assert "won **1** of 1" in text(profile)
    assert "needs a server" in said(await sim.alice.user.slash("profile", player=sim.bob.user))


async def test_a_profile_has_the_record_against_each_level_played(hasty_computers, sim):
    for level in ("hard", "easy", "easy"):
        await sim.alice.user.slash("jaipur practice", level=level, length="round")
        match = await sim.match()
        assert match.terms.options["length"] == "round"
        await sim.resign(sim.alice, match)
    sim.sql("UPDATE matches SET places = '[1, 2]' WHERE id = ?", match.id)
    await sim.alice.user.slash("jaipur practice", level="normal")
    profile = text(answer(await sim.bob.slash(sim.channel, "profile", player=sim.alice)))
    assert [line for line in profile.splitlines() if "computer" in line] == [
        "Against the computer (easy): won **1** of 2",
        "Against the computer (hard): won **0** of 1",
    ]
