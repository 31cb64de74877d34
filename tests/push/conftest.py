import pytest

from tests.net.conftest import certificates  # noqa: F401
from tests.push.service import PushService
from tests.web.conftest import site  # noqa: F401


@pytest.fixture
def service(certificates, monkeypatch):  # noqa: F811
    monkeypatch.setenv("SSL_CERT_FILE", certificates[0].certificate)
    service = PushService(certificates[0])
    yield service
    service.close()
