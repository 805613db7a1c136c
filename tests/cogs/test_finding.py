"""Which match a command means."""

import json

import pytest

from cogs.app import choosing
from tests.in_front import InFront
from tests.sim import answer, buttons, said, text

MINUTE, DAY = 60, 24 * 3600
LAPSED = 15 * MINUTE + 1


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


async def meant(sim, *, in_dm=False):
    """The name of the match that `log` shows, or None if the bot asks."""
    typed = (
        sim.alice.user.slash("jaipur log") if in_dm else sim.alice.slash(sim.channel, "jaipur log")
    )
    shown = said(await typed)
    return None if "Which match" in shown else shown.splitlines()[0].rpartition(" ")[2]


async def suggested(sim):
    choices = await sim.alice.autocomplete(sim.channel, "jaipur take", "good", "")
    return {choice["value"] for choice in choices}


def goods(match):
    return set(match.view(0).round.market)


async def test_a_command_means_the_hand_last_opened_here_even_after_a_restart(sim):
    here, there = await two_matches(sim)
    await sim.restart()
    assert await suggested(sim) == goods(there)
    assert await meant(sim) == there.name
    assert "against **Carol**" in said(await sim.alice.slash(sim.channel, "jaipur resign"))
    await sim.alice.slash(sim.channel, "jaipur camels")
    assert await moved(sim, here, there) == [False, True]

    asked = answer(await sim.alice.slash(sim.channel, "jaipur camels"))
    assert text(asked).startswith(f"**Carol** · {there.name}: it is not your move there.")
    assert await suggested(sim) == goods(here)
    assert await moved(sim, here) == [False]
    (label,) = buttons(asked)
    assert label == f"Bob · {here.name}"
    await sim.alice.click(asked, label=label)
    assert await moved(sim, here) == [True]
    assert not any("Which match" in text(each) for each in sim.private(sim.alice))


@pytest.mark.parametrize("label", ["Hint", "Log", "Resign"])
async def test_any_tap_on_a_practice_hand_makes_it_the_one_meant(hasty_computers, sim, label):
    await sim.alice.slash(sim.channel, "jaipur practice", level="easy")
    practice, (hand,) = await sim.match(), sim.private(sim.alice)
    rated = await alices_move(sim)
    await sim.alice.click(sim.table(rated), label="My hand")
    assert "no hints" in said(await sim.alice.slash(sim.channel, "jaipur hint"))
    await sim.alice.click(hand, label=label)
    await sim.alice.slash(sim.channel, "jaipur camels")
    assert await moved(sim, rated, practice) == [False, True]


async def test_after_a_quarter_of_an_hour_without_use_it_is_the_only_match_here(sim):
    here, there = await two_matches(sim)
    for _ in range(2):
        await sim.env.advance_time(14 * MINUTE)
        assert await meant(sim) == there.name
    await sim.env.advance_time(LAPSED)
    assert await meant(sim) == here.name


async def test_a_hand_opened_in_the_dm_or_another_channel_does_not_count_here(sim):
    here, there = await two_matches(sim)
    await sim.alice.slash(sim.channel, "jaipur hand", match=here.name)
    await sim.alice.user.slash("jaipur hand", match=there.name)
    assert await meant(sim, in_dm=True) is None  # two hands there await her
    await sim.alice.slash(sim.channel, "jaipur camels")
    assert await moved(sim, here, there) == [True, False]
    assert await meant(sim, in_dm=True) == there.name


async def test_it_asks_once_it_has_told_you_here_of_another_match(sim):
    first = await sim.skip(await sim.challenge(), lambda match: match.awaited == (1,))
    second = await sim.skip(await sim.challenge(opponent=sim.carol), lambda m: m.awaited == (1,))
    await sim.alice.user.slash("jaipur hand", match=first.name)
    await sim.alice.slash(sim.channel, "jaipur hand", match=first.name)
    await sim.tap_turn(second)
    assert await meant(sim, in_dm=True) == first.name
    await sim.env.advance_time(70)  # her DM now says that Carol has moved
    assert await meant(sim, in_dm=True) is None
    assert await meant(sim) == first.name
    await sim.challenge(sim.carol, sim.alice)  # whose opening mentions her in the channel
    assert await meant(sim) is None


async def test_a_move_meant_for_a_hand_whose_match_has_ended_goes_nowhere_else(sim):
    here, there = await two_matches(sim)
    await sim.resign(sim.carol, there)
    assert await meant(sim) == there.name
    for wait in (0, DAY):
        await sim.env.advance_time(wait)
        asked = answer(await sim.alice.slash(sim.channel, "jaipur camels"))
        assert text(asked).startswith(f"**Carol** · {there.name}: this match has ended.")
        assert [label.split(" · ")[0] for label in buttons(asked)] == ["Bob"]
    assert await moved(sim, here) == [False]
    await sim.alice.user.click(sim.hand(sim.alice, here), label="Log")
    await sim.env.advance_time(LAPSED)
    assert await meant(sim) == here.name


