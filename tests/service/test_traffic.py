"""Bad and heavy traffic, against one worker so that no other can cover for it."""

import selectors
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.commands import children_of
from tests.support.processes import eventually, is_alive
from tests.support.server import begin_post, dawdlers, metric, running_server, solve_poster

DAILY = "/v1/akari/daily"
# Each of 200 rows needs a bulb, and 198 columns can take one: a SAT solver cannot count them.
PIGEONHOLES = ("." * 199 + "0\n") * 200
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance,unsupported_method"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("traffic"), "--workers=1") as server:
        # Begun here, so that its time runs out during the other tests.
        with begin_post(server, "/v1/solve", "Content-Length: 99") as server.without_body:
            yield server
        assert "Traceback" not in server.log()


def test_idle_and_trickling_connections_hold_up_nobody(server):
    assert server.get(DAILY).ok
    with dawdlers(server, 210) as connections:
        assert server.get(DAILY).ok
        # A server that had waited for any of them would have answered or closed it.
        with selectors.DefaultSelector() as selector:
            for connection in connections:
                selector.register(connection, selectors.EVENT_READ)
            assert selector.select(timeout=0) == []


@pytest.mark.parametrize(
    ("header", "body", "status"),
    [
        ("Content-Length: 1000000000", b"", 413),
        (
            "Transfer-Encoding: chunked",
            (b"10000\r\n" + b" " * 0x10000 + b"\r\n") * 8 + b"800\r\n" + b" " * 0x800 + b"\r\n",
            413,
        ),
        ("Transfer-Encoding: chunked", b"not a size\r\n", 400),
        ("Content-Length: minus one", b"", 400),
        ("X-Long: " + "x" * 9000, b"", 431),
    ],
    ids=["declared", "chunked", "bad chunk", "bad length", "long header"],
)
def test_an_oversized_or_broken_request_is_refused_before_it_ends(server, header, body, status):
    with begin_post(server, "/v1/solve", header) as connection:
        connection.sendall(body)
        head = connection.recv(4096)
    assert f" {status} ".encode() in head and b"application/problem+json" in head


