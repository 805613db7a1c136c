"""However a backup comes to be the database, it does not play itself out by forfeits."""

import shutil

from host import Pace
from host.match.clock import DAY
from host.tournaments import Stage
from tests.cli.test_restore import BACKUP, DATABASE, command, set_aside
from tests.host.tournaments.hosted import Cups


async def test_a_backup_that_is_copied_into_place_does_not_replay_itself_by_forfeits():
    async with Cups(DATABASE) as cups:
        await cups.begin(4, pace=Pace.LIVE)
        await command("backup", BACKUP)
        await cups.finish()
    shutil.copy(BACKUP, DATABASE)
    async with cups:
        await cups.advance(DAY)
        assert (await cups.state()).stage is Stage.RUNNING


async def test_undoing_a_restore_after_play_went_on_crowns_nobody_by_forfeits():
    async with Cups(DATABASE) as cups:
        await cups.begin(4, pace=Pace.LIVE)
        await command("backup", BACKUP)
    assert await command("restore", BACKUP) == 0
    async with cups:
        await cups.finish()
        assert (await cups.state()).stage is Stage.FINISHED
    assert await command("restore", set_aside() / "jaipur.db") == 0
    async with cups:
        await cups.advance(DAY)
        assert (await cups.state()).stage is Stage.RUNNING
