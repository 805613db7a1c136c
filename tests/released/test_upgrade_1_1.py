"""What 1.1 added carries on: tournaments, daily deals, reviews, bars and half-made moves."""

import re
import sqlite3
from contextlib import closing

import pytest

from cogs.jaipur.hand import Draft
from engine.jaipur import coach, parse_move
from host.match.clock import DAY
from host.tournaments import Stage
from tests.opponent import hasty
from tests.sim import alts, buttons, text

pytestmark = pytest.mark.parametrize("release", ["1.1"], indirect=True)

STAGES = ("takes", "again", "cancel", "gives", "exchange")


@pytest.fixture
def stored(release, tmp_path):
    """A query on the database as the release left it."""
    with closing(sqlite3.connect(release.restore(tmp_path / "untouched.db"))) as db:
        yield lambda *query: db.execute(*query).fetchall()


def ranking(standings):
    """Each player in order, with their place and figures."""
    rows = re.findall(r"^(.+) (\w+) · \*\*(\d+)\*\*(.*)", standings, re.MULTILINE)
    return [(*row, re.findall(r"\d+", rest)) for *row, rest in rows]


def points(rows):
    """Until a tournament ends, its ties are broken by today's rule."""
    return {name: scored for _, name, scored, _ in rows}


def posted(upgraded, name):
    """The messages in the channel that are headed with a tournament's name, by id."""
    return [each.id for each in upgraded.public() if f"## 🏆 {name}\n" in text(each)]


async def tournament(upgraded, role):
    return await upgraded.host.tournaments.get(upgraded.tournaments[role]["id"])


async def test_tournaments_keep_their_messages_and_nothing_is_posted_again(release, upgraded):
    was = [each for each in release.frozen("messages") if each["channel_id"] == upgraded.channel.id]
    now = {each.id for each in upgraded.public()}
    new = now - {each["id"] for each in was}
    (reminder,) = (each for each in upgraded.public() if each.id in new)  # it fell due meanwhile
    assert "Your move" in text(reminder)
    assert now >= {each["id"] for each in was if " Cup" in str(each)} != set()


async def test_each_tournament_keeps_its_places_and_trophies(release, upgraded, stored):
    shown = release.screens("tournament standings")
    was = {each["options"]["tournament"]: ranking(each["text"]) for each in shown}
    now = {
        name: text(await upgraded.ask("Zed", "tournament standings", tournament=name))
        for name in was
    }
    assert len(was["Monsoon Cup"]) == len(was["Winter Cup"]) == 5
    assert ranking(now["Monsoon Cup"]) == was["Monsoon Cup"]
    assert points(ranking(now["Winter Cup"])) == points(was["Winter Cup"])
    assert "Asha, Bikram, Chitra, Farid" in now["Spring Cup"]
    champions = {user_id for (user_id,) in stored("SELECT user_id FROM entrants WHERE trophy")}
    assert champions
    for player in upgraded.people.values():
        trophies = await upgraded.host.tournaments.trophies(upgraded.guild.id, player.id)
        assert trophies == ["Monsoon Cup"] * (player.id in champions), player.name


async def test_a_tournament_in_mid_round_is_played_to_its_end_on_its_old_messages(upgraded):
    name = upgraded.tournaments["running"]["name"]
    (call,) = (m for m in upgraded.public() if "Round 2 of **Winter Cup** has begun" in text(m))
    shown = text(upgraded.pressed("tournament.standings"))
    await upgraded.press("tournament.correct")
    assert text(upgraded.pressed("tournament.standings")) != shown
    assert posted(upgraded, name) == [upgraded.presses["tournament.standings"]["message"]["id"]]

    before = await tournament(upgraded, "running")
    await upgraded.press("jaipur.play tournament")
    last_round = await tournament(upgraded, "running")
    assert last_round.round == 3
    assert call.id not in [each.id for each in upgraded.public()]
    for pairing in (each for each in last_round.current if each.playing):
        match = await upgraded.host.matches.get(pairing.match_id)
        match = await upgraded.skip(match, lambda match: match.turn == 10)
        loser = next(p for p in upgraded.people.values() if p.id == match.seats[0].user_id)
        await upgraded.resign(loser, match)

    after = await tournament(upgraded, "running")
    assert after.stage is Stage.FINISHED
    assert all(after.pairings[p.number] == p for p in before.pairings if not p.playing)
    (live,) = (each for each in upgraded.public() if each.id in posted(upgraded, name))
    (podium,) = (m for m in upgraded.public() if alts(m) and "of **Winter Cup**" in text(m))
    champions = {each.name for each in after.entrants if each.trophy}
    assert champions == {who for place, who, *_ in ranking(text(live)) if place == "🥇"} != set()
    assert all(who in text(podium) for who in champions)


