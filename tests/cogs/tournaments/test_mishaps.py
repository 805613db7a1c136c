"""What organisers, admins and Discord do to a tournament, and that it still finishes."""

import csv
import json
from functools import partial
from io import StringIO

import discord
from simcord import BackendError

from host import ServerSettings, StoreError
from host.match.clock import DAY, HOUR, MINUTE
from host.play.seating import Seating
from host.tournaments import Stage
from tests.cogs.delivery.test_refusals import refuse_pictures, refuse_words
from tests.sim import alts, answer, buttons, said, text


async def test_an_organiser_removes_corrects_and_exports_and_the_log_hears_of_it(sim, cup):
    log = sim.guild.create_text_channel("log")
    await sim.host.servers.configure(sim.guild.id, ServerSettings(log_channel_id=log.id))
    await cup.begin(4, rounds=1)
    one, other = await cup.matches()
    (loser, winner), (cheat, wronged) = cup.players(one), cup.players(other)
    await cup.concede(await sim.skip(one, lambda match: match.turn == 2))
    sim.sql("UPDATE pairings SET margin = 0")  # so that the two winners tie

    await cup.manage()
    await sim.pick(cup.organiser, cup.panel(), "Pick a player", [cheat.name])
    await cup.organiser.click(cup.panel(), label="Remove")
    await cup.organiser.click(cup.panel(), label="Remove")
    assert not (await sim.match(other)).running
    assert cheat.name not in text(cup.live())
    (podium,) = cup.saying("are the champions")
    assert winner.name in text(podium) and wronged.name in text(podium)

    await sim.pick(cup.organiser, cup.panel(), "Pick a player", [loser.name])
    await sim.pick(cup.organiser, cup.panel(), "Correct a result", [loser.name])
    await cup.organiser.click(cup.panel(), label=f"{loser.name} won")
    (podium,) = cup.saying("are the champions")
    assert loser.name in text(podium) and winner.name not in text(podium)
    assert await sim.host.tournaments.trophies(sim.guild.id, winner.id) == []
    assert [text(each).removeprefix(f"<@{cup.organiser.id}> ") for each in log.history()] == [
        f"removed **{cheat.name}** from **Winter Cup**.",
        f"corrected a result in round 1 of **Winter Cup**, from {loser.name} 0–1 "
        f"**{winner.name}** to **{loser.name}** 1–0 {winner.name}.",
    ]

    sent = answer(await cup.organiser.click(cup.panel(), label="Export CSV"))
    rows = list(csv.reader(StringIO((await sim.download(sent, ".csv")).decode("utf-8-sig"))))
    assert ["1", loser.name, "1", "0", "0", "", winner.name, "1", "corrected"] in rows
    assert rows[-1] == ["", cheat.name, "", "", "", "removed", wronged.name, "0", "forfeit"]


async def test_cancelling_stops_its_matches_and_tells_its_players(sim, cup):
    await cup.begin(3)
    (match,) = await cup.matches()
    await cup.manage()
    for _ in range(2):
        await cup.organiser.click(cup.panel(), label="Cancel the tournament")
    assert not (await sim.match(match)).running
    (notice,) = cup.saying("has cancelled")
    assert {user.id for user in notice.mentions} == set(cup.members)
    assert "Cancelled" in text(cup.live())


async def test_it_finishes_after_an_erasure_and_voids(sim, cup):
    await cup.begin(6, rounds=2)
    erased, running, finished = await cup.matches()
    gone, rival = cup.players(erased)
    export = json.loads(await anext(sim.host.privacy.export(gone.id)))
    assert [(row["tournament"], row["match"]) for row in export["tournaments"]] == [
        ("Winter Cup", erased.name)
    ]
    await cup.concede(finished)
    with sim.as_bot():
        await sim.host.privacy.erase(gone.id)
        await sim.host.moderation.void(sim.guild.id, finished.id)
    await sim.env.settle()
    assert f"Anonymous 0–1 **{rival.name}**" in text(cup.live())
    assert text(cup.live()).count("0–0") == 1
    with sim.as_bot():
        await sim.host.moderation.void_all(sim.guild.id, cup.players(running)[0].id, finished.id)
    await sim.env.settle()
    assert "Round 2 of 2" in text(cup.live())
    await cup.finish()
    assert cup.saying("champion")
    await sim.env.advance_time(3600)
    assert sim.traces_of(gone) == []


