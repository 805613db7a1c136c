import pytest

from tests.host.tournaments.hosted import Cups


@pytest.fixture
async def cups(tmp_path, caplog, same_deals, no_fsync):
    async with Cups(tmp_path / "jaipur.db") as hosted:
        yield hosted
    assert not [record for record in caplog.get_records("call") if record.exc_info]
