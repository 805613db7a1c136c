"""What a tap costs: its requests, and the pictures that go with them."""

import pytest
from simcord import BackendError

from engine.jaipur.moves import Exchange
from tests.sim import alts, components, menu, said

UPDATE, NEW_MESSAGE, DEFER_NEW_MESSAGE = 7, 4, 5


@pytest.fixture
def sent(sim, watch):
    """Each request's method, its kind of first response if it is one, and what it uploads."""
    requests = []

    def note(method, path, body, files):
        kind = body["type"] if path.endswith("/callback") else None
        requests.append((method, kind, [file.filename.split("-")[0] for file in files or ()]))

    watch(note)
    return requests


async def ready_to_exchange(sim):
    def can_exchange(match):
        moves = match.position.state.legal_moves(match.awaited[0])
        return any(isinstance(move, Exchange) for move in moves)

    return await sim.turn(await sim.skip(await sim.challenge(), can_exchange))


async def begin_exchange(sim, mover, match):
    choices = menu(hand := sim.hand(mover, match), "Exchange")
    values = [option.value for option in choices.options[: choices.min_values]]
    await mover.user.select(hand, values, custom_id=choices.custom_id)


def pictures(message):
    galleries = (c for c in components(message) if hasattr(c, "items"))
    return [item.media.attachment_id for gallery in galleries for item in gallery.items]


async def test_a_tap_that_changes_no_picture_is_one_request_even_after_a_restart(sim, sent):
    mover, _, match = await ready_to_exchange(sim)
    await sim.restart()
    before = pictures(sim.hand(mover, match))
    sent.clear()
    await begin_exchange(sim, mover, match)
    assert sent == [("POST", UPDATE, [])]
    assert pictures(sim.hand(mover, match)) == before


async def test_private_answers_and_refusals_need_no_follow_up(sim, sent):
    match = await sim.challenge()
    sent.clear()
    assert match.name in said(await sim.carol.click(sim.table(match), label="Log"))
    assert "not playing" in said(await sim.carol.click(sim.table(match), label="My hand"))
    assert sent == [("POST", NEW_MESSAGE, [])] * 2
    sent.clear()
    await sim.alice.click(sim.table(match), label="My hand")
    assert sent == [("POST", DEFER_NEW_MESSAGE, []), ("PATCH", None, ["table", "hand"])]


async def test_a_move_uploads_no_picture_of_the_rivals_unchanged_hand(sim, sent):
    await sim.challenge()
    _, rival, match = await sim.turn()
    table, hand = pictures(sim.hand(rival, match))
    sent.clear()
    await sim.tap_turn()
    assert sorted(files for _, _, files in sent if files) == [
        ["table"],
        ["table"],
        ["table", "hand"],
    ]
    assert [each in (table, hand) for each in pictures(sim.hand(rival, match))] == [False, True]


@pytest.mark.parametrize(
    ("code", "times", "gives_up"), [(50035, 99, True), (50035, 1, False), (200000, 4, False)]
)
async def test_only_refusals_to_keep_a_picture_put_an_end_to_keeping_them(
    sim, sent, watch, caplog, code, times, gives_up
):
    refused = []

    def refuse_keeping(method, path, body, files):
        listed = (body or {}).get("data", body or {}).get("attachments", ())
        if len(listed) > len(files or ()) and len(refused) < times:
            refused.append(path)
            raise BackendError(400, code, "Refused")

    mover, _, match = await ready_to_exchange(sim)
    watch(refuse_keeping)
    before = sim.hand(mover, match)
    await begin_exchange(sim, mover, match)
    after = sim.hand(mover, match)
    assert (after.id, alts(after)) == (before.id, alts(before))
    assert set(pictures(after)).isdisjoint(pictures(before))
    for _ in range(4):
        _, rival, match = await sim.turn(await sim.skip(match, lambda m, t=match.turn: m.turn > t))
    hand = pictures(sim.hand(rival, match))[1]
    await sim.tap_turn()
    assert (pictures(sim.hand(rival, match))[1] != hand) == gives_up
    assert caplog.text.count("would not keep a picture") == gives_up