async def test_with_its_channel_deleted_it_goes_on_by_dm_and_can_be_moved(sim, cup):
    await cup.begin(4, rounds=3)
    elsewhere = sim.guild.create_text_channel("elsewhere")
    sim.env.backend.delete_channel(sim.channel.id)
    await sim.env.settle()
    await cup.concede()
    for player in cup.members.values():
        assert any("Round 2 of **Winter Cup** has begun" in text(m) for m in sim.dms(player))
    await cup.organiser.click(await cup.manage(elsewhere), label="Move it here")
    assert "Round 2 of 3" in text(cup.live(elsewhere))

    sim.env.backend.delete_channel(elsewhere.id)
    await cup.finish()
    for player in cup.members.values():
        (podium,) = (each for each in sim.dms(player) if "champion" in text(each))
        assert alts(podium)


async def test_a_podium_by_dm_goes_as_text_where_pictures_are_refused(sim, cup, watch):
    await cup.begin(4, rounds=1)
    sim.env.backend.delete_channel(sim.channel.id)
    refuse_pictures(watch, 400001)
    await cup.finish()
    for player in cup.members.values():
        (podium,) = (each for each in sim.dms(player) if "champion" in text(each))
        assert not alts(podium)


async def test_a_restart_in_mid_pairing_seats_each_match_once(sim, cup, monkeypatch, caplog):
    seat = Seating.seat

    async def fail_after_two(*arguments, **options):
        if len(sim.sql("SELECT id FROM matches")) == 2:
            raise StoreError("the power is cut")
        return await seat(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Seating, "seat", fail_after_two)
        await cup.begin(8, rounds=1)
    assert len(await cup.matches()) == 2
    assert "the power is cut" in caplog.text
    caplog.clear()
    await sim.crash()
    assert sorted(sim.sql("SELECT user_id FROM seats")) == sorted((id_,) for id_ in cup.members)
    assert len(cup.saying("has begun.")) == 1
    await cup.finish()
    assert (await cup.state()).stage is Stage.FINISHED


async def test_the_live_message_comes_back_after_deletion_faults_and_refusals(sim, cup):
    await cup.create()
    sim.env.backend.delete_message(sim.channel.id, cup.live().id)
    await sim.env.settle()
    assert "Sign-up is open" in text(cup.live())

    mendings = {
        (503, 0): partial(sim.env.advance_time, 20),
        (403, 50013): partial(sim.env.advance_time, 11 * MINUTE),
        (400, 200000): sim.restart,
    }
    for count, (fault, mend) in enumerate(mendings.items(), 1):
        sim.refuse("*", "/channels/*", *fault)
        await cup.enter(2)
        assert f"**{2 * count} players**" not in text(cup.live())
        sim.relent()
        await mend()
        assert f"**{2 * count} players**" in text(cup.live())


async def test_a_no_show_with_closed_dms_is_told_in_the_channel(sim, cup):
    await cup.create(pace="live", rounds=3)
    await cup.enter(3)
    for player in cup.members.values():
        sim.refuse("POST", f"/channels/{player.user.dm_channel.id}/messages", 403, 50007)
    await cup.organiser.click(cup.live(), label="Start")
    absent, _ = cup.players(*await cup.matches())
    await sim.env.advance_time(3 * MINUTE + 10)
    (notice,) = cup.saying("Press **Join**")
    assert [user.id for user in notice.mentions] == [absent.id]
    await absent.click(notice, label="Join")
    assert not cup.saying("Press **Join**")


async def test_a_server_that_is_left_takes_its_tournaments_with_it(sim, cup):
    await cup.create(starts="60 days")
    await sim.alice.click(cup.live(), label="Join")
    assert "already" in said(await sim.alice.click(cup.live(), label="Join"))
    await sim.remove_bot()
    await sim.env.advance_time(61 * DAY)
    for table in ("tournaments", "entrants", "tournament_posts", "timers"):
        assert sim.sql(f"SELECT * FROM {table}") == []


async def test_a_sign_up_that_discord_refuses_is_explained_and_frees_its_name(sim, cup):
    sim.env.inject_error("POST", "/interactions/*", status=400, code=200000, times=1)
    sim.refuse("POST", "/channels/*", 400, 200000)
    await cup.create()
    assert "won't let me post" in text(cup.panel())
    sim.relent()
    await cup.create()
    assert "Sign-up is open" in text(cup.live())


