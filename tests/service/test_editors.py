"""Editors at work on real servers."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from lampwright.bank import open_bank
from lampwright.settings import Settings
from tests.support.banks import GAZETTE
from tests.support.databases import postgres
from tests.support.server import running_server

DESK = "/v1/editor/series/gazette"
MONDAY = f"{DESK}/days/2030-03-11"
WITH_CLOCK = """
import datetime, pathlib
from lampwright import cli, days
days.now = lambda: datetime.datetime.fromisoformat(pathlib.Path({!r}).read_text())
cli.main()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Two servers on one PostgreSQL bank, each with an editor, and the file that is their clock."""
    folder, url = tmp_path_factory.mktemp("editors"), postgres().new_database()
    clock = folder / "clock"
    clock.write_text("2030-03-10T09:00Z")
    program = [sys.executable, "-c", WITH_CLOCK.format(str(clock))]

    def editor(server, key):
        headers = {"Authorization": f"Bearer {key}"}
        return lambda method, path, body=None: server.request(method, path, headers, json=body)

    with ExitStack() as stack, open_bank(Settings(database_url=url)) as bank:
        servers = [
            stack.enter_context(
                running_server(folder, "--no-generator", program=program, database_url=url)
            )
            for _ in range(2)
        ]
        ann, ben = map(editor, servers, map(bank.keys.create, ("ann", "ben")))
        assert ann("PUT", DESK, GAZETTE).ok
        yield servers, ann, ben, clock


def test_of_two_editors_at_once_one_wins_and_the_other_is_told_who(site):
    _, ann, ben, _ = site
    day = f"{DESK}/days/2030-04-01"

    def edit(editor, name, body):
        return editor("PUT", day, body | {"author": name})

    with ThreadPoolExecutor(2) as pool:
        for turn in range(10):
            body = {"version": ann("GET", day).json()["version"], "title": str(turn)}
            replies = pool.map(edit, (ann, ben), ("ann", "ben"), (body, body))
            won, lost = sorted(replies, key=lambda reply: reply.status_code)
            assert (won.status_code, lost.status_code) == (200, 409)
            winner = ben("GET", day).json()["author"]
            assert winner == won.json()["author"] and f"({winner})" in lost.json()["detail"]
            assert ann("GET", f"{DESK}/log").json()["changes"][0]["key"] == winner


def test_a_day_locks_opens_and_is_corrected_as_the_servers_clock_moves(site):
    servers, ann, ben, clock = site

    def shown():
        return [server.get("/v1/series/gazette/daily?date=2030-03-11") for server in servers]

    clock.write_text("2030-03-10T23:54:59Z")
    assert ann("PUT", MONDAY, {"puzzle": "3x2:a3cB", "title": "Tniy"}).ok
    clock.write_text("2030-03-10T23:55Z")
    assert "is locked" in ben("POST", f"{MONDAY}/redraw", {}).json()["detail"]
    clock.write_text("2030-03-10T23:59:59Z")
    assert [reply.status_code for reply in shown()] == [404, 404]
    clock.write_text("2030-03-11T00:00Z")
    assert [reply.json()["title"] for reply in shown()] == ["Tniy", "Tniy"]
    assert ben("PUT", MONDAY, {"title": "Tiny"}).ok
    clock.write_text("2030-03-11T00:01Z")
    assert [reply.json()["title"] for reply in shown()] == ["Tiny", "Tiny"]
