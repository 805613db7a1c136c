import asyncio

import discord


async def test_it_asks_for_the_least_permissions_and_no_privileged_intent(sim, capsys):
    await sim.restart()
    assert "scope=bot+applications.commands&permissions=274877959168" in capsys.readouterr().out
    client = sim.bots[-1]
    assert isinstance(client, discord.AutoShardedClient)
    assert not (
        client.intents.members or client.intents.presences or client.intents.message_content
    )


async def test_no_two_cogs_answer_the_same_control(sim):
    actions = [action for cog in sim.bots[-1].cogs.values() for action in cog.handlers()]
    assert sorted(actions) == sorted(set(actions))


async def test_a_restart_puts_back_a_subcommand_that_discord_lost(sim):
    async def subcommands():
        with sim.as_bot():
            synced = await sim.bots[-1].http.get_global_commands(sim.bots[-1].application_id)
        return {
            each["name"] for each in next(c for c in synced if c["name"] == "jaipur")["options"]
        }

    whole, tree = await subcommands(), sim.bots[-1].tree
    tree.get_command("jaipur").remove_command("daily")
    with sim.as_bot():
        await tree.sync()
    assert await subcommands() == whole - {"daily"}
    await sim.restart()
    assert await subcommands() == whole


async def test_it_is_not_well_once_its_database_has_been_deleted(sim):
    assert await sim.beat()
    moved = sim.path.rename(sim.path.with_name("elsewhere"))
    assert not await sim.beat()
    moved.rename(sim.path)


async def test_an_event_that_comes_as_it_stops_meets_no_closed_database(sim, caplog):
    client = sim.bots[-1]
    event = discord.RawBulkMessageDeleteEvent({"ids": range(500), "channel_id": sim.channel.id})
    with sim.as_bot():
        client.dispatch("raw_bulk_message_delete", event)
        await asyncio.sleep(0)
        await client.close()
    await sim.restart()
    assert "closed database" not in caplog.text
