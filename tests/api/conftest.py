import pytest

from lampwright.api import create_app
from lampwright.api.children import Children
from lampwright.settings import Settings
from tests.support.banks import clock  # noqa: F401
from tests.support.databases import database_url  # noqa: F401


@pytest.fixture(scope="session")
def children():
    """Shared, since each child takes a second to start, and patient, for a busy machine."""
    makers = Children(seconds=60, queue_seconds=60, low_priority=False)
    return Children(seconds=60), Children(seconds=60), makers


@pytest.fixture
def client_with(database_url, children):  # noqa: F811
    """Makes a client of a new worker on the test's database. `.bank` is that worker's bank."""
    banks = []

    def make(**settings):
        app = create_app(Settings(database_url=database_url, **{"rate_limit": "0"} | settings))
        client = app.test_client()
        service = app.extensions["lampwright"]
        *solvers, service.makers = children
        if "solve_seconds" not in settings:
            service.children, service.guest_children = solvers
        client.bank = service.bank
        client.bank.migrate()
        banks.append(client.bank)
        return client

    yield make
    for bank in banks:
        bank.close()


@pytest.fixture
def client(client_with):
    return client_with()


@pytest.fixture
def editor(client_with):
    """A client with a key, on a worker of its own."""
    editor = client_with()
    editor.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {editor.bank.keys.create('ann')}"
    return editor
