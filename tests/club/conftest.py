from tests.admin.conftest import operator
from tests.web.conftest import site

__all__ = ["operator", "site"]
