"""Tournaments that a release stored keep their standings, places and trophies, and carry on."""

import re

import pytest

from host import Uncounted
from host.match.clock import DAY
from host.tournaments import Ruling, Settlement, Stage, rulings
from host.tournaments.standings import standings
from tests.sim import alts, text

with_tournaments = pytest.mark.parametrize("release", ["1.1", "1.2"], indirect=True)


def ranking(shown):
    """Each player in order, with their place and figures."""
    rows = re.findall(r"^(.+) (\w+) · \*\*(\d+)\*\*(.*)", shown, re.MULTILINE)
    return [(*row, re.findall(r"\d+|½", rest)) for *row, rest in rows]


def posted(upgraded, name):
    """The messages in the channel that are headed with a tournament's name."""
    return [each for each in upgraded.public() if f"## 🏆 {name}\n" in text(each)]


async def tournament(upgraded, role):
    return await upgraded.host.tournaments.get(upgraded.tournaments[role]["id"])


async def play_to_the_end(upgraded, role):
    while playing := [each for each in (await tournament(upgraded, role)).pairings if each.playing]:
        match = await upgraded.host.matches.get(playing[0].match_id)
        match = await upgraded.skip(match, lambda match: match.turn >= 2)
        with upgraded.as_bot():
            await upgraded.host.resign(match.id, match.seats[0].user_id)
        await upgraded.env.settle()
    return await tournament(upgraded, role)


@with_tournaments
async def test_each_keeps_its_standings_trophies_and_messages(release, upgraded, stored):
    for screen in release.screens("tournament standings"):
        was = ranking(screen["text"])
        now = ranking(text(await upgraded.ask("Zed", screen["command"], **screen["options"])))
        if release.version == "1.1" and "Final" not in screen["text"]:
            # Its ties are broken by today's rule from here on.
            was, now = ({name: points for _, name, points, _ in rows} for rows in (was, now))
        assert now == was and (was or "Sign-up" in screen["text"])
    for role, it in upgraded.tournaments.items():
        (live,) = posted(upgraded, it["name"])
        assert live.id in [each["id"] for each in release.frozen("messages")]
        cup = await tournament(upgraded, role)
        won = stored("SELECT number FROM entrants WHERE trophy AND tournament_id = ?", [cup.id])
        first = [rank.entrant for rank in standings(cup) if rank.medal and rank.place == 1]
        assert [(each.number,) for each in first if each.trophy] == won
        assert bool(first) == bool(won) == (cup.stage is Stage.FINISHED)


@with_tournaments
async def test_a_correction_can_be_undone(upgraded):
    cup = await tournament(upgraded, "finished")
    (pairing,) = (each for each in cup.pairings if each.ruling)
    assert pairing.ruling is Ruling.SECOND
    with upgraded.as_bot():
        cup = await upgraded.host.tournaments.change(
            cup.id, rulings.correct, pairing.number, Ruling.FIRST
        )
    pairing = cup.pairings[pairing.number]
    assert (pairing.decision, pairing.scorer) == (Settlement.PLAYED, pairing.first)
    assert pairing.ruling is None


@with_tournaments
async def test_one_in_mid_round_is_played_to_its_end(upgraded):
    before = await tournament(upgraded, "running")
    after = await play_to_the_end(upgraded, "running")
    assert (after.stage, after.round) == (Stage.FINISHED, 3)
    assert all(after.pairings[p.number] == p for p in before.pairings if not p.playing)
    (live,) = posted(upgraded, after.name)
    (podium,) = (m for m in upgraded.public() if alts(m) and f"of **{after.name}**" in text(m))
    champions = {each.name for each in after.entrants if each.trophy}
    assert champions == {who for place, who, *_ in ranking(text(live)) if place == "🥇"} != set()
    assert all(who in text(podium) for who in champions)


@with_tournaments
async def test_a_sign_up_takes_another_player_and_starts_at_its_time(upgraded):
    (sign_up,) = posted(upgraded, "Spring Cup")
    await upgraded.people["Gita"].click(sign_up, label="Join")
    await upgraded.restart(down=3 * DAY)
    started = await tournament(upgraded, "sign-up")
    assert (started.round, len(started.entrants), started.options["length"]) == (1, 5, "match")
    assert len(posted(upgraded, "Spring Cup")) == 1


@pytest.mark.parametrize("release", ["1.2"], indirect=True)
async def test_an_adjourned_match_is_settled_as_the_removal_had_it(upgraded):
    match, cup = await upgraded.named("adjourned"), await tournament(upgraded, "adjourned")
    removed, pairing = upgraded.people["Chitra"], cup.pairing_in(match.id)
    assert match.uncounted is Uncounted.CLOSED and cup.entrant(removed.id).removed
    assert pairing.decision is Settlement.FORFEIT
    assert pairing.scorer == pairing.opponent(cup.entrant(removed.id).number)
    assert (await play_to_the_end(upgraded, "adjourned")).stage is Stage.FINISHED
    assert not [each for each in upgraded.dms(removed) if "has removed you" in text(each)]
