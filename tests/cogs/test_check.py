"""What **Check this channel** says of the server's settings. Its routes are tried on the wire."""

from host import ServerSettings
from tests.sim import answer, text


async def test_it_says_when_the_server_keeps_matches_to_other_channels(sim):
    admin, games = sim.admin(), sim.guild.create_text_channel("only-here")
    await sim.host.servers.configure(sim.guild.id, ServerSettings(channels=(games.id,)))
    for channel, forbidden in ((sim.channel, True), (games, False)):
        panel = answer(await admin.slash(channel, "server"))
        report = answer(await admin.click(panel, label="Check this channel"))
        assert "A post in this channel" in text(report)
        assert ("❌ **Matches cannot start here**" in text(report)) == forbidden
