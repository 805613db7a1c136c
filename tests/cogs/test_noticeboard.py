from datetime import UTC, datetime, timedelta

import discord
import pytest
import simcord

from tests.sim import alts, answer, buttons, said, text

MINUTE, DAY = 60, 24 * 3600
POST, TAKE_DOWN = "Post the noticeboard here", "Take the noticeboard down"


class Hall:
    """The channel of the noticeboard, which is not where the games are."""

    def __init__(self, sim):
        self.sim, self.admin = sim, sim.admin()
        self.channel = sim.guild.create_text_channel("hall")

    async def press(self, label, channel=None):
        settings = answer(await self.admin.slash(channel or self.channel, "server"))
        return await self.admin.click(settings, label=label)

    @property
    def posts(self):
        return [each for each in self.sim.public(self.channel) if alts(each)]

    @property
    def board(self):
        return self.posts[0]

    async def a_minute_later(self):
        await self.sim.env.advance_time(MINUTE)
        return text(self.board)

    async def go_to_month_end(self):
        """Ten minutes before it, with the bot down meanwhile."""
        now = datetime.fromtimestamp(self.sim.host.now(), UTC)
        end = (now.replace(day=28) + timedelta(days=4)).replace(day=1, hour=0, minute=0, second=0)
        await self.sim.restart(max(0, (end - now).total_seconds() - 10 * MINUTE))

    def calls(self, since):
        return [r for r in self.sim.calls(since) if f"/channels/{self.channel.id}/" in r.path]


@pytest.fixture
async def hall(sim):
    hall = Hall(sim)
    await hall.go_to_month_end()
    await sim.restart(20 * MINUTE)  # so every test begins early on the first of a month
    assert not hall.posts
    await hall.press(POST)
    return hall


async def test_it_keeps_itself_current_by_editing_the_one_message(sim, hall, backroom):
    posted = hall.board
    assert list(buttons(posted)) == ["Find a game", "Today's deal", "Learn", "Leaderboard"]
    assert "All time. The podium is empty" in alts(posted)[0]
    await backroom.throw(sim.alice, sim.bob)
    challenge = answer(await sim.carol.slash(sim.channel, "jaipur challenge"))
    await hall.admin.slash(sim.channel, "tournament create", name="Winter Cup")
    shown = await hall.a_minute_later()
    assert "🥇 **Alice** · 1 seal" in shown
    there = f"https://discord.com/channels/{sim.guild.id}/{sim.channel.id}"
    assert f"Looking for a game: **Carol** ([Jaipur]({there}))" in shown
    assert f"**Winter Cup** ([Sign-up is open]({there}))" in shown
    assert "All time" not in alts(hall.board)[0]
    await sim.carol.click(challenge, label="Withdraw")
    await sim.restart()
    assert "Carol" not in text(hall.board)
    await hall.a_minute_later()
    with sim.as_bot():
        await sim.host.privacy.erase(sim.alice.id)
    assert "Alice" not in await hall.a_minute_later() + alts(hall.board)[0]
    assert [each.id for each in hall.posts] == [posted.id]


async def test_it_costs_one_edit_a_minute_when_busy_and_none_when_idle(sim, hall):
    await hall.a_minute_later()
    since, began = len(sim.env.http_requests), sim.host.now()
    for player in (sim.alice, sim.bob, sim.carol):
        await player.slash(sim.channel, "jodhpur race", pace="slow")
    assert sim.host.now() - began < MINUTE
    assert [call.method for call in hall.calls(since)] == ["PATCH"]
    assert "**Alice**" in (shown := await hall.a_minute_later()) and "1 other" in shown
    await sim.restart()
    await sim.env.advance_time(DAY)
    assert len(hall.calls(since)) == 2


async def test_todays_leader_stands_until_midnight(hasty_computers, sim, hall):
    assert "Today's deal has no leader" in text(hall.board)
    await sim.alice.user.slash("jaipur daily")
    assert answer(await sim.alice.click(hall.board, label="Today's deal")).flags.ephemeral
    await hall.a_minute_later()
    match = await sim.match()
    while match.running:
        match = await sim.skip(match, lambda now: now.awaited != (0,))
    assert "**Alice** leads today's deal" in await hall.a_minute_later()
    await sim.env.advance_time(DAY)
    assert "Today's deal has no leader" in text(hall.board)


async def test_it_leaves_out_barred_players_and_closed_channels(sim, hall, backroom):
    await backroom.throw(sim.alice, sim.bob)
    await sim.alice.slash(sim.channel, "jaipur challenge")
    record = answer(await hall.admin.slash(sim.channel, "server", player=sim.alice))
    await sim.carol.slash(sim.channel, "jodhpur race", pace="slow")
    await hall.admin.slash(sim.channel, "tournament create", name="Winter Cup")
    assert "Alice" in await hall.a_minute_later()
    await hall.admin.click(record, label="Bar from standings")
    assert "Alice" not in (shown := await hall.a_minute_later()) and "Carol" in shown
    hide(sim, sim.channel, sim.bob)
    assert "Carol" not in (shown := await hall.a_minute_later()) and "Winter" not in shown


def hide(sim, channel, member):
    deny = discord.Permissions(view_channel=True).value
    overwrite = simcord.backend.models.Overwrite(member.id, 1, 0, deny)
    sim.env.backend.set_overwrite(channel.id, overwrite)


