"""A tournament as its players meet it."""

import re

import pytest

from host import ServerSettings
from host.match.clock import DAY, HOUR, MINUTE
from tests import pseudo
from tests.sim import alts, answer, buttons, menu, said, text


async def test_seven_from_sign_up_to_podium_with_a_no_show_a_withdrawal_and_a_restart(sim, cup):
    await cup.create(pace="live")
    assert "**15 minutes** for all your moves in a match: about 37 seconds a move" in text(
        cup.live()
    )
    assert "A round lasts 30 minutes at most" in text(cup.live())
    players = [
        cup.member(name) for name in ["Asha", "Bikram", "Chitra", "Dev", "Esha", "Farid", "Gita"]
    ]
    for player in players:
        assert "You are in **Winter Cup**" in said(await player.click(cup.live(), label="Join"))
    assert "**7 players**\nAsha, Bikram" in text(cup.live())
    assert "Manage Events" in said(await players[0].click(cup.live(), label="Start"))
    await cup.organiser.click(cup.live(), label="Start")

    (call,) = cup.saying("Round 1 of **Winter Cup** has begun")
    assert {user.id for user in call.mentions} == set(cup.members)
    assert "has a bye" in text(call)
    assert "**0**" not in text(cup.live())
    assert "no results yet" in said(await players[0].click(cup.live(), label="Standings"))
    first, second, unattended = await cup.matches()
    assert all(f"/{sim.table(each).id})" in text(cup.live()) for each in await cup.matches())
    absent, waiting = cup.players(unattended)
    assert "Give time" not in buttons(sim.hand(waiting, unattended))
    assert "Bank: 15 minutes" in text(sim.hand(waiting, unattended))
    quitter = cup.players(second)[0]
    left = await quitter.slash(sim.channel, "tournament leave")
    assert "goes on" in said(left)
    await quitter.click(left.response, label="Resign")
    await sim.skip(first, lambda match: False)

    await sim.restart(down=HOUR)
    assert "Round 1 of 3" in text(cup.live())
    await sim.env.advance_time(3 * MINUTE + 10)
    assert "Round 2 of 3" in text(cup.live())
    assert "Press **Join**" in text(next(m for m in sim.dms(absent) if "Join" in buttons(m)))
    for gone, why in ((absent, "no-show"), (quitter, "withdrew")):
        assert re.search(rf"{gone.name} · \*\*0\*\* .* · {why}", text(cup.live()))
        assert (await cup.state()).pairing_of(gone.id) is None

    await cup.finish()
    (podium,) = cup.saying("the champion of **Winter Cup**")
    (champion,) = (cup.members[e.user_id] for e in (await cup.state()).entrants if e.trophy)
    assert text(podium).startswith(f"### 🏆 {champion.name} is")
    assert alts(podium)[0].startswith(f"The podium: 1. {champion.name}, 3 points")
    assert f"🥇 {champion.name} · **3**" in text(cup.live())
    assert not cup.saying("has begun.")
    profile = answer(await champion.slash(sim.channel, "profile"))
    assert "1 tournament won · **Winter Cup**" in text(profile)
    assert "1 seal" in await sim.leaderboard()
    assert f"🥇 **{champion.name}** · **1 trophy**" in await sim.leaderboard(by="trophies")
    assert sim.sql("SELECT * FROM timers WHERE event = 'tournament'") == []


async def test_a_no_show_returns_from_the_dm_and_latecomers_join_until_half_way(sim, cup):
    await cup.begin(4, pace="live", rounds=3)
    played, unattended = await cup.matches()
    absent = cup.players(unattended)[0]
    await sim.env.advance_time(2 * MINUTE)
    await sim.skip(played, lambda match: match.turn == 1)
    await sim.env.advance_time(MINUTE + 10)
    (notice,) = (each for each in sim.dms(absent) if "Join" in buttons(each))
    await absent.user.click(notice, label="Join")
    late = cup.member("Late")
    await late.click(cup.live(), label="Join")
    assert "no match in this round" in said(await late.click(cup.live(), label="My match"))

    await cup.concede()
    state = await cup.state()
    assert state.pairing_of(absent.id) and state.pairing_of(late.id)
    join = buttons(cup.live())["Join"].custom_id
    await cup.concede()
    assert "Join" not in buttons(cup.live())
    assert "too late" in said(await cup.forge(sim.alice, cup.live(), join))


