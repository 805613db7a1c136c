"""Play goes on round a channel, a token or a gateway that has stopped working."""

from tests.standin import StandIn
from tests.wire.audit import assert_all_is_well, eventually, play_on, wrong_moves
from tests.wire.inline import InlineBot, inline_bot  # noqa: F401
from tests.wire.players import TABLE, Duel


async def test_stuck_channel_delays_no_other_message(
    discord: StandIn, bot: InlineBot, duels: list[Duel]
) -> None:
    stuck, *others = duels
    discord.faults.stuck.add(stuck.channel.id)
    await play_on(duels, 3)
    await assert_all_is_well(bot, others)
    assert not stuck.in_step

    discord.faults.stuck.clear()
    await assert_all_is_well(bot, duels)


async def test_expired_tokens_spent_edit_quotas_and_deleted_messages_are_worked_around(
    discord: StandIn, bot: InlineBot, duels: list[Duel]
) -> None:
    await assert_all_is_well(bot, duels)
    discord.routes.token_seconds = 0
    discord.faults.out_of_edits = {message.id for message in duels[0].live.values()}
    for message in duels[1].live.values():
        discord.world.delete(message)
    await play_on(duels, 2)
    await assert_all_is_well(bot, duels)
    assert discord.refusals[401, 50027]
    assert discord.refusals[429, 30046]


async def test_play_goes_on_in_dms_once_the_bot_is_removed_from_the_server(
    discord: StandIn, bot: InlineBot, duels: list[Duel]
) -> None:
    await assert_all_is_well(bot, duels)
    duel = duels[0]
    discord.world.remove_bot(duel.channel.guild or 0)
    await play_on([duel], 2)
    await eventually(lambda: "Discord refused the table" in bot.log)  # the hands do not wait for it
    await play_on([duel], 4)
    assert duel.turn_of(duel.live[TABLE]) == 2
    assert discord.refusals[403, 50001] == 3  # an edit, a fresh table, and one as text
    assert wrong_moves(bot.database, duels) == []


async def test_play_goes_on_after_the_gateway_drops(
    discord: StandIn, bot: InlineBot, duels: list[Duel]
) -> None:
    await discord.world.gateway.drop()
    await play_on(duels, 2)
    await assert_all_is_well(bot, duels)
