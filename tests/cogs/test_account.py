import json
from io import BytesIO
from zipfile import ZipFile

from tests import pseudo
from tests.sim import answer, buttons, menu, said, text


async def test_an_export_holds_your_data_and_no_secrets(sim):
    finished, running = await sim.win(sim.alice, sim.bob), await sim.challenge()
    privacy = answer(await sim.alice.slash(sim.channel, "privacy"))
    export = answer(await sim.alice.click(privacy, label="Export my data"))
    raw = await sim.download(export, ".json")
    data = json.loads(raw)
    assert [match["match"] for match in data["matches"]] == [finished.name, running.name]
    moves = [move for move, _made_at in data["matches"][0]["moves"]]
    assert moves == [e.move for e in finished.log if e.seat == 0]
    assert data["results"][0]["won"] == 1
    assert running.seed.hex().encode() not in raw
    assert bytes.fromhex(data["matches"][0]["seed"]) == finished.seed
    assert str(sim.bob.id).encode() not in raw


async def test_deletion_resigns_and_leaves_opponents_their_seals_against_nobody(sim):
    await sim.win(sim.bob, sim.alice)
    running = await sim.skip(await sim.challenge(), lambda match: match.turn == 10)
    await sim.alice.slash(sim.channel, "jaipur challenge")
    await sim.carol.slash(sim.channel, "jaipur challenge", opponent=sim.alice)
    await sim.alice.user.slash("jaipur practice", level="easy")
    await sim.env.advance_time(3600)  # old hands are posted afresh, which must not bring her back
    privacy = answer(await sim.alice.slash(sim.channel, "privacy"))
    await sim.alice.click(privacy, label="Delete my data")
    assert "backups keep a copy for about 7 more days" in text(sim.private(sim.alice)[-1])
    assert (await sim.match(running)).running
    await sim.alice.click(privacy, label="Delete everything")
    assert "**Anonymous** resigned" in text(sim.table(running))
    assert "**Bob** · **2 seals**" in await sim.leaderboard()
    assert "**Bob** · **2 wins**" in await sim.leaderboard(by="wins")
    assert "against Anonymous" in text(answer(await sim.bob.slash(sim.channel, "profile")))
    assert "cannot" in said(await sim.bob.click(sim.table(running), label="Rematch"))
    assert sim.sql("SELECT * FROM seats WHERE open") == []
    tables = sim.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    stored = str([sim.sql(f"SELECT * FROM {table}") for (table,) in tables])
    for trace in ("Alice", sim.alice.id, sim.alice.user.dm_channel.id):
        assert str(trace) not in stored


async def test_a_large_export_comes_compressed_in_parts_that_hold_it_all(sim, monkeypatch):
    names = [(await sim.challenge()).name for _ in range(3)]
    monkeypatch.setattr("host.admin.privacy.MATCHES_A_SLICE", 1)
    monkeypatch.setattr("host.admin.privacy.MATCHES_A_DOCUMENT", 1)
    monkeypatch.setattr("cogs.account.LARGEST_PLAIN_EXPORT", 0)
    privacy = answer(await sim.alice.slash(sim.channel, "privacy"))
    answered = await sim.alice.click(privacy, label="Export my data")
    parts = [answered.response, *answered.followups]
    assert len(parts) > 1
    exported = []
    for part in parts:
        with ZipFile(BytesIO(await sim.download(part.message, ".zip"))) as archive:
            exported += json.loads(archive.read(*archive.namelist())).get("matches", [])
    assert [match["match"] for match in exported] == names


async def test_a_chosen_language_holds_at_once_until_discord_is_left_to_say(
    sim, tmp_path, monkeypatch
):
    pseudo.install(tmp_path, monkeypatch)
    match = await sim.challenge()
    panel = answer(await sim.alice.slash(sim.channel, "preferences"))
    languages = menu(panel, "Language").custom_id
    for choice, in_english in ((pseudo.PSEUDO, False), ("auto", True)):
        await sim.alice.select(panel, [choice], custom_id=languages)
        assert ("Your preferences" in text(sim.private(sim.alice)[0])) is in_english
        assert ("Resign" in buttons(sim.dms(sim.alice)[0])) is in_english
        assert "Resign" in buttons(sim.hand(sim.bob, match))


async def test_an_export_that_the_server_refuses_comes_by_dm(sim):
    privacy = answer(await sim.alice.slash(sim.channel, "privacy"))
    sim.env.inject_error("*", "/webhooks/*", status=403, code=400001, times=1)
    told = said(await sim.alice.click(privacy, label="Export my data"))
    (sent,) = sim.dms(sim.alice)
    assert told.endswith(f"/{sent.id}")
    assert json.loads(await sim.download(sent, ".json"))["user_id"] == sim.alice.id
