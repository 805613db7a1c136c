"""Who sits in a race, and under what name."""

import re

from tests.sim import answer, said, text


async def test_an_opener_with_company_is_asked_before_the_race_is_called_off(sim, track):
    lobby = (await track.type(sim.alice, "race")).response
    await sim.bob.click(lobby, label="Join")
    assert "for everyone" in said(await track.type(sim.alice, "leave"))
    asked = answer(await sim.alice.click(lobby, label="Leave"))
    assert (await sim.match()).status.open
    await sim.alice.click(asked, label="Call it off")
    assert "withdrawn" in text(sim.public()[0])
    alone = (await track.type(sim.alice, "race")).response
    await sim.alice.click(alone, label="Leave")
    assert not (await sim.match()).status.open


async def test_nobody_drives_under_anothers_name_whoever_came_first(sim, track):
    lobby = (await track.type(sim.alice, "race", computers=1)).response
    await track.type(sim.alice, "name", name="Carol")
    await sim.bob.click(lobby, label="Join")
    for name in ("ALICE", " á l i c e. ", "carol"):
        assert "goes by that name" in said(await track.type(sim.bob, "name", name=name))
    await track.type(sim.bob, "name", name="Computer")
    await sim.carol.click(lobby, label="Join")
    await sim.alice.click(lobby, label="Start")
    await track.skip(lambda match: match.view(None).flips)
    named = re.findall(r"\d\. (\w+), space \d+/21\. (\w+)", track.alt)
    suits = {"Alice": "Hearts", "Bob": "Spades", "Carol": "Diamonds", "Computer": "Clubs"}
    assert sorted(named) == sorted(suits.items())


async def test_a_rematch_keeps_each_drivers_name(sim, track):
    await track.lined_up(2)
    await track.type(sim.alice, "name", name="Raju")
    await track.type(sim.bob, "name", name="Toofan")
    await track.skip()
    for player in (sim.bob, sim.alice):
        await track.press(player, "Rematch")
    assert "At the line: 🔴♡ Toofan (Bob) and 🟣♤ Raju (Alice)." in text(sim.public()[-1])


async def test_a_rematch_calls_the_last_races_drivers(sim, track):
    await track.lined_up(3, computers=1)
    await track.skip()
    await track.press(sim.bob, "Rematch")
    assert {user.id for user in sim.public()[-1].mentions} == {sim.alice.id, sim.carol.id}


async def test_a_name_that_the_picture_cannot_letter_stands_beside_its_suit(sim, track):
    lobby = (await track.type(sim.alice, "race")).response
    await sim.member("山田太郎").click(lobby, label="Join")
    await sim.alice.click(lobby, label="Start")
    assert "-# 🔴♡ Alice · 🟣♤ 山田太郎" in track.text
    assert "山田太郎, space 0/21. Spades" in track.alt
