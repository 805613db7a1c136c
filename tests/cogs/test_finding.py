"""Which match a command means."""

import json

import pytest

from cogs.core import finding
from engine.jaipur.game import JAIPUR
from engine.log import Position
from render.language import explained
from tests.hosting import hosted, seen
from tests.sim import answer, buttons, said, text

MINUTE, DAY = 60, 24 * 3600


async def alices_move(sim, **options):
    """A match in which Alice is to move, and may take camels."""

    def ready(match):
        return match.awaited == (0,) and "camel" in match.view(0).round.market

    return await sim.skip(await sim.challenge(**options), ready)


async def two_matches(sim):
    """One in this channel, and one elsewhere whose hand Alice then opens here."""
    here = await alices_move(sim)
    there = await alices_move(sim, opponent=sim.carol, channel=sim.guild.create_text_channel("b"))
    await sim.alice.slash(sim.channel, "jaipur hand", match=there.name)
    return here, there


async def moved(sim, *matches):
    return [(await sim.match(match)).turn > match.turn for match in matches]


async def test_with_another_matchs_hand_open_here_every_command_asks_even_after_a_restart(sim):
    here, there = await two_matches(sim)
    await sim.restart()
    for command in ("log", "resign", "camels"):
        asked = answer(await sim.alice.slash(sim.channel, f"jaipur {command}"))
        assert "Which match" in text(asked)
        assert f"**{there.name}** or **{here.name}**" in text(asked)
    (offered,) = await sim.alice.autocomplete(sim.channel, "jaipur take", "good", "")
    assert "Pick the match first" in offered["name"]
    assert await moved(sim, here, there) == [False, False]
    await sim.alice.click(asked, label=next(b for b in buttons(asked) if there.name in b))
    assert await moved(sim, here, there) == [False, True]

    # It is now her move in this channel's match alone, and the other's hand is still the last.
    (offered,) = await sim.alice.autocomplete(sim.channel, "jaipur take", "good", "")
    assert "Pick the match first" in offered["name"]
    refused = await sim.alice.slash(sim.channel, "jaipur camels", match=there.name)
    assert said(refused).startswith(f"**{there.name}**: It is not your turn")
    await sim.alice.click(sim.table(here), label="My hand")
    await sim.alice.slash(sim.channel, "jaipur camels")
    assert await moved(sim, here) == [True]


async def test_a_hand_opened_in_the_dm_or_another_channel_does_not_count_here(sim):
    here, there = await two_matches(sim)
    await sim.alice.slash(sim.channel, "jaipur hand", match=here.name)
    await sim.alice.user.slash("jaipur hand", match=there.name)
    assert "Which match" in said(await sim.alice.user.slash("jaipur camels"))
    await sim.alice.slash(sim.channel, "jaipur camels")
    assert await moved(sim, here, there) == [True, False]


async def test_a_move_meant_for_a_hand_whose_match_has_ended_goes_nowhere_else(sim):
    here, there = await two_matches(sim)
    await sim.resign(sim.carol, there)
    asked = said(await sim.alice.slash(sim.channel, "jaipur camels"))
    assert f"**{there.name}** has just ended" in asked
    await sim.env.advance_time(DAY + MINUTE)
    assert "Which match" in said(await sim.alice.slash(sim.channel, "jaipur camels"))
    assert await moved(sim, here) == [False]


async def test_an_idle_practice_match_gives_way_and_one_in_use_does_not(hasty_computers, sim):
    async def meant():
        asked = said(await sim.alice.slash(sim.channel, "jaipur resign"))
        return None if "Which match" in asked else asked.split("**")[1]

    await sim.alice.slash(sim.channel, "jaipur practice", level="easy")
    practice = await sim.match()
    await sim.env.advance_time(1)
    match = await sim.challenge()
    assert await meant() == match.name
    assert match.name in said(await sim.alice.user.slash("jaipur resign"))
    await sim.env.advance_time(1)
    await sim.alice.slash(sim.channel, "jaipur hand", match=practice.name)
    assert await meant() is None
    await sim.type(sim.alice, sim.choose(await sim.match(practice)), match=practice.name)
    await sim.alice.click(sim.table(match), label="My hand")
    assert await meant() is None
    await sim.env.advance_time(finding.PRACTICE_IDLE_AFTER + 1)
    assert await meant() == match.name


async def test_log_and_board_show_the_match_just_finished_before_anyone_elses(sim):
    match = await sim.resign(sim.bob, await sim.challenge())
    others = await sim.challenge(sim.bob, sim.carol)
    for command in ("jaipur log", "jaipur board"):
        assert match.name in said(await sim.alice.slash(sim.channel, command))
        assert match.name in said(await sim.alice.user.slash(command))
        offered = await sim.alice.autocomplete(sim.channel, command, "match", "")
        assert [choice["value"] for choice in offered] == [others.name, match.name]
    await sim.env.advance_time(DAY + MINUTE)
    assert others.name in said(await sim.alice.slash(sim.channel, "jaipur log"))


@pytest.mark.parametrize(("count", "ending"), [(10, " or **{}**."), (110, " or 100 others.")])
def test_a_refusal_names_only_the_first_few_matches(count, ending):
    match = seen(hosted(Position.opening(JAIPUR, b"seed", 2, {})))
    assert explained(finding.Unclear([match] * count)).endswith(ending.format(match.name))


async def test_the_last_hand_is_exported_and_erased(sim):
    match = await sim.challenge()
    await sim.alice.click(sim.table(match), label="My hand")
    privacy = answer(await sim.alice.slash(sim.channel, "privacy"))
    export = answer(await sim.alice.click(privacy, label="Export my data"))
    (hand,) = json.loads(await sim.download(export, ".json"))["last_hands"]
    assert (hand["match"], hand["channel_id"]) == (match.name, sim.channel.id)
    sim.host.privacy.backups_kept = 7
    warning = answer(await sim.alice.click(privacy, label="Delete my data"))
    assert all(each in text(warning) for each in ("tournament", "trophies", "7 more days"))
    await sim.alice.click(warning, label="Delete everything")
    assert sim.sql("SELECT * FROM last_hands") == []
