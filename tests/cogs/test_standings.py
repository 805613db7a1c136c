import json
import re
from functools import partial

from bot import GAMES
from cogs.core import boards
from host import Measure
from host.admin import upkeep
from host.match.clock import MINUTE
from tests.backstage import forge
from tests.hosting import GUILD
from tests.sim import alts, answer, enabled, said, text

DAY = 24 * 3600
DERIVED = ("standings", "results", "credits")


async def test_ties_share_a_rank_and_your_own_row_is_on_every_page(sim):
    seals = [9, 7, 7, 7, 5, 4, 3, 3, 3, 2, 2, 2]
    for user_id, points in [*enumerate(seals, 1), (sim.carol.id, 1)]:
        row = (sim.guild.id, user_id, points)
        sim.sql("INSERT INTO standings VALUES (?, 'jaipur', 'all', ?, ?, 0, 1, NULL, NULL)", *row)

    def ranks(message):
        return [int(rank) for rank in re.findall(r"`#(\d+)`", text(message))]

    board = answer(await sim.carol.slash(sim.channel, "leaderboard"))
    assert ranks(board) == [1, 2, 2, 2, 5, 13]
    assert "you" not in text(board)
    assert enabled(board) == ["Next"]
    copy = answer(await sim.bob.click(board, label="Next"))
    assert copy.flags.ephemeral
    assert "Bob is not on this board" in text(copy)
    await sim.restart()
    assert ranks(answer(await sim.carol.click(board, label="Next"))) == [6, 7, 7, 7, 10, 13]


async def test_boards_by_measure_period_and_server(sim):
    await sim.win(sim.alice, sim.bob)
    await sim.env.advance_time(32 * DAY)
    await sim.win(sim.carol, sim.bob)
    await sim.win(sim.carol, sim.alice)
    sim.guild.remove_member(sim.alice)  # nothing depends on the member cache

    async def names(**options):
        return re.findall(r"\*\*([A-Z]\w+)\*\* ·", await sim.leaderboard(**options))

    for by in ("seals", "wins", "rating"):
        assert await names(by=by) == ["Carol", "Alice", "Bob"]
        assert await names(by=by, period="last month") == ["Alice", "Bob"]
        assert (await names(by=by, period="this month"))[0] == "Carol"
    assert "**Carol** · **2 wins**" in await sim.leaderboard(by="wins")
    other = sim.env.create_guild("Other")
    carol, channel = other.add_member(sim.carol.user), other.create_text_channel("games")
    assert "Nobody" in text(answer(await carol.slash(channel, "leaderboard")))
    assert "No results" in text(answer(await carol.slash(channel, "profile")))


async def test_ratings_start_provisional_and_show_their_change_on_the_final_table(sim):
    first = await sim.win(sim.alice, sim.bob)
    assert "**Alice** 1553? (+53) · 🌙 **Bob** 1447? (-53)" in text(sim.table(first))
    early = await sim.resign(sim.alice, await sim.challenge())
    assert "Rating" not in text(sim.table(early))
    assert "**1553?**" in await sim.leaderboard(by="rating")
    for _ in range(4):
        await sim.env.advance_time(DAY)
        await sim.win(sim.alice, sim.bob)
    assert "?" not in await sim.leaderboard(by="rating")


async def test_a_profile_tells_the_record(sim):
    match = await sim.skip(await sim.challenge(), lambda _: False)
    seat = match.view(None).winner
    winner, loser = sim.player(match, seat), sim.player(match, 1 - seat)
    latest = await sim.win(winner, sim.carol)
    profile = answer(await loser.slash(sim.channel, "profile", player=winner))
    best = max(result.rupees[seat] for result in match.view(None).results)
    for fact in (
        *("**3 seals** · won **2** of 2", "Streak: **2 wins**", f"Best round: **{best} rupees**"),
        *("Biggest sale", "Against you: won **1**, lost **0**", f"Won {latest.name} against Carol"),
    ):
        assert fact in text(profile)
    assert alts(profile)[0].startswith("Rating after each match: 1500, 1553, ")
    assert "**1 loss**" in text(answer(await loser.slash(sim.channel, "profile")))


async def test_voiding_and_erasure_leave_what_a_rebuild_from_the_logs_gives(sim):
    def derived():
        return [sim.sql(f"SELECT * FROM {table}") for table in DERIVED]

    voided = await sim.win(sim.alice, sim.bob)
    await sim.win(sim.bob, sim.carol)
    await sim.env.advance_time(32 * DAY)
    await sim.skip(await sim.challenge(), lambda _: False)
    await sim.win(sim.carol, sim.alice)
    await sim.skip(await sim.challenge(), lambda match: any(match.position.state.points))
    with sim.as_bot():
        await sim.host.privacy.erase(sim.carol.id)
        await sim.host.moderation.void(sim.guild.id, voided.id)
    await sim.env.settle()
    await sim.bots[-1].close()
    kept = derived()
    assert all(kept)
    sim.sql("UPDATE standings SET points = 99")
    assert await upkeep.rebuild(sim.path, GAMES) == 5
    assert derived() == kept


