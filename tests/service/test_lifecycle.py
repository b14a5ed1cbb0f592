"""Starting and stopping the real service."""

import json
import signal
import socket
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from functools import partial

import pytest

from tests.support.banks import command
from tests.support.databases import PASSWORD, free_port, sqlite_url
from tests.support.processes import eventually, is_alive
from tests.support.server import Running, begin_post, metric, run, running_server, solve_poster


def test_a_daily_and_its_stats_survive_a_restart_in_another_zone(tmp_path, database_url):
    serving = partial(running_server, tmp_path, "--workers=1", "--no-generator")
    with serving(database_url=database_url) as server:
        daily = server.get("/v1/akari/daily?level=hard").json()
        path, post = solve_poster(server)
        assert post("first").status_code == 201
        stats = server.get(f"{path}/stats").json()
        assert (stats["solves"], stats["best_ms"]) == (1, 61_000)
    with serving(database_url=database_url, timezone="Asia/Tokyo") as server:
        assert server.get(f"/v1/akari/daily?level=hard&date={daily['date']}").json() == daily
        assert server.get("/v1/akari/stats?level=hard").json() == stats


def test_sigterm_finishes_the_request_in_flight_and_stops_every_child(server):
    eventually(lambda: metric(server, "lampwright_stock"))
    body, family = b'{"puzzle": "3x2:a3cB"}', server.family()
    headers = "Expect: 100-continue", f"Content-Length: {len(body)}"
    with (
        begin_post(server, "/v1/solve", *headers) as slow,
        begin_post(server, "/v1/solve", *headers) as stuck,
    ):
        assert b" 100 " in slow.recv(100) and b" 100 " in stuck.recv(100)
        generator, started = server.generator(), time.monotonic()
        server.process.terminate()
        eventually(lambda: not is_alive(generator))
        slow.sendall(body)
        assert b'"status":"unique"' in slow.makefile("rb").read()
        assert server.process.wait(30) == 0
    assert time.monotonic() - started < 10
    eventually(lambda: not any(map(is_alive, family)), seconds=1)


def test_ctrl_c_stops_everything_without_a_traceback(server):
    eventually(lambda: metric(server, "lampwright_stock"))
    family = server.family()
    for process in family:
        process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 0
    assert not any(map(is_alive, family)) and "Traceback" not in server.log()


def test_no_child_outlives_a_killed_master(server):
    eventually(server.generator)
    family = server.family()
    server.process.kill()
    try:
        eventually(lambda: not any(map(is_alive, family)), seconds=30)
    finally:
        server.kill(family)


def test_the_worker_runs_alone_at_low_priority(tmp_path):
    with (
        running_server(tmp_path, "--workers=1", "--no-generator") as server,
        Running(tmp_path, "worker", stock=3) as worker,
    ):
        eventually(lambda: metric(server, "lampwright_stock") == 18)
        assert server.generator() is None
        assert worker.process.nice() > server.process.nice()
        worker.process.terminate()
        assert worker.process.wait(30) == 0
        made = metric(server, "lampwright_generated_total", by="generator")
        assert made == metric(server, "lampwright_puzzles") >= 18


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run(tmp_path, "serve", "--port", port)
    assert result.returncode == 2
    assert f"port {port}: Address already in use" in result.stderr


def test_bad_settings_are_each_named(tmp_path):
    bad = {"STOCK": "many", "TIMEZONE": "Mars", "FIRST_DAY": "1/2/26", "RATE_LIMIT": "fast"}
    bad |= {"REDIS_URL": PASSWORD, "CORS_ORIGINS": "example.org", "LOG_FORMAT": "xml"}
    result = run(tmp_path, "serve", "--port=0", **bad)
    assert result.returncode == 2 and PASSWORD not in result.stderr
    assert [name for name in bad if f"LAMPWRIGHT_{name}: " not in result.stderr] == []


def test_an_unreachable_database_is_named_without_its_password(tmp_path):
    url = f"postgresql://me:{PASSWORD}@127.0.0.1:{free_port()}/bank"
    result = run(tmp_path, "serve", "--port=0", database_url=url)
    assert result.returncode == 2 and "me:***@127.0.0.1" in result.stderr
    assert PASSWORD not in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("words", [["serve", "--port=0"], ["worker"]], ids=lambda c: c[0])
@pytest.mark.parametrize("reason", ["newer release", "not a database"])
def test_a_file_that_is_no_bank_of_ours_is_refused_unchanged(tmp_path, words, reason):
    path = tmp_path / "bank.db"
    if reason == "not a database":
        path.write_text("A shopping list.\n" * 100)
    else:
        with closing(sqlite3.connect(path)) as newer, newer:
            newer.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = path.read_bytes()
    result = run(tmp_path, *words)
    assert result.returncode == 2 and reason in result.stderr and "Traceback" not in result.stderr
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_an_operator_sees_and_schedules_a_future_daily(tmp_path):
    day, operator = f"{datetime.now(UTC).year + 2}-01-01", partial(command, sqlite_url(tmp_path))
    assert "is a new, empty bank" in operator("migrate").stderr
    operator("bank", "import", "3x2:a3cB", "--jobs=1")
    mine = json.loads(operator("bank", "export").stdout)
    chosen = json.loads(operator("daily", f"--date={day}").stdout)
    assert (chosen["level"], chosen["date"]) == ("medium", day)
    operator("daily", f"--date={day}", f"--puzzle={mine['id']}")
    shown = json.loads(operator("daily", f"--date={day}").stdout)
    assert shown == mine | {"date": day, "number": chosen["number"]}
    assert "before the first daily" in operator("daily", "--date=2001-01-01", status=2).stderr
