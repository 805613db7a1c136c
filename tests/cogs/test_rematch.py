"""The next game between the same two, and their score so far."""

from cogs.core.wording import result_notes
from host import Person
from tests.hosting import GUILD, HERE
from tests.sim import buttons, said, text


async def test_a_rematch_asked_for_in_the_dm_reaches_the_partner_there_and_keeps_nicknames(sim):
    meera = sim.member("m_1987", nick="Meera")
    match = await sim.resign(sim.bob, await sim.challenge(meera, sim.bob))
    await meera.user.click(sim.hand(meera, match), label="Rematch")
    again = await meera.user.click(sim.hand(meera, match), label="Rematch")
    assert said(again).endswith("It is waiting to start.")
    (offer,) = (message for message in sim.dms(sim.bob) if "rematch" in text(message))
    assert text(offer) == text(sim.public()[-1])
    assert "**Meera** challenges" in text(offer)
    await sim.bob.user.click(offer, label="Accept")
    assert not any("Accept" in buttons(message) for message in sim.dms(sim.bob))
    rematch = await sim.match()
    assert (rematch.running, [seat.name for seat in rematch.seats]) == (True, ["Meera", "Bob"])
    assert sim.sql("SELECT name FROM members WHERE user_id = ?", meera.id) == [("Meera",)]


async def test_a_partner_who_wants_no_nudges_gets_no_offer_by_dm(sim):
    await sim.prefer(sim.bob, "Nudges: on")
    match = await sim.resign(sim.bob, await sim.challenge())
    await sim.alice.user.click(sim.hand(sim.alice, match), label="Rematch")
    assert "rematch" in text(sim.public()[-1])
    assert not any("rematch" in text(message) for message in sim.dms(sim.bob))


async def test_only_a_name_seen_on_a_server_replaces_the_name_there(hosting):
    match = await hosting.resign(hosting.bob, await hosting.challenge())
    for person, seen_in, name in ((hosting.alice, None, "Alice"), (hosting.bob, GUILD, "New")):
        renamed = Person(person.id, "New", seen_in=seen_in)
        again = await hosting.host.lobbies.rematch(match, renamed, HERE)
        assert again.seats[-1].name == name


async def test_a_result_gives_the_score_between_the_two_as_it_stood_then(hosting):
    alice, bob, carol = hosting.alice, hosting.bob, hosting.carol
    first = await hosting.win(alice, bob)
    await hosting.advance(24 * 3600 + 1)
    await hosting.win(alice, carol)
    await hosting.win(alice, bob)
    third = await hosting.win(bob, alice)
    await hosting.restart()
    scores = [result_notes(hosting.host.snapshot(await hosting.match(m))) for m in (first, third)]
    assert [score.splitlines()[-1] for score in scores] == [
        "-# Head to head: **Alice** 1–0 **Bob**",
        "-# Head to head: **Bob** 1–2 **Alice**",
    ]
