import pytest

from tests.records.ledger import Ledger


@pytest.fixture
def ledger(world):
    return Ledger(world)


@pytest.fixture
async def anna(world):
    return await world.account("Anna")