@pytest.mark.parametrize(
    ("command", "shows"),
    [("hand", "Your move"), ("log", "Cards sold"), ("board", "to move"), ("resign", "Resign ")],
)
async def test_the_question_names_each_opponent_and_one_tap_does_the_deed(sim, command, shows):
    first, second = await alices_move(sim), await alices_move(sim, opponent=sim.carol)
    asked = answer(await sim.alice.slash(sim.channel, f"jaipur {command}"))
    assert list(buttons(asked)) == [f"Bob · {first.name}", f"Carol · {second.name}"]
    await sim.restart()
    done = text(answer(await sim.alice.click(asked, label=f"Carol · {second.name}")))
    assert shows in done
    assert second.name in done
    assert await meant(sim) == second.name


async def test_while_it_is_unclear_suggestions_are_real_and_a_grey_button_plays_nothing(sim):
    first, second = await alices_move(sim), await alices_move(sim, opponent=sim.carol)
    first = await sim.skip(first, lambda m: m.awaited == (0,) and goods(m) - goods(second))
    assert await suggested(sim) == goods(first) | goods(second)
    assert "No card is called" in said(
        await sim.alice.slash(sim.channel, "jaipur take", good="tea")
    )
    good = min(goods(first) - goods(second))
    asked = answer(await sim.alice.slash(sim.channel, "jaipur take", good=good))
    other = f"Carol · {second.name}"
    styles = {label: button.style.name for label, button in buttons(asked).items()}
    assert styles == {f"Bob · {first.name}": "primary", other: "secondary"}
    assert second.name in text(answer(await sim.alice.click(asked, label=other)))
    assert await moved(sim, first, second) == [False, False]


async def test_a_match_is_named_by_its_opponent_or_by_a_suggestions_label(sim):
    first = await alices_move(sim)
    second = await alices_move(sim, opponent=sim.member("Ruby Tiger"))
    offered = await sim.alice.autocomplete(sim.channel, "jaipur hand", "match", "")
    assert [each["name"] for each in offered] == [
        f"Bob · {first.name}",
        f"Ruby Tiger · {second.name}",
    ]
    for typed, match in (("bob", first), (offered[1]["name"], second), ("ruby tiger", second)):
        assert match.name in said(await sim.alice.slash(sim.channel, "jaipur hand", match=typed))


async def test_log_and_board_show_your_last_match_and_ask_if_another_is_played_here(sim):
    match = await sim.resign(sim.bob, await sim.challenge())
    assert await meant(sim, in_dm=True) == match.name
    others = await sim.challenge(sim.bob, sim.carol)
    for command in ("jaipur log", "jaipur board"):
        asked = answer(await sim.alice.slash(sim.channel, command))
        assert list(buttons(asked)) == [f"Bob, Carol · {others.name}", f"Bob · {match.name}"]
        offered = await sim.alice.autocomplete(sim.channel, command, "match", "")
        assert [choice["value"] for choice in offered] == [others.name, match.name]


async def test_with_two_races_one_tap_plays_what_was_typed_in_the_one_meant(sim):
    for rival in (sim.bob, sim.carol):
        lobby = answer(await sim.alice.slash(sim.channel, "jodhpur race", pace="slow"))
        await rival.click(lobby, label="Join")
        await sim.alice.click(lobby, label="Start")
        race = await sim.match()
        if race.awaited != (0,):
            await rival.slash(sim.channel, "jodhpur drive", route="left")
    asked = answer(await sim.alice.slash(sim.channel, "jodhpur drive", route="right"))
    _, label = buttons(asked)
    assert label == f"Carol · {race.name}"
    await sim.alice.click(asked, label=label)
    assert [e.move for e in (await sim.match(race)).log if e.seat == 0] == ["start right"]
    assert race.name in text(answer(await sim.alice.slash(sim.channel, "jodhpur leave")))


async def test_the_walks_check_fails_for_a_bot_that_ignores_the_hand(sim, monkeypatch):
    monkeypatch.setattr(choosing, "LOOKING_LASTS", -1)
    await two_matches(sim)
    in_front = InFront(sim)
    in_front.look([sim.alice])
    with pytest.raises(AssertionError, match="a move for"):
        await in_front.slash(sim.alice, sim.channel, "jaipur camels")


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