async def test_a_move_typed_as_the_round_turns_is_not_played_in_the_next_match(sim, cup):
    await cup.begin(4)
    await cup.concede()
    match = (await cup.matches())[0]
    mover, _ = cup.players(match)
    assert "has ended" in said(await mover.slash(sim.channel, "jaipur camels"))
    assert (await sim.match(match)).turn == 0
    await mover.click(cup.live(), label="My match")
    await mover.slash(sim.channel, "jaipur camels")
    assert (await sim.match(match)).turn == 1


async def test_a_live_message_that_is_refused_is_not_tried_at_every_move(sim, cup, watch):
    await cup.begin(4, rounds=2)
    refused = refuse_words(watch, "## 🏆 Winter")
    await cup.concede()
    tries, (match, _) = len(refused), await cup.matches()
    await sim.skip(match, lambda m: m.turn == 3)
    assert len(refused) == tries > 0


async def test_a_tournament_is_hidden_from_those_who_cannot_see_its_channel(sim, cup):
    closed = {sim.bob: discord.PermissionOverwrite(view_channel=False)}
    staff = sim.guild.create_text_channel("staff", overwrites=closed)
    await cup.organiser.slash(staff, "tournament create", name="Staff Cup")
    assert "Staff Cup" not in said(await sim.bob.slash(sim.channel, "tournament standings"))
    assert "Staff Cup" in said(await sim.alice.slash(sim.channel, "tournament standings"))


async def test_a_no_show_is_offered_no_return_once_the_last_round_is_paired(sim, cup):
    await cup.begin(3, pace="live")
    absent, _ = cup.players(*await cup.matches())
    await sim.env.advance_time(3 * MINUTE + 10)
    assert (await cup.state()).round == 2
    assert not any("Join" in buttons(each) for each in sim.dms(absent))


async def test_results_of_a_big_round_leave_no_alerts_in_the_channel(sim, cup):
    await cup.create(rounds=2)
    await cup.enter(10)
    for each in cup.members.values():
        sim.refuse("POST", f"/channels/{each.user.dm_channel.id}/messages", 403, 50007)
    await cup.organiser.click(cup.live(), label="Start")
    await cup.concede()
    assert len(sim.public()) == 2


async def test_a_channel_that_shuts_the_bot_out_is_not_tried_at_every_server_event(sim, cup, watch):
    await cup.create()
    sim.refuse("*", f"/channels/{sim.channel.id}/*", 403, 50001)
    await cup.enter(1)
    calls = []
    watch(lambda method, path, *_: calls.append((method, path)))
    for number in range(20):
        role = sim.guild.create_role(f"Role {number}")
        sim.env.backend.edit_role(sim.guild.id, role.id, {"name": f"Renamed {number}"})
        await sim.env.settle()
    assert calls == []


async def test_a_restart_edits_nothing_and_an_outage_is_logged(sim, cup, watch, caplog):
    await cup.create(starts="3 days")
    calls = []
    watch(lambda method, path, *_: path.startswith("/channels") and calls.append((method, path)))
    await sim.restart()
    assert calls == []
    sim.refuse("*", "/channels/*", 503, 0)
    await cup.enter(1)
    await sim.env.advance_time(2 * MINUTE)
    assert "An outage has begun" in caplog.text


async def test_a_call_that_is_refused_goes_by_dm_and_the_channel_carries_on(sim, cup, watch):
    def refuse(method, path, body, files):
        if str(sim.channel.id) in path and "🔔" in str(body):
            raise BackendError(400, 200000, "Blocked")

    watch(refuse)
    await cup.begin(4, rounds=2)
    assert "Round 1 of 2" in text(cup.live())
    for player in cup.members.values():
        assert len([each for each in sim.dms(player) if "🔔" in text(each)]) == 1


async def test_whoever_was_called_by_dm_is_not_pinged_when_the_channel_is_back(sim, cup):
    await cup.begin(4, rounds=2, pace="slow")
    sim.refuse("*", f"/channels/{sim.channel.id}/*", 403, 50001)
    await cup.concede()
    sim.relent()
    await sim.env.advance_time(2 * HOUR)
    (call,) = cup.saying("Round 2 of **Winter Cup**")
    assert call.mentions == []


async def test_the_last_edit_of_an_old_live_message_waits_out_the_quota(sim, cup):
    await cup.begin(4, rounds=1)
    sim.env.inject_error("PATCH", f"*/{cup.live().id}", status=429, code=30046, times=None)
    await cup.concede()
    sim.relent()
    await sim.env.advance_time(6 * MINUTE)
    assert "My match" not in buttons(cup.live())
