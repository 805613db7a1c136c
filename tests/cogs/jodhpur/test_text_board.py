"""Races without pictures, and in other languages."""

import re
import unicodedata

from discord import ButtonStyle

from engine.jodhpur.views import Phase
from host import Preferences
from tests import pseudo
from tests.cogs.delivery.test_refusals import refuse_pictures
from tests.sim import alts, answer, buttons, enabled, said, text


async def prefer(sim, player, **chosen):
    with sim.as_bot():
        await sim.host.players.prefer(player.id, Preferences(**chosen))


def signs(message):
    return [char for char in text(message) if unicodedata.category(char) == "So"]


def blue(message):
    return next(k for k in enabled(message) if buttons(message)[k].style is ButtonStyle.primary)


async def test_a_whole_race_is_played_from_a_text_board_in_the_dm(sim, track):
    await prefer(sim, sim.alice, text_board=True)
    await track.start(2)

    def board():
        (message,) = (m for m in sim.dms(sim.alice) if text(m).startswith("-# Bob · "))
        assert (alts(message), signs(message)) == ([], [])
        return message

    while (match := await track.skip(lambda match: 0 in match.awaited)).running:
        assert ". Alice (you)**, space " in text(board())
        assert ". Bob**, space " in text(board())
        await sim.alice.user.click(board(), label=blue(board()))
    assert f"Flip {match.view(None).flips}: left " in text(board())
    assert f"\n**{match.seats[match.result.order[0]].name}" in text(board())
    assert alts(track.message)
    replay = answer(await track.press(sim.alice, "Replay"))
    assert (alts(replay), signs(replay)) == ([], [])
    assert "Alice**, space 0/21\n-# Hearts. Holds Queen and King." in text(replay)


async def test_without_dms_the_text_board_is_private_and_has_only_ones_own_moves(sim, track):
    await prefer(sim, sim.alice, text_board=True, dms=False)
    await track.lined_up(2)
    board = answer(await track.type(sim.alice, "board"))
    for label in ("Queen", "Right"):
        board = answer(await sim.alice.click(board, label=track.label(board, label)))
    assert board.flags.ephemeral
    assert "You chose the right. Still to guess: spades." in text(board)
    assert [label.partition(":")[0] for label in enabled(board)] == ["King", "Rules"]
    await track.press(sim.bob, "Left")
    assert "Flip 1" in text(sim.private(sim.alice)[-1])


async def test_a_channel_that_refuses_pictures_gets_the_text_board(sim, track, watch):
    await track.lined_up(2)
    refuse_pictures(watch, 400001)
    await track.press(sim.alice, "Queen")
    (table,) = (message for message in sim.public() if "Left" in buttons(message))
    assert alts(table) == []
    assert re.search(r"1\. Alice\*\*, space \d/21\n-# Hearts, left lane", text(table))


async def test_every_suggestion_reads_the_same_by_its_label_in_any_language(
    sim, track, tmp_path, monkeypatch
):
    pseudo.install(tmp_path, monkeypatch)
    await prefer(sim, sim.alice, routine=False, language=pseudo.PSEUDO)
    lobby = (await track.type(sim.alice, "race")).response
    await sim.alice.click(lobby, label=pseudo.disguised("Start"))
    for phase, command, option, position in [
        (Phase.PICKING, "drive", "route", -1),
        (Phase.GUESSING, "boost", "card", 0),
        (Phase.DRIVING, "drive", "route", -1),
    ]:
        match = await track.skip(lambda match, phase=phase: match.view(0).phase is phase)
        offered = await sim.alice.autocomplete(sim.channel, f"jodhpur {command}", option, "")
        assert pseudo.english_in(" ".join(choice["name"] for choice in offered)) == []
        await track.type(sim.alice, command, **{option: offered[position]["name"]})
        assert (await sim.match()).log[len(match.log)].move.endswith(offered[position]["value"])
    await track.skip()
    rules = said(await track.type(sim.alice, "rules"))
    profile = text(answer(await sim.alice.slash(sim.channel, "profile")))
    shown = " ".join([profile, track.text, *alts(track.message), *buttons(track.message), rules])
    assert (
        pseudo.english_in(shown, "OK OK OK Jodhpur!", "OK OK OK! JODHPUR!", match.name, "Alice")
        == []
    )


async def test_next_match_leads_on_from_a_race(sim, track):
    await prefer(sim, sim.alice, text_board=True)
    duel = await sim.skip(await sim.challenge(), lambda match: match.awaited == (0,))
    await track.start(2)
    await track.skip(lambda match: 0 not in match.awaited)
    (board,) = (m for m in sim.dms(sim.alice) if "Flip" in text(m) or "crowd" in text(m))
    await sim.alice.user.click(board, label="Next match")
    assert duel.name in text(sim.dms(sim.alice)[-1])


async def test_a_personal_best_has_no_emoji_on_a_text_board(sim, track):
    await prefer(sim, sim.alice, text_board=True)
    await track.start()
    await track.skip()
    (board,) = (message for message in sim.dms(sim.alice) if "Personal best" in text(message))
    assert signs(board) == []