async def test_a_month_in_which_seals_were_won_ends_with_its_podium_once(sim, hall, backroom):
    await backroom.throw(sim.alice, sim.bob)
    await hall.go_to_month_end()
    assert len(hall.posts) == 1
    await sim.env.advance_time(11 * MINUTE)
    board, podium = hall.posts
    assert "All time" in alts(board)[0]
    assert "The podium of" in text(podium) and "🥇 **Alice** · 1 seal" in text(podium)
    await sim.restart()
    await sim.restart(32 * DAY)  # no seal was won in this month
    await hall.press(TAKE_DOWN)
    assert [each.id for each in hall.posts] == [podium.id]


@pytest.mark.parametrize("unseen", [False, True])
async def test_once_deleted_it_is_down(sim, hall, backroom, unseen):
    await backroom.throw(sim.alice, sim.bob)
    if unseen:
        await sim.bots[-1].close()
    sim.env.backend.delete_message(hall.channel.id, hall.board.id)
    await sim.env.settle()
    await sim.restart(32 * DAY)
    assert not hall.posts
    await hall.press(POST)
    assert len(hall.posts) == 1


async def test_a_refused_edit_neither_replaces_it_nor_takes_it_down(sim, hall):
    posted = hall.board
    sim.refuse("PATCH", f"/channels/{hall.channel.id}/messages/*", 403, 50001)
    await sim.alice.slash(sim.channel, "jaipur challenge")
    assert "Alice" not in await hall.a_minute_later()
    sim.relent()
    await sim.env.advance_time(11 * MINUTE)
    assert "Alice" in text(hall.board)
    assert [each.id for each in hall.posts] == [posted.id]


async def test_a_server_has_one_at_most_and_only_an_admin_moves_it(sim, hall):
    await hall.press(POST, sim.channel)
    assert not hall.posts
    assert len(sim.public()) == 1
    settings = answer(await hall.admin.slash(sim.channel, "server"))
    assert POST not in buttons(settings)
    (role,) = (each for each in sim.bots[-1].get_guild(sim.guild.id).roles if each.name == "Admin")
    sim.env.backend.edit_role(sim.guild.id, role.id, {"permissions": 0})
    assert "Manage Server" in said(await hall.admin.click(settings, label=TAKE_DOWN))
    assert len(sim.public()) == 1


async def test_its_buttons_start_matches_where_they_may_start(sim, hall):
    settings = answer(await hall.admin.slash(sim.channel, "server"))
    await hall.admin.select(settings, [sim.channel], custom_id="server.channels:0:0:")
    await hall.admin.select(settings, ["slow"], custom_id="server.pace:0:0:")
    opened = said(await sim.alice.click(hall.board, label="Find a game"))
    assert said(await sim.alice.click(hall.board, label="Find a game")) == opened
    (challenge,) = sim.public()
    assert f"/{sim.channel.id}/{challenge.id}" in opened and "3 days a turn" in text(challenge)
    offer = answer(await sim.bob.click(hall.board, label="Find a game"))
    assert "**Alice** is already waiting" in text(offer)
    await sim.bob.click(offer, label="Accept")
    assert (await sim.match()).running
    assert "Tutorial" in said(await sim.carol.click(hall.board, label="Learn"))
    assert "Nobody is on" in said(await sim.carol.click(hall.board, label="Leaderboard"))
    assert "Daily deal" in said(await sim.carol.click(hall.board, label="Today's deal"))
    assert len(sim.public(hall.channel)) == 1


async def test_this_month_on_last_months_message_is_this_month(sim, hall, backroom):
    await backroom.throw(sim.alice, sim.bob)
    board = answer(await sim.carol.slash(sim.channel, "leaderboard"))
    await hall.go_to_month_end()
    await sim.env.advance_time(11 * MINUTE)
    await backroom.throw(sim.carol, sim.bob)
    assert "🥇 **Carol**" in text(
        answer(await sim.pick(sim.carol, board, "Period", ["This month"]))
    )


async def test_it_drops_a_tournament_whose_channel_is_deleted(sim, hall):
    await hall.admin.slash(sim.channel, "tournament create", name="Winter Cup")
    await sim.env.advance_time(3 * MINUTE)
    sim.env.backend.delete_channel(sim.channel.id)
    await sim.env.settle()
    assert "Winter Cup" not in await hall.a_minute_later()


async def test_it_is_down_once_its_channel_is_deleted(sim, hall):
    await sim.env.advance_time(3 * MINUTE)
    sim.env.backend.delete_channel(hall.channel.id)
    await sim.env.advance_time(DAY)
    offered = buttons(answer(await hall.admin.slash(sim.channel, "server")))
    assert POST in offered and TAKE_DOWN not in offered


async def test_its_buttons_work_once_its_channel_is_made_read_only(sim, hall):
    deny = discord.Permissions(send_messages=True).value
    everyone = simcord.backend.models.Overwrite(sim.guild.id, 0, 0, deny)
    sim.env.backend.set_overwrite(hall.channel.id, everyone)
    await sim.env.settle()
    assert f"/{sim.channel.id}/" in said(await sim.alice.click(hall.board, label="Find a game"))
    assert "Daily deal" in said(await sim.bob.click(hall.board, label="Today's deal"))
