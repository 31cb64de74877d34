import pytest

from tests.net.conftest import certificates
from tests.web.site import Site

__all__ = ["certificates"]


@pytest.fixture
async def site(world):
    site = await Site(world).open()
    yield site
    await site.close()
