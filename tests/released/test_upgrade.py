"""Players carry on after an upgrade. Wording may change, so screens are compared by their facts."""

import re
from collections import Counter

import pytest
from discord import InteractionResponseType as Response

from engine.log import Position
from tests.sim import alts, buttons, text

POSITION = re.compile(
    r"\d+|sun|moon|diamond|gold|silver|cloth|spice|leather|camel|heart|spade|club|queen|king"
)
NO_LONGER_SAID = re.compile(r"\d+ goods tokens?")
TURNS = {
    "jaipur.play closed DMs": "closed DMs",
    "jaipur.play practice": "practice",
    "jaipur.play thread": "thread",
    "jaipur.exchange": "exchange",
    "jaipur.play daily": "daily",
    "jaipur.exchange confirming": "confirming",
}
OUTCOMES = {
    "jaipur.play last move": ("last move", "finished"),
    "jodhpur.play": ("last flip", "finished"),
    "claim": ("overdue", "finished"),
    "resign": ("exchange", "finished"),
    "privacy.erase": ("closed DMs", "finished"),
    "join": ("challenge to join", "running"),
    "decline": ("challenge to decline", "declined"),
    "withdraw": ("challenge to withdraw", "withdrawn"),
    "start": ("race lobby", "running"),
    "call-off": ("race to call off", "withdrawn"),
    "matches.leave": ("open challenge", "withdrawn"),
    "jaipur.play tournament": ("tournament", "finished"),
}
LAST = [
    "jaipur.exchange",
    "resign",
    "claim",
    "privacy.erase",
    "matches.leave",
    "tournament.move",
    "tournament.start",
    "tournament.remove",
    "tournament.cancel",
    "server.void-all",
]
"""Presses that would make others stale."""
DEFERRALS = (Response.deferred_channel_message.value, Response.deferred_message_update.value)


def position(descriptions):
    return POSITION.findall(NO_LONGER_SAID.sub("", descriptions[0].lower()))


def rows(board):
    """Each name on a leaderboard, in order, with the figures on its line and the next."""
    found = re.findall(r"#(\d+)\W+\*\*(\w+)\*\*(.*\n?(?:-# .*)?)", board)
    return [(name, int(rank), *map(int, re.findall(r"\d+", rest))) for rank, name, rest in found]


def figures(profile, descriptions):
    """The numbers that a profile stresses, and those in its charts."""
    stressed = re.findall(r"\*\*(.*?)\*\*", profile)
    return Counter(re.findall(r"\d+", " ".join([*stressed, *descriptions])))


async def test_positions_standings_and_profiles_are_as_they_were(release, upgraded):
    for was in release.screens("jaipur board", "jodhpur board"):
        now = await upgraded.ask("Zed", was["command"], **was["options"])
        assert position(alts(now)) == position(was["alts"]) != [], was["options"]
    for was in release.screens("leaderboard"):
        now = await upgraded.ask("Zed", "leaderboard", **was["options"])
        assert rows(text(now)) == rows(was["text"]), was["options"]
        assert len(rows(was["text"])) == was["text"].count("`#")
    for was in release.screens("profile"):
        player = upgraded.people[was["options"]["player"]]
        now = await upgraded.ask("Zed", "profile", player=player)
        assert figures(text(now), alts(now)) >= figures(was["text"], was["alts"]), player.name


async def test_a_match_is_finished_from_an_old_button_and_its_seals_join_the_old_ones(
    release, upgraded
):
    before = {name: row for name, _, *row in rows(release.screens("leaderboard")[0]["text"])}
    await upgraded.press("jaipur.play last move")
    assert upgraded.status("last move") == "finished"
    board = text(await upgraded.ask("Zed", "leaderboard"))
    after = {name: row for name, _, *row in rows(board)}
    gains = {"Alice": (1, 1, 1), "Bob": (0, 0, 1)}  # the last seal, the win and the match
    for name, gain in gains.items():
        before[name] = [old + new for old, new in zip(before[name], gain, strict=True)]
    assert after == before


async def test_every_other_running_match_goes_on_from_an_old_button_to_its_end(upgraded):
    for name, role in TURNS.items():
        if name not in upgraded.presses:
            continue
        before, player = upgraded.moves(role), upgraded.presses[name]["player"]
        await upgraded.press(name)
        assert upgraded.moves(role)[:-1][: len(before)] == before, role
        asked = await upgraded.ask(player, "jaipur resign", match=upgraded.names[role])
        await upgraded.people[player].click(asked, label="Resign")
        assert upgraded.status(role) == "finished"
    (table,) = filter(alts, upgraded.thread.history())
    assert "resigned" in text(table)


@pytest.fixture
def short_slices(monkeypatch):
    monkeypatch.setattr("host.play.backfill.MATCHES_A_SLICE", 3)


@pytest.mark.parametrize("release", ["1.0"], indirect=True)
async def test_what_the_release_left_to_the_log_is_stored(short_slices, upgraded):
    assert upgraded.sql("SELECT name FROM matches WHERE awaited IS NULL") == []
    winners = upgraded.sql(
        "SELECT places ->> seat FROM results JOIN seats USING (match_id, user_id)"
        " JOIN matches ON id = match_id WHERE won"
    )
    assert set(winners) == {(1,)}
    assert upgraded.sql("SELECT * FROM timers WHERE event = 'backfill'") == []


@pytest.mark.parametrize("release", ["1.0"], indirect=True)
async def test_a_list_is_right_before_the_backfill_and_replays_nothing_after(upgraded, monkeypatch):
    mover = upgraded.presses["jaipur.play last move"]["player"]
    listed = text(await upgraded.ask(mover, "matches"))
    assert "your move" in listed
    # Alerts that fell due have had the running matches saved, which a quieter hour would not.
    upgraded.sql("UPDATE matches SET awaited = NULL, gone = NULL")
    assert text(await upgraded.ask(mover, "matches")) == listed
    upgraded.sql("INSERT INTO timers SELECT NULL, 'backfill', max(id), 0, 0 FROM matches")
    await upgraded.restart()
    upgraded.host.matches.forget()
    monkeypatch.setattr(Position, "replay", None)
    assert "your move" in text(await upgraded.ask(mover, "matches"))


async def test_settings_and_preferences_are_as_they_were(upgraded):
    for name, command, label in [
        ("Admin", "server", "Threads: on"),
        ("Zed", "preferences", "Nudges: off"),
        ("Alice", "preferences", "Auto-drive: off"),
    ]:
        assert label in buttons(await upgraded.ask(name, command))


async def test_every_released_control_gets_a_real_answer(upgraded):
    await upgraded.env.advance_time(15 * 60)  # past any grace that the restart gave
    refused = {}
    for name in sorted(upgraded.presses, key=lambda name: name in LAST and 1 + LAST.index(name)):
        calls = len(upgraded.env.http_requests)
        await upgraded.press(name)
        made = upgraded.env.http_requests[calls:]
        assert not all(map(only_acknowledges, made)), name
        if upgraded.refusals:
            refused[name] = str(upgraded.refusals.pop())
        if name in OUTCOMES:
            role, status = OUTCOMES[name]
            assert upgraded.status(role) == status, name
    assert refused == {}


def only_acknowledges(request):
    return request.path.endswith("/callback") and request.json["type"] in DEFERRALS