async def test_a_hand_shows_the_bank_and_a_deadline_that_the_bank_brings_forward(sim, cup):
    await cup.begin(3, pace="slow", rounds=1, bank="3 days and 4 hours")
    (match,) = await cup.matches()
    slow, quick = cup.players(match)
    for turn, wait in enumerate((2 * DAY, HOUR), 1):
        await sim.env.advance_time(wait)
        await sim.skip(match, lambda match, turn=turn: match.turn == turn)
    deadline, left = re.search(r"⏳ <t:(\d+):R> · Bank: (.*)", text(sim.hand(slow, match))).groups()
    assert int(deadline) == pytest.approx(sim.env.now().timestamp() + 28 * HOUR, abs=60)
    assert re.fullmatch(r"1d [34]h", left)
    await sim.env.advance_time(29 * HOUR)
    assert f"{quick.name} · **1**" in text(cup.live())
    hand = sim.hand(slow, match)
    assert "empty bank" in text(hand)
    assert "Final standings" in said(await slow.user.click(hand, label="Standings"))


async def test_a_no_show_gets_one_reminder_and_one_notice_while_other_matches_run(sim, cup, watch):
    await cup.begin(6, rounds=3, pace="live")
    match, *others = await cup.matches()
    absent, _ = cup.players(match)

    sent, dm = [], f"/channels/{absent.user.dm_channel.id}/messages"
    watch(lambda method, path, body, _: (method, path) == ("POST", dm) and sent.append(body))
    await sim.env.advance_time(2 * MINUTE)
    for other in others:
        await sim.skip(other, lambda match: match.turn == 1)
    await sim.env.advance_time(MINUTE + 10)
    await cup.finish()
    reminder, notice = (each["content"] for each in sent)
    assert "Your move" in reminder and "Press **Join**" in notice
    assert re.search(rf"` 6` {absent.name} .* no-show", text(cup.live()))


@pytest.mark.parametrize(("threads", "tables"), [(False, 5), (True, 16)])
async def test_a_big_round_is_two_messages(sim, cup, threads, tables, threads_allowed):
    await sim.host.servers.configure(sim.guild.id, ServerSettings(threads=threads))
    sim.env.settle_timeout = 30  # there are 48 pictures to draw
    await cup.begin(2 * tables)
    await sim.env.advance_time(10)  # calls are paced
    in_channel = [each.id for each in sim.public()]
    assert sum(not each.is_system() for each in sim.public()) == 2
    links = set(re.findall(r"\[table\]\(\S+/(\d+)/(\d+)\)", text(cup.live())))
    assert len({thread for thread, _ in links}) == threads

    match = (await cup.matches())[-1]
    mover, _ = cup.players(match)
    await mover.click(cup.live(), label="My match")
    await sim.tap(mover, lambda: sim.private(mover)[-1], sim.choose(match))
    assert (await sim.match(match)).turn == 1
    page = answer(await sim.alice.click(cup.live(), label="Pairings")) if threads else cup.live()
    look = menu(page, "Look at a table")
    table = answer(await sim.alice.select(page, ["0"], custom_id=look.custom_id))
    assert (await cup.matches())[0].name in text(table)
    assert match.name in said(await sim.alice.slash(sim.channel, "matches"))
    assert [each.id for each in sim.public()] == in_channel


