"""What goes wrong under a running service, and that it comes right by itself."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count

import psutil
import pytest
import requests

from lampwright.bank import Bank, tables
from lampwright.settings import Settings
from tests.support.databases import PASSWORD, postgres
from tests.support.processes import eventually
from tests.support.server import metric, run, running_server, solve_poster


def assert_unavailable(response, cause=""):
    assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
    assert cause in response.json()["detail"]


def assert_recovered(server, post):
    eventually(lambda: server.get("/readyz").ok)
    assert post("after the fault").status_code == 201
    assert server.get("/v1/akari/next").ok
    eventually(lambda: metric(server, "lampwright_stock") == 30)


def test_every_acknowledged_solve_survives_kill_9(tmp_path, database_url):
    acknowledged = []
    with running_server(tmp_path, database_url=database_url) as server:
        path, _ = solve_poster(server)
        body = {"answer": server.get(f"{path}/solution").json()["solution"], "time_ms": 61_000}

        def write(client):
            """Half of the clients send each solve as a new player."""
            with suppress(requests.RequestException):
                for number in range(2000):
                    player = server.post("/v1/players", {"name": "A"}).json() if client % 2 else {}
                    headers = {"Authorization": f"Bearer {player['token']}"} if player else {}
                    solve = body | {"attempt": f"{client}/{number}"}
                    if server.post(f"{path}/solves", solve, headers=headers).status_code == 201:
                        acknowledged.append((solve["attempt"], player.get("id")))
                    server.get("/v1/lightsout/next")

        with ThreadPoolExecutor(4) as pool:
            pool.map(write, range(4))
            try:
                eventually(lambda: len(acknowledged) > 60)
            finally:
                server.kill()

    with Bank(Settings(database_url=database_url)) as bank, bank.database.reading() as connection:
        stored = [(r.attempt, r.player_id) for r in connection.execute(tables.solves.select())]
    assert {owner is None for _, owner in acknowledged} == {True, False}
    assert len(set(stored)) == len(stored) and set(acknowledged) <= set(stored)
    audit = run(tmp_path, "bank", "audit", "--jobs=1", database_url=database_url)
    assert audit.returncode == 0, audit


def test_a_killed_generator_comes_back_and_serving_never_notices(server):
    first = eventually(server.generator)
    first.kill()

    def replaced():
        assert server.get("/v1/akari/next?level=easy").ok
        return server.generator() not in (None, first)

    eventually(replaced)
    eventually(lambda: metric(server, "lampwright_stock") == 30)


def test_a_restart_of_postgresql(tmp_path):
    cluster = postgres()
    settings = {"database_url": cluster.new_database(), "log_format": "json", "access_log": 1}
    with running_server(tmp_path, **settings) as server:
        _, post = solve_poster(server)
        eventually(lambda: metric(server, "lampwright_stock") == 30)
        cluster.stop()
        try:
            for response in (post(1), server.get("/v1/akari/next"), server.get("/readyz")):
                assert_unavailable(response)
            assert server.get("/healthz").ok and metric(server, "lampwright_database_up") == 0
            eventually(lambda: "generator is waiting" in server.log())
        finally:
            cluster.start()
        assert_recovered(server, post)
    entries = [json.loads(line) for line in server.log().splitlines()]
    assert {"path": "/readyz", "status": 503} in [
        {name: entry.get(name) for name in ("path", "status")} for entry in entries
    ]
    assert any(entry["level"] == "error" for entry in entries) and PASSWORD not in server.log()


@contextmanager
def write_lock(url):
    """Held as another program would hold it, which the bank does not cut off."""
    with Bank(Settings(database_url=url)) as bank:
        is_sqlite = bank.database.is_sqlite
        with (bank.database.writing if is_sqlite else bank.database.reading)() as connection:
            if not is_sqlite:
                connection.exec_driver_sql("LOCK TABLE solves IN EXCLUSIVE MODE")
            yield


def test_a_locked_database_holds_up_only_the_writers(tmp_path, database_url):
    with running_server(tmp_path, "--workers=1", database_url=database_url) as server:
        path, post = solve_poster(server)
        with write_lock(database_url), ThreadPoolExecutor(10) as pool:
            writes = [pool.submit(post, attempt) for attempt in range(9)]
            readiness = pool.submit(server.get, "/readyz")
            reads = 0
            while not any(write.done() for write in writes):
                reads += server.get(f"{path}/stats").ok
            # A worker that was stuck in the wait would answer no read in those three seconds.
            assert reads > 10
            for refused in (*writes, readiness):
                assert_unavailable(refused.result(), "locked")
        assert_recovered(server, post)
        assert server.get(f"{path}/stats").json()["solves"] == 1


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
def test_a_full_disk(tmp_path, server):
    """The processes' files may grow no further, as on a full disk but without needing root."""
    path, post = solve_poster(server)
    eventually(lambda: metric(server, "lampwright_stock") == 30)

    def limit_files_to(size):
        for process in server.family():
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    # A log that has reached its full size is reused, and would never have to grow.
    with closing(sqlite3.connect(tmp_path / "bank.db", timeout=30)) as connection:
        eventually(lambda: connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0)
    limit_files_to((tmp_path / "bank.db-wal").stat().st_size + 500_000)
    stored = next(number for number in count() if not post(number).ok or number > 1000)
    assert_unavailable(post("refused"), "disk is full")
    assert_unavailable(server.get("/readyz"), "disk is full")
    assert server.get(f"{path}/stats").json()["solves"] == stored
    limit_files_to(psutil.RLIM_INFINITY)
    assert_recovered(server, post)
    assert run(tmp_path, "bank", "audit", "--jobs=1").returncode == 0


def test_a_backup_taken_during_writes_restores_whole(tmp_path, server):
    path, post = solve_poster(server)
    assert post("before").ok
    backup = tmp_path / "backup.db"
    with ThreadPoolExecutor(1) as pool:
        backing_up, attempts = pool.submit(run, tmp_path, "bank", "backup", backup), count()
        while not backing_up.done():
            assert post(next(attempts)).ok and server.get("/v1/lightsout/next").ok
    assert backing_up.result().returncode == 0
    with closing(sqlite3.connect(backup)) as copy:
        (held,) = copy.execute("SELECT count(*) FROM solves").fetchone()

    url = f"sqlite:///{backup}"
    assert run(tmp_path, "bank", "audit", "--jobs=1", database_url=url).returncode == 0
    with running_server(tmp_path, "--workers=1", "--no-generator", database_url=url) as restored:
        assert solve_poster(restored)[0] == path
        assert restored.get(f"{path}/stats").json()["solves"] == held >= 1