async def test_an_empty_board_invites_the_first_match(sim):
    for game in GAMES:
        board = answer(await sim.carol.slash(sim.channel, "leaderboard", game=game))
        await sim.alice.click(board, label="Find a game")
        assert (await sim.match()).game.name == game


async def test_menus_switch_the_board_and_give_anyone_else_a_copy(sim, backroom):
    await backroom.throw(sim.alice, sim.bob)
    board = answer(await sim.alice.slash(sim.channel, "leaderboard"))
    assert alts(board) == ["Jaipur · All time. The podium: 1. Alice, 1 seal"]
    board = answer(await sim.pick(sim.alice, board, "Game", ["Jaipur · rating"]))
    assert "1553?" in text(board) and not board.flags.ephemeral
    copy = answer(await sim.pick(sim.bob, board, "Period", ["This month"]))
    assert copy.flags.ephemeral and "**Bob** · **1447?** · you" in text(copy)
    assert "Nobody" in said(await sim.pick(sim.bob, copy, "Period", ["Last month"]))
    assert "All time" in alts(sim.public()[-1])[0]


async def test_in_the_dm_it_shows_only_servers_where_the_player_has_results(sim, backroom):
    await backroom.throw(sim.alice, sim.bob)
    first, sim.guild = sim.guild, sim.env.create_guild("Other")
    await backroom.throw(sim.carol, sim.alice)
    board = answer(await sim.alice.user.slash("leaderboard"))
    assert "🥇 **Carol**" in text(board)
    board = answer(await sim.pick(sim.alice.user, board, "server", [first.name]))
    assert "🥇 **Alice** · **1 seal** · you" in text(board)
    forged = {"custom_id": f"leaderboard:0:0:jaipur seals all 0 {sim.bob.id} {sim.guild.id}"}
    bobs = answer(await sim.bob.user.slash("leaderboard"))
    stored = sim.env.backend.get_message(bobs.channel.id, bobs.id)
    bobs = answer(await forge(sim.bob.user, stored, forged | {"component_type": 2}))
    assert "🥇 **Alice**" in text(bobs) and "Carol" not in text(bobs)


async def test_a_podium_counts_those_who_share_it_beyond_the_first_page(sim):
    for user_id, points in enumerate([5, *[2] * 8, 1], 1):
        row = (sim.guild.id, user_id, points)
        sim.sql("INSERT INTO standings VALUES (?, 'jaipur', 'all', ?, ?, 0, 1, NULL, NULL)", *row)
    board = answer(await sim.carol.slash(sim.channel, "leaderboard"))
    assert alts(board)[0].endswith("2. ?, 2 seals; 4 others")
    turned = answer(await sim.carol.click(board, label="Next"))
    assert alts(turned) == alts(board) and text(turned).count("🥈") == 4


async def test_a_result_says_what_it_changed_and_stays_true_after_a_void(sim):
    first = await sim.win(sim.alice, sim.bob)
    second, third = await sim.win(sim.carol, sim.bob), await sim.win(sim.carol, sim.alice)

    def ranks(match):
        return sorted(
            re.findall(
                r"\*\*(\w+)\*\* (\d seals?, rank \d.*?)(?: ·|$)", text(sim.table(match)), re.M
            )
        )

    assert ranks(second) == [("Bob", "0 seals, rank 3"), ("Carol", "1 seal, rank 1 (up 1)")]
    assert ranks(third) == [("Alice", "1 seal, rank 2"), ("Carol", "2 seals, rank 1")]
    with sim.as_bot():
        await sim.host.moderation.void(sim.guild.id, first.id)
    await sim.env.settle()
    assert ranks(first) == []
    assert ranks(second) == [("Bob", "0 seals, rank 2"), ("Carol", "1 seal, rank 1")]
    assert ranks(third) == [("Alice", "0 seals, rank 2"), ("Carol", "2 seals, rank 1")]


async def test_no_board_gives_a_medal_for_nothing(sim, backroom):
    await backroom.throw(sim.alice, sim.bob)
    for by in ("seals", "wins", "rating"):
        board = await sim.leaderboard(by=by)
        assert "`#1` 🥇 **Alice**" in board
        assert "`#2` **Bob**" in board


