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
