from contextlib import ExitStack

import pytest

from lampwright.bank import open_bank
from lampwright.settings import Settings
from tests.support.banks import clock  # noqa: F401
from tests.support.databases import database_url  # noqa: F401


@pytest.fixture
def open_with(database_url):  # noqa: F811
    """Opens the test's database with some settings, as another process would."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            open_bank(Settings(database_url=database_url, **settings))
        )


@pytest.fixture
def bank(open_with):
    return open_with()
