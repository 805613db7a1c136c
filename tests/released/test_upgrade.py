"""Players carry on after an upgrade. Wording may change, so screens are compared by their facts."""

import re
from collections import Counter

import pytest

from engine.jaipur import coach
from tests.opponent import hasty
from tests.sim import alts, buttons, enabled, text

TABLE = (
    r"^round (\d+)\. (sun|moon)",
    r"market: ([^.]*)",
    r"(diamond|gold|silver|cloth|spice|leather):?((?: \d+)+| none)[,.;]",
    r"deck: (\d+)",
    r"(sun|moon): (?:0 seals, |(\d+) seals?, )?(\d+) rupees?",
    r"(\w+) camels?[,.] (?:\d+ goods|hand)",
)
RACE = (
    r"^rickshaws.*?(flip [^.]*)",
    r"(?:after|flip) (\d+)",
    r"[:,] \d\.? (?:[^(,]+\()?(hearts|spades|diamonds|clubs)",
    r"(\w+)[:,] (\w+) lane",
    r"space (\d+)",
    r"holds (queen)?\W*(?:and )?(king)?",
)
ACCURACY = re.compile(r"Accuracy\W+(\d+)")

since_1_1 = pytest.mark.parametrize("release", ["1.1", "1.2"], indirect=True)


def position(descriptions):
    facts = RACE if descriptions[0].startswith(("Rickshaws", "The podium")) else TABLE
    return [fact for each in facts for fact in re.findall(each, descriptions[0].lower())]


def rows(board):
    """Each name on a leaderboard, in order, with its rank and the figure that it is ranked by."""
    found = re.findall(r"#(\d+)\W+\*\*(\w+)\*\*\D*(\d+)", board)
    return [(name, int(rank), int(figure)) for rank, name, figure in found]


async def whole_board(sim, **options):
    """The rows of every page."""
    board, found = await sim.ask("Zed", "leaderboard", **options), []
    while True:
        found += rows(text(board))
        if "Next" not in enabled(board):
            return found
        await sim.people["Zed"].click(board, label="Next")
        (board,) = (each for each in sim.channel.history() if each.id == board.id)


def figures(profile, descriptions):
    """The numbers that a profile stresses, and those in its charts."""
    stressed = re.findall(r"\*\*(.*?)\*\*", profile)
    return Counter(re.findall(r"\d+", " ".join([*stressed, *descriptions])))


async def test_positions_standings_and_profiles_are_as_they_were(release, upgraded):
    for was in release.screens("jaipur board", "jodhpur board"):
        now = await upgraded.ask("Zed", was["command"], **was["options"])
        assert position(alts(now)) == position(was["alts"]) != [], was["options"]
    for was in release.screens("leaderboard"):
        assert await whole_board(upgraded, **was["options"]) == rows(was["text"]), was["options"]
        assert len(rows(was["text"])) == was["text"].count("`#")
    for was in release.screens("profile"):
        player = upgraded.people[was["options"]["player"]]
        now = await upgraded.profile(upgraded.people["Zed"], player=player)
        assert Counter(re.findall(r"\d+", now)) >= figures(was["text"], was["alts"]), player.name


async def test_every_running_match_goes_on_to_its_end(upgraded):
    running = "SELECT id FROM matches WHERE status = 'running' AND source != 'tournament'"
    ids = upgraded.sql(running)
    assert len(ids) >= 7
    for (id_,) in ids:
        with upgraded.fast_forward():
            match = await upgraded.host.matches.get(id_)
            seat = match.awaited[0]
            move = match.game.choose(match.view(seat), "easy", upgraded.rng, 0)
            after = await upgraded.host.play(id_, match.seats[seat].user_id, move)
            assert len(after.position.log) > len(match.position.log)
            if after.running:
                await upgraded.host.resign(id_, match.seats[seat].user_id)
        await upgraded.env.settle()
    assert upgraded.sql(running) == []
    (table,) = filter(alts, upgraded.thread.history())
    assert "resigned" in text(table)


async def test_seals_won_after_the_upgrade_join_the_old_ones(release, upgraded):
    was = {name: row for name, _, *row in rows(release.screens("leaderboard")[0]["text"])}
    match = await upgraded.named("last move")
    alice, bob = upgraded.people["Alice"], upgraded.people["Bob"]
    won = match.view(None).seals[match.seat_of(alice.id)]
    await upgraded.resign(bob, match)
    now = {name: row for name, _, *row in await whole_board(upgraded)}
    assert now["Alice"][0] == was["Alice"][0] + 2 - won


async def test_a_list_knows_whose_move_it_is(upgraded):
    mover, _, _ = await upgraded.turn(await upgraded.named("last move"))
    assert "your move" in text(await upgraded.ask(mover.name, "matches"))


async def test_settings_and_preferences_are_as_they_were(upgraded):
    for name, command, label in [
        ("Admin", "server", "Threads: on"),
        ("Zed", "preferences", "Nudges: off"),
        ("Alice", "preferences", "Auto-drive: off"),
    ]:
        assert label in buttons(await upgraded.ask(name, command))


@since_1_1
async def test_a_bar_and_the_newer_preferences_hold(upgraded):
    record = await upgraded.ask("Admin", "server", player=upgraded.people["Carol"])
    assert "Lift the bar" in buttons(record)
    assert "Confirm moves: on" in buttons(await upgraded.ask("Jai", "preferences"))
    chosen = await upgraded.host.players.preferences(upgraded.people["Hari"].id)
    assert (chosen.language, chosen.text_board) == ("fr", True)


@since_1_1
async def test_a_daily_attempt_goes_on_and_joins_those_that_were_finished(upgraded, stored):
    attempts = "SELECT match_id, user_id, day, margin, late FROM attempts WHERE margin NOT NULL"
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


@since_1_1
async def test_a_stored_review_is_shown_without_being_worked_out(release, upgraded, monkeypatch):
    monkeypatch.delattr(coach, "judge")
    (was,) = release.screens("jaipur review")
    now = await upgraded.ask("Zed", was["command"], **was["options"])
    assert ACCURACY.findall(text(now)) == ACCURACY.findall(was["text"]) != []