async def test_a_resignation_is_second_place_in_the_export(sim, backroom):
    await backroom.throw(sim.alice, sim.bob)
    privacy = answer(await sim.bob.slash(sim.channel, "privacy"))
    export = answer(await sim.bob.click(privacy, label="Export my data"))
    (result,) = json.loads(await sim.download(export, ".json"))["results"]
    assert result["place"] == 2


async def test_later_tables_agree_with_the_board_after_a_void(sim):
    voided, later = await sim.win(sim.alice, sim.bob), await sim.win(sim.alice, sim.carol)
    ratings = "**Alice** 1553? (+53) · 🌙 **Carol** 1447? (-53)"
    assert ratings not in text(sim.table(later))
    admin = sim.admin()
    asked = await admin.slash(sim.channel, "server", void=voided.name)
    await admin.click(answer(asked), label="Void the match")
    assert ratings in text(sim.table(later))
    assert "**Alice** · **1553?**" in await sim.leaderboard(by="rating")


async def test_a_player_goes_by_the_name_last_seen_even_after_a_rebuild(sim):
    match = await sim.skip(await sim.challenge(), lambda match: match.turn >= 10)
    sim.env.backend.edit_member(sim.guild.id, sim.alice.id, {"nick": "Maharani"})
    await sim.alice.slash(sim.channel, "jaipur hand")
    await sim.resign(sim.bob, match)
    board = await sim.leaderboard()
    assert "🥇 **Maharani**" in board
    assert "against Maharani" in text(answer(await sim.bob.slash(sim.channel, "profile")))
    await sim.bots[-1].close()
    await upkeep.rebuild(sim.path, GAMES)
    await sim.restart()
    assert await sim.leaderboard() == board


async def test_every_page_ranks_as_a_plain_sort_would_with_ties_and_bars(hosting):
    seals = {user_id: hosting.rng.randrange(6) for user_id in range(1, 58)}
    for user_id, points in seals.items():
        row = (GUILD, user_id, points)
        hosting.sql(
            "INSERT INTO standings VALUES (?, 'jaipur', 'all', ?, ?, 0, 1, NULL, NULL)", *row
        )
    for user_id in hosting.rng.sample(list(seals), 12):
        hosting.sql("INSERT INTO bars VALUES (?, ?)", GUILD, user_id)
        del seals[user_id]
    board = partial(hosting.host.standings.leaderboard, GUILD, "jaipur", Measure.POINTS, "all")
    pages = [await board(page, 0) for page in range(9)]
    assert {page.pages for page in pages} == {9}
    assert [(row.user_id, row.rank) for page in pages for row in page.rows] == [
        (user_id, 1 + sum(other > points for other in seals.values()))
        for user_id, points in sorted(seals.items(), key=lambda row: -row[1])
    ]


async def test_a_rating_board_has_no_medal_beneath_a_place_without_one(sim):
    for user_id, wins, rating in ((1, 0, 1600), (2, 1, 1550), (3, 0, 1400)):
        row = (sim.guild.id, user_id, wins, rating)
        sim.sql("INSERT INTO standings VALUES (?, 'jodhpur', 'all', ?, 0, ?, 5, ?, 5)", *row)
    board = await sim.leaderboard(game="jodhpur", by="rating")
    assert re.findall(r"`#\d` (\S*?) ?\*\*", board) == ["🥇", "🥈", ""]


async def test_an_unchanged_podium_is_drawn_once_whoever_asks(sim, backroom, monkeypatch):
    drawn, draw = [], boards.draw_podium
    monkeypatch.setattr(boards, "draw_podium", lambda *it: drawn.append(it) or draw(*it))
    await backroom.throw(sim.alice, sim.bob)
    for player in (sim.alice, sim.bob, sim.carol):
        assert alts(answer(await player.slash(sim.channel, "leaderboard")))
    assert len(drawn) == 1


def ranks(sim, match):
    return re.findall("Leaderboard: .*", text(sim.table(match)))


async def test_a_void_adds_no_later_seal_to_an_earlier_result(sim, backroom):
    unrelated = await backroom.throw(sim.member("Dave"), sim.member("Erin"))
    slow = await sim.challenge(sim.alice, sim.carol)
    won = await sim.win(sim.alice, sim.bob)
    assert "**Alice** 1 seal" in ranks(sim, won)[0]
    await sim.env.advance_time(MINUTE)
    await sim.skip(slow, lambda match: any(match.position.state.points))  # Alice's
    with sim.as_bot():
        await sim.host.moderation.void(sim.guild.id, unrelated.id)
    await sim.env.settle()
    assert "**Alice** 1 seal" in ranks(sim, won)[0]


async def test_a_leaderboard_in_the_dm_does_not_refuse_a_newcomer(sim):
    assert "needs a server" not in text(answer(await sim.alice.user.slash("profile")))
    assert "needs a server" not in text(answer(await sim.alice.user.slash("leaderboard")))
