import pytest

from tests.host.tournaments.hosted import Cups


@pytest.fixture
async def cups(quick_database, caplog, same_deals):
    async with Cups(quick_database) as hosted:
        yield hosted
    assert not [record for record in caplog.get_records("call") if record.exc_info]
