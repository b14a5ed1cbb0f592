"""The desk has a bank of its own, since the home page would list every series that is made here."""

from uuid import uuid4

import pytest

from lampwright.bank import open_bank
from lampwright.settings import Settings
from tests.browser.desk.gazette import SMALL, Gazette
from tests.browser.player import FIRST_DAY
from tests.support.databases import sqlite_url
from tests.support.server import running_server


@pytest.fixture(scope="package")
def database(tmp_path_factory):
    return sqlite_url(tmp_path_factory.mktemp("bank"))


@pytest.fixture(scope="package")
def server(tmp_path_factory, database):
    settings = {"DATABASE_URL": database, "FIRST_DAY": str(FIRST_DAY)}
    with running_server(tmp_path_factory.mktemp("desk"), "--no-generator", **settings) as running:
        yield running


@pytest.fixture(scope="package")
def keys(server, database):
    with open_bank(Settings(database_url=database)) as bank:
        yield bank.keys


@pytest.fixture
def gazette(server, keys):
    name = f"g{uuid4().hex[:8]}"
    series = Gazette(server, keys.create(name), name, keys.create(f"not {name}"))
    series.call("PUT", title="The Gazette", days={"monday": SMALL, "tuesday": SMALL})
    return series


@pytest.fixture
def sit(visit, gazette):
    """Opens a view of the series, in a browser that remembers the key."""

    def open_desk(view="weeks", key=None, now=None, **options):
        storage = {"lampwright-editor-key": key or gazette.key}
        desk = visit(f"/editor#{gazette.name}/{view}", now=now, storage=storage, **options)
        desk.profile.failures_expected = True
        return desk

    return open_desk