async def test_a_sign_up_takes_another_player_and_starts_at_its_time(upgraded):
    was = upgraded.tournaments["sign-up"]
    await upgraded.press("tournament.join")
    assert "Gita" in text(upgraded.pressed("tournament.join"))
    assert posted(upgraded, was["name"]) == [was["message"]]
    await upgraded.restart(down=3 * DAY)
    started = await tournament(upgraded, "sign-up")
    assert (started.round, len(started.entrants), started.options["length"]) == (1, 5, "match")
    assert len(posted(upgraded, was["name"])) == 1


async def test_a_daily_attempt_goes_on_and_joins_those_that_were_finished(upgraded, stored):
    attempts = "SELECT match_id, user_id, day, margin, late FROM attempts WHERE margin NOT NULL"
    await upgraded.press("jaipur.play daily")
    while (match := await upgraded.named("daily")).running:
        with upgraded.as_bot():
            await upgraded.host.play(match.id, match.seats[0].user_id, hasty(match.view(0), b""))
        await upgraded.env.settle()
    assert set(upgraded.sql(attempts)) > set(stored(attempts)) != set()
    board = text(await upgraded.ask("Indu", "jaipur daily"))
    ((margin,),) = stored(
        "SELECT margin FROM attempts WHERE margin NOT NULL ORDER BY day DESC LIMIT 1"
    )
    assert re.search(rf"Hari\W+{abs(margin)}\b", board)
    assert upgraded.sql("SELECT day, seed, par FROM deals") == stored("SELECT * FROM deals")


async def test_a_stored_review_is_shown_without_being_worked_out(release, upgraded, monkeypatch):
    monkeypatch.delattr(coach, "judge_moves")
    (was,) = release.screens("jaipur review")
    now = await upgraded.ask("Zed", was["command"], **was["options"])
    assert (
        re.findall(r"Accuracy\W+(\d+)", text(now))
        == re.findall(r"Accuracy\W+(\d+)", was["text"])
        != []
    )


async def test_a_bar_and_the_newer_preferences_hold(upgraded):
    record = await upgraded.ask("Admin", "server", player=upgraded.people["Carol"])
    assert "Lift the bar" in buttons(record)
    assert "Confirm moves: on" in buttons(await upgraded.ask("Jai", "preferences"))
    chosen = await upgraded.host.players.preferences(upgraded.people["Hari"].id)
    assert (chosen.language, chosen.text_board) == ("fr", True)


async def carry_on(upgraded, name, is_made):
    """Make an old press in an exchange, and finish that exchange with today's controls."""
    player, move = upgraded.presser(name), parse_move(upgraded.presses[name]["move"])
    await upgraded.press(name)
    if name.endswith("cancel"):
        await upgraded.tap(player, lambda: upgraded.pressed(name), move)
    elif not is_made():
        await upgraded._use(player, upgraded.pressed(name), str(Draft.of(move)))
    assert is_made(), name
    assert upgraded.refusals == []


@pytest.mark.parametrize(
    "name",
    ["jaipur.take", "jaipur.take again", "jaipur.take cancel", "jaipur.give", "jaipur.exchange"],
)
async def test_an_exchange_goes_on_from_any_stage(upgraded, name):
    made = [*upgraded.moves("exchange"), upgraded.presses[name]["move"]]
    await carry_on(upgraded, name, lambda: upgraded.moves("exchange") == made)


@pytest.mark.parametrize(
    ("action", "then"), [("jaipur.try", "A full hand"), ("jaipur.retry", "Your try")]
)
async def test_so_does_one_in_the_tutorial_or_a_review(upgraded, action, then):
    for name in (f"{action} {stage}" for stage in STAGES):
        await carry_on(upgraded, name, lambda name=name: then in text(upgraded.pressed(name)))