async def test_it_starts_at_its_time_or_is_called_off(sim, cup):
    await cup.create("Too Few", starts="in 1 hour")
    await sim.alice.click(cup.live(name="Too Few"), label="Join")
    await cup.create(starts="2h")
    at = int(re.search(r"<t:(\d+):F>", text(cup.live()))[1])
    assert at == pytest.approx(sim.env.now().timestamp() + 2 * HOUR, abs=10)
    await cup.enter(3)
    assert "Which tournament" in said(await sim.bob.slash(sim.channel, "tournament standings"))
    named = await sim.bob.slash(sim.channel, "tournament standings", tournament="too-few")
    assert "**1 player**" in said(named)

    await sim.restart(down=90 * MINUTE)
    (off,) = cup.saying("**Too Few** is off")
    assert [user.id for user in off.mentions] == [sim.alice.id]
    (reminder,) = cup.saying("**Winter Cup** starts")
    assert {user.id for user in reminder.mentions} == set(cup.members)
    await sim.env.advance_time(31 * MINUTE)
    assert not cup.saying("**Winter Cup** starts")
    assert "Round 1 of 2" in text(cup.live())


async def test_bad_requests_are_explained_and_change_nothing(sim, cup):
    assert "Manage Server" in said(await sim.bob.slash(sim.channel, "tournament create", name="X"))
    assert "no tournament here" in said(await sim.bob.slash(sim.channel, "tournament standings"))
    assert "nothing to leave" in said(await sim.bob.slash(sim.channel, "tournament leave"))
    assert "cannot tell when" in said(await cup.create(starts="next Friday"))
    assert "cannot tell how long" in said(await cup.create(bank="15"))
    assert "can be read" in said(await cup.create("\u3164\u200d"))
    assert sim.sql("SELECT * FROM tournaments") == []
    await cup.create()
    assert "open here already" in said(await cup.create("winter  cup!"))
    assert "at least 3" in said(await cup.organiser.click(cup.live(), label="Start"))
    id_ = (await cup.state()).id
    for action in (
        "cancel",
        "remove",
        "reinstate",
        "ask-reinstate",
        "correct",
        "export",
        "move",
        "player",
    ):
        forged = f"tournament.{action}:0:0:{id_}:1:0"
        assert "Manage Server" in said(await cup.forge(sim.bob, cup.live(), forged))
    for argument in ("", f"{id_}", f"{id_}:9:0", f"{id_}:x:0"):
        forged = f"tournament.correct:0:0:{argument}"
        assert "out of date" in said(await cup.forge(cup.organiser, cup.live(), forged))
    assert (await cup.state()).revision == 1


async def test_every_word_is_translated(sim, cup, locales, tmp_path, monkeypatch):
    pseudo.install(tmp_path, monkeypatch)
    locales[cup.organiser.id] = pseudo.PSEUDO
    await cup.create("Кубок", starts="in 2 hours")
    await cup.enter(3)
    shown = [*sim.public()]
    await sim.env.advance_time(HOUR + MINUTE)
    shown += [each for each in sim.public() if each.mentions]
    await sim.env.advance_time(HOUR)
    shown += [*sim.public()[:2], (await cup.manage()).message]
    await cup.finish()
    shown += [
        *cup.saying("Кубок"),
        answer(await cup.organiser.slash(sim.channel, "tournament standings")),
    ]
    for message in shown:
        words = " ".join([text(message), *buttons(message), *alts(message)])
        words = re.sub(r"<t:.*?>|\(https\S+", "", words)
        assert pseudo.english_in(words, *(each.name for each in cup.members.values())) == []


async def test_a_match_past_the_days_limit_says_that_the_tournament_scores_it(
    sim, cup, monkeypatch
):
    monkeypatch.setattr("host.match.verdicts.MOST_A_DAY", 0)
    await cup.begin(3, rounds=1)
    (match,) = await cup.matches()
    loser, winner = cup.players(match)
    note = "The tournament scores the match all the same"
    assert note in text(sim.hand(winner, match))
    assert note in said(await loser.slash(sim.channel, "jaipur resign"))
    await cup.concede()
    assert note in text(sim.table(match))
    assert f"{winner.name} · **1**" in text(cup.live())


async def test_a_sign_up_calls_the_servers_role_but_not_twice_running(sim, cup):
    role = sim.guild.create_role("Traders")
    await sim.host.servers.configure(sim.guild.id, ServerSettings(role_id=role.id))
    for name in ("First Cup", "Second Cup"):
        await cup.create(name)
    (called,) = cup.saying(f"<@&{role.id}>")
    assert "First Cup" in called.content and str(role.id) in called.content
