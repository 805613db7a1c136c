import json
import re

import discord

from bot import GAMES
from engine.record import verify
from tests.sim import alts, answer, enabled, said, text


async def test_a_replay_steps_face_up_and_its_record_verifies_against_the_opening_message(sim):
    assert "no finished match" in said(await sim.alice.slash(sim.channel, "replay"))
    match = await sim.win(sim.alice, sim.bob)
    replay = answer(await sim.alice.slash(sim.channel, "replay"))
    assert [alt.split(":")[0] for alt in alts(replay)[1:]] == ["Sun's hand", "Moon's hand"]
    raw = await sim.download(replay, ".json")
    await sim.restart()
    for label, step in [("Next", 1), ("End", 11), ("Back 10", 1), ("Skip 10", 11), ("Back", 10)]:
        replay = answer(await sim.alice.click(replay, label=label))
        assert f"· {step}/11" in text(replay)
    assert "Next" in enabled(replay)
    assert json.loads(raw)["seed"] == match.seed.hex()
    (announced,) = re.findall(r"`(\w{64})`", sim.public()[0].content)
    assert "Alice won" in verify(raw, GAMES, announced)


async def test_a_match_can_be_replayed_on_its_server_and_no_other(sim):
    match = await sim.win(sim.alice, sim.bob)
    assert "Replay of" in said(await sim.carol.click(sim.table(match), label="Replay"))
    other = sim.env.create_guild("Other")
    carol, channel = other.add_member(sim.carol.user), other.create_text_channel("games")
    assert "no such match" in said(await carol.slash(channel, "replay", match=match.name))


async def test_anyone_is_offered_the_finished_matches_that_they_may_see(sim):
    closed = {sim.carol: discord.PermissionOverwrite(view_channel=False)}
    backroom = sim.guild.create_text_channel("backroom", overwrites=closed)
    seen = await sim.resign(sim.alice, await sim.challenge())
    await sim.resign(sim.alice, await sim.challenge(channel=backroom))
    await sim.challenge()
    for typed in ("", seen.name[2:-2].upper(), "álice"):
        offered = await sim.carol.autocomplete(sim.channel, "replay", "match", typed)
        assert [choice["value"] for choice in offered] == [seen.name]


async def test_a_replay_stops_at_each_rounds_final_table(sim, backroom):
    match = await backroom.play(await backroom.seat(sim.alice, sim.bob))
    view = match.view(None)
    step = len(view.earlier[0].history)
    replay = answer(await sim.alice.slash(sim.channel, "replay"))
    assert f"0/{match.turn + len(view.earlier)}" in text(replay)
    for label in ["Skip 10"] * (step // 10) + ["Next"] * (step % 10):
        replay = answer(await sim.alice.click(replay, label=label))
    assert alts(replay)[0].startswith("Round 1")
    assert "seal of round 1" in text(replay)
    assert "Round 2" in alts(answer(await sim.alice.click(replay, label="Next")))[0]


async def test_a_replay_comes_with_no_upload_where_uploads_are_refused(sim):
    match = await sim.win(sim.alice, sim.bob)
    sim.env.inject_error("PATCH", "/webhooks/*", status=403, code=400001, times=1)
    replay = answer(await sim.alice.click(sim.table(match), label="Replay"))
    assert "Replay of" in text(replay)
    assert replay.attachments == []
