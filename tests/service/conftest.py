import pytest

from tests.support.databases import database_url  # noqa: F401
from tests.support.server import running_server


@pytest.fixture
def server(tmp_path):
    with running_server(tmp_path) as server:
        yield server
