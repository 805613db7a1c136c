"""A game that no shared file has heard of, added in `bot.py` alone."""

import pytest

import bot
from tests.cogs.third_game import DatesCog
from tests.sim import answer, buttons, menu, text


@pytest.fixture(autouse=True)
def third_game(monkeypatch):
    monkeypatch.setattr(bot, "COGS", (*bot.COGS, DatesCog))
    monkeypatch.setitem(bot.PRESENTERS, "dates", DatesCog.presenter)


async def start(sim):
    await sim.bob.click((await sim.alice.slash(sim.channel, "dates offer")).response, label="Join")


def table(sim):
    (found,) = (message for message in sim.public() if "dates are left" in text(message))
    return found


async def test_it_is_played_across_a_restart_and_ranked(sim):
    await start(sim)
    winner, loser, _ = await sim.turn()
    assert "Dates" in text(answer(await winner.slash(sim.channel, "matches")))
    await winner.click(table(sim), label="Eat 2")
    await sim.restart()
    await loser.click(table(sim), label="Eat 1")
    await winner.click(table(sim), label="Eat 2")
    assert "Rematch" in buttons(table(sim))
    assert f"🥇 **{winner.name}** · **1 pit**" in await sim.leaderboard(game="dates", by="pits")
    assert "-# Dates\n**1 pit**" in text(answer(await winner.slash(sim.channel, "profile")))
    assert "5 dates are left" in text(answer(await winner.slash(sim.channel, "replay")))


async def test_help_and_the_servers_settings_tell_of_it(sim):
    help_ = answer(await sim.alice.slash(sim.channel, "help"))
    assert "Eat the last one." in text(answer(await sim.alice.click(help_, label="Dates")))
    paces = menu(answer(await sim.admin().slash(sim.channel, "server")), "pace").options
    assert "Dates slow" in paces[0].description
    assert "20 seconds" in paces[1].description


async def test_its_own_preference_is_kept_apart_from_another_games(sim):
    await start(sim)
    await sim.prefer(sim.alice, "Manners: off")
    await sim.prefer(sim.alice, "Confirm moves: off")
    await sim.restart()
    await sim.prefer(sim.alice, "Confirm moves: on")
    assert "Alice says thank you" in text(table(sim))
    await sim.prefer(sim.alice, "Manners: on")
    assert "thank you" not in text(table(sim))