def test_under_a_path_prefix_links_keep_it_and_other_paths_are_not_found(tmp_path, monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/games")
    with running_server(
        tmp_path, "--workers=1", "--no-generator", first_day="2020-01-01"
    ) as server:
        assert server.url.endswith("/games")
        assert server.get("/openapi.json").json()["servers"] == [{"url": "/games"}]
        assert server.get("/v1/lightsout/dailies").json()["next"].startswith("/games/v1/")
        server.url = server.url.removesuffix("/games")
        outside = server.get(DAILY)
        assert outside.status_code == 404 and "/games" in outside.json()["detail"]


def test_a_chunked_body_within_the_limit_is_read_whole(server):
    chunks = [b'{"puzzle":', *[b" " * 50_000] * 8, b'"3x2:a3cB"}']
    assert server.post("/v1/solve", data=iter(chunks)).json()["status"] == "unique"


def test_solving_holds_up_no_daily_and_a_spent_budget_is_unknown(tmp_path):
    settings = {"solve_seconds": 3, "solve_max_side": 200}
    with (
        running_server(tmp_path, "--workers=1", "--no-generator", **settings) as server,
        ThreadPoolExecutor(5) as pool,
    ):
        (worker,), body = server.web_workers(), {"puzzle": PIGEONHOLES}
        assert server.get(DAILY).ok
        makers = children_of(worker)

        def solvers():
            return [child for child in children_of(worker) if child not in makers]

        solves = [pool.submit(server.post, "/v1/solve", body) for _ in range(5)]
        dailies = 0
        while not any(solve.done() for solve in solves):
            dailies += server.get(DAILY).ok
            assert len(solvers()) <= 2
        assert dailies > 10
        answers = [solve.result().json()["status"] for solve in solves]
        assert set(answers) == {"unknown", 503} and solvers() == []

        pool.submit(server.post, "/v1/solve", body)
        busy = eventually(lambda: [c for c in solvers() if c.cpu_times().user > 0.2])
        eventually(lambda: busy[0].nice() > worker.nice())
        worker.kill()
        eventually(lambda: not is_alive(busy[0]), seconds=1)
        assert server.get(DAILY).ok


def test_a_child_that_stalls_on_a_long_message_holds_up_no_daily_and_may_be_killed(tmp_path):
    with (
        running_server(tmp_path, "--workers=1", "--no-generator") as server,
        ThreadPoolExecutor(1) as pool,
    ):
        (worker,), small = server.web_workers(), {"puzzle": "3x2:a3cB"}
        assert server.post("/v1/solve", small).ok
        (child,) = children_of(worker)
        assert server.get(DAILY).ok
        child.suspend()
        solve = pool.submit(server.post, "/v1/solve", {"puzzle": "3x2:a3cB" + " " * 100_000})
        assert all(server.get(DAILY).ok for _ in range(50)) and not solve.done()
        child.kill()
        assert solve.result().status_code == 503 and "killed" in solve.result().json()["detail"]
        assert server.post("/v1/solve", small).ok
        assert server.web_workers() == [worker]
    assert "Traceback" not in server.log() and "leaked" not in server.log()


def test_loading_the_japanese_fonts_is_not_held_to_a_boards_time(tmp_path):
    with running_server(tmp_path, "--workers=1", "--no-generator", solve_seconds=0.1) as server:
        puzzle = server.get("/v1/series/akari-easy/daily").json()["id"]
        assert server.get(f"/v1/puzzles/{puzzle}/preview.png?language=ja").ok
        assert server.get("/v1/series/akari-easy/daily.pdf?language=ja").ok


def test_metrics_count_the_requests_of_every_worker_even_a_dead_one(tmp_path):
    with running_server(tmp_path, "--no-generator") as server:
        for _ in range(2):
            assert all(server.get("/v1/akari/next").ok for _ in range(10))
            workers = server.web_workers()
            server.kill(workers)
            eventually(lambda workers=workers: not any(map(is_alive, workers)))
        route = {"route": "/v1/{game}/next"}
        assert metric(server, "lampwright_requests_total", **route, status="200") == 20
        assert metric(server, "lampwright_request_seconds_count", **route) == 20
        assert metric(server, "lampwright_generated_total", by="request", level="medium") == 20


def run_schemathesis(server, folder, *options):
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += [f"--checks={CHECKS}", "--seed=1", "--max-examples=20"]
    command += ["--phases=examples,coverage,fuzzing", *options]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_schemathesis_finds_no_fault_behind_a_players_token(server, tmp_path):
    path, _ = solve_poster(server)
    bearer = f"Bearer {server.post('/v1/players', {'name': 'Ada'}).json()['token']}"
    solve = {"attempt": "a", "answer": server.get(f"{path}/solution").json()["solution"]}
    server.post(f"{path}/solves", solve | {"time_ms": 61_000}, headers={"Authorization": bearer})
    group = server.post("/v1/groups", {"name": "Lunch"}, headers={"Authorization": bearer}).json()
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.id" = "{group["id"]}"\n"query.puzzle" = "{path[-16:]}"\n'
    )
    # These would take the token or the group away from the rest of the run.
    spared = [f"--exclude-operation-id={id}" for id in ("delete_me", "post_token", "delete_group")]
    closed = "--include-path-regex=^/v1/(me|groups)"
    report = run_schemathesis(server, tmp_path, f"-HAuthorization: {bearer}", closed, *spared)
    for route in ("me/solves", "me/export", "groups/{id}/table", "groups/{id}/week"):
        labels = {"route": f"/v1/{route}", "status": "200"}
        assert metric(server, "lampwright_requests_total", **labels), report


def test_schemathesis_finds_no_fault_and_no_departure_from_the_document(server, tmp_path):
    path, post = solve_poster(server)
    assert all(post(attempt).ok for attempt in range(6))
    lights = server.get("/v1/lightsout/next").json()["id"]
    ids = [path.rpartition("/")[2], lights]
    (tmp_path / "schemathesis.toml").write_text(
        f"[dictionaries.ids]\nvalues = {ids!r}\n"
        '[parameters]\n"path.id" = { dictionary = "ids", probability = 0.9 }\n'
    )
    # Without a key or a token these give 401 before they read anything, whatever is sent.
    report = run_schemathesis(server, tmp_path, "--exclude-path-regex=^/v1/(editor|me|groups)")
    for route in ("hint", "solution", "stats"):
        labels = {"route": f"/v1/puzzles/{{id}}/{route}", "status": "200"}
        assert metric(server, "lampwright_requests_total", **labels) > 1, report


def test_a_body_that_never_comes_is_given_up_on(server):
    assert b" 408 " in server.without_body.recv(100)
