import discord
import pytest

from engine.shuffle import seed_hash
from host import Status
from tests.sim import alts, answer, buttons, said, text


async def challenge(sim, **options):
    return answer(await sim.alice.slash(sim.channel, "jaipur challenge", **options))


async def test_a_challenge_pings_the_friend_and_accepting_deals(sim):
    invitation = await challenge(sim, opponent=sim.bob)
    assert [user.id for user in invitation.mentions] == [sim.bob.id]
    await sim.bob.click(invitation, label="Accept")
    match = await sim.match()
    opening, table = sim.public()
    assert {user.id for user in opening.mentions} == {sim.alice.id, sim.bob.id}
    assert seed_hash(match.seed) in opening.content
    assert match.seed.hex() not in sim.env.transcript()
    assert "Alice" in text(table)
    assert "My hand" in buttons(table)
    for seat, player in enumerate((sim.alice, sim.bob)):
        shared, own = alts(sim.hand(player, match))
        assert shared == alts(table)[0]
        assert all(card in own for card in match.view(seat).round.traders[seat].hand)


async def test_anyone_but_the_challenger_may_accept_an_open_challenge(sim):
    invitation = await challenge(sim)
    assert "already in" in said(await sim.alice.click(invitation, label="Accept"))
    await sim.restart()
    await sim.carol.click(invitation, label="Accept")
    assert [seat.name for seat in (await sim.match()).seats] == ["Alice", "Carol"]


@pytest.mark.parametrize(
    ("who", "label", "fate"), [("bob", "Decline", "declined"), ("alice", "Withdraw", "withdrawn")]
)
async def test_a_challenge_can_be_called_off(sim, who, label, fate):
    await getattr(sim, who).click(await challenge(sim, opponent=sim.bob), label=label)
    (invitation,) = sim.public()
    assert fate in invitation.content
    assert not buttons(invitation)


async def test_someone_elses_button_gets_a_private_explanation(sim):
    invitation = await challenge(sim, opponent=sim.bob)
    for player, label, why in [
        (sim.carol, "Accept", "someone else"),
        (sim.carol, "Decline", "who was challenged"),
        (sim.alice, "Decline", "who was challenged"),
        (sim.bob, "Withdraw", "who made"),
    ]:
        assert why in said(await player.click(invitation, label=label))
    await sim.bob.click(invitation, label="Accept")
    table = sim.table(await sim.match())
    assert "not playing" in said(await sim.carol.click(table, label="My hand"))


async def test_yourself_a_bot_and_a_dm_cannot_be_challenged(sim):
    robot = sim.guild.add_member(sim.env.create_user("Robot", bot=True))
    assert "yourself" in text(await challenge(sim, opponent=sim.alice))
    assert "practice" in text(await challenge(sim, opponent=robot))
    assert "needs a server" in said(await sim.alice.user.slash("jaipur challenge"))
    assert sim.public() == sim.sql("SELECT * FROM matches") == []


async def test_a_missing_permission_is_named_at_the_challenge(sim):
    no_files = {sim.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = sim.guild.create_text_channel("text-only", overwrites=no_files)
    assert "**Attach Files**" in said(await sim.alice.slash(channel, "jaipur challenge"))


async def test_an_expired_challenge_says_so(sim):
    await challenge(sim, opponent=sim.bob, pace="live")
    await sim.env.advance_time(16 * 60)
    (invitation,) = sim.public()
    assert "expired" in invitation.content


async def test_challenges_cannot_ping_someone_again_and_again(sim):
    await sim.alice.click(await challenge(sim, opponent=sim.bob), label="Withdraw")
    for opponent, pinged in ((sim.bob, []), (sim.carol, [sim.carol.id])):
        assert ("no ping" in text(await challenge(sim, opponent=opponent))) == (not pinged)
        allowed = sim.env.http_requests[-1].json["data"]["allowed_mentions"]
        assert (allowed["parse"], allowed.get("users", [])) == ([], pinged)
    await sim.challenge()
    assert "no ping" not in text(await challenge(sim, opponent=sim.bob))


async def test_resigning_asks_first_and_a_rematch_needs_both(sim):
    match = await sim.challenge(pace="live", herds="open")
    asked = answer(await sim.alice.user.click(sim.hand(sim.alice, match), label="Resign"))
    await sim.alice.user.click(asked, label="Keep playing")
    assert (await sim.match()).running
    await sim.resign(sim.alice, match)
    assert "counts in no standings" in text(sim.table(match))
    offered = await sim.bob.user.click(sim.hand(sim.bob, match), label="Rematch")
    assert "Rematch offered" in said(offered)
    assert "not playing" in said(await sim.carol.click(sim.table(match), label="Rematch"))
    assert "waiting" in said(await sim.bob.click(sim.table(match), label="Rematch"))
    assert (await sim.match()).status is Status.LOBBY
    await sim.alice.click(sim.table(match), label="Rematch")
    rematch = await sim.match()
    assert (rematch.running, rematch.terms.options, rematch.terms.pace) == (
        True,
        match.terms.options,
        match.terms.pace,
    )
    assert rematch.seed != match.seed


async def test_a_name_stays_text(sim):
    rogue = sim.member("rogue", nick="**[x](https://a.b) @everyone")
    match = await sim.challenge(rogue, sim.bob)
    assert r"\*\*\[x\]" in text(sim.table(match))
    assert not any("@everyone" in text(m) or "https://a.b" in text(m) for m in sim.public())
