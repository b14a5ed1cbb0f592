"""The server on the hosts that people really have."""

import shutil
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lampwright.server import listen
from tests.support.databases import free_port
from tests.support.processes import eventually, is_alive, lampwright_with
from tests.support.server import begin_post, connect, metric, run, running_server, solve_poster

ALONE = ("--workers=1", "--no-generator")


def empty(folder):
    for file in folder.glob("*/*"):
        file.unlink()


@pytest.mark.parametrize("clear", [shutil.rmtree, empty], ids=["removed", "emptied"])
def test_the_scratch_folder_is_cleared_under_a_running_server(tmp_path, clear):
    scratch = tmp_path / "shm"
    with running_server(tmp_path, *ALONE, scratch_folder=scratch) as server:
        assert list(scratch.glob("*/counter_*.db"))
        (worker,) = server.web_workers()
        clear(scratch)
        eventually(lambda: server.get("/healthz").raise_for_status() or not is_alive(worker))
        assert server.get("/readyz").ok
        assert metric(server, "lampwright_requests_total", route="/readyz") == 1
    assert server.process.returncode == 0 and "Traceback" not in server.log()
    assert list(scratch.iterdir()) == []


def test_a_worker_that_has_counted_nothing_serves_while_no_folder_can_be_made(tmp_path):
    scratch = tmp_path / "shm"
    with running_server(tmp_path, *ALONE, scratch_folder=scratch) as server:
        (first,) = server.web_workers()
        first.kill()
        eventually(lambda: set(server.web_workers()) - {first})
        server.process.suspend()
        shutil.rmtree(scratch)
        scratch.touch()
        server.process.resume()
        eventually(lambda: "scratch folder is gone" in server.log())
        assert server.get("/healthz").ok and server.get("/metrics").ok

        server.kill(server.web_workers())
        eventually(lambda: "could not be started" in server.log())
        scratch.unlink()
        assert server.get("/healthz").ok
    assert "Traceback" not in server.log()


def test_without_shared_memory_the_temporary_folder_is_used(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    program = lampwright_with(SHARED_MEMORY=str(tmp_path / "absent"), START_METHOD="spawn")
    with running_server(tmp_path, *ALONE, program=program):
        assert list(tmp_path.glob("lampwright-*/counter_*.db"))


def test_a_scratch_folder_that_cannot_be_made_stops_the_start(tmp_path):
    (tmp_path / "file").touch()
    result = run(tmp_path, "serve", "--port=0", scratch_folder=tmp_path / "file" / "shm")
    assert result.returncode == 2 and "LAMPWRIGHT_SCRATCH_FOLDER" in result.stderr
    assert "Serving" not in result.stderr


def test_port_comes_from_the_environment_and_is_free_straight_after_kill_9(tmp_path, monkeypatch):
    monkeypatch.setenv("PORT", str(port := free_port()))
    with running_server(tmp_path, *ALONE, port=None) as killed:
        assert killed.url == f"http://127.0.0.1:{port}"
        # A worker that cannot run is the slowest of all to notice that its master has gone.
        (worker,) = killed.web_workers()
        worker.suspend()
        killed.process.kill()
        monkeypatch.setenv("PORT", "the flag wins")
        try:
            with running_server(tmp_path, *ALONE, port=port) as again:
                assert again.url == killed.url
        finally:
            killed.kill([worker])


def test_a_port_that_is_about_to_be_given_up_is_waited_for():
    with socket.create_server(("127.0.0.1", 0)) as taken, ThreadPoolExecutor(1) as pool:
        address = taken.getsockname()
        waiting = pool.submit(listen, *address)
        time.sleep(0.2)
        taken.close()
        with waiting.result() as listener:
            assert listener.getsockname() == address


def test_a_bad_port_in_the_environment_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PORT", "eighty")
    result = run(tmp_path, "serve")
    assert result.returncode == 2 and "'PORT'" in result.stderr and "eighty" in result.stderr


def test_every_ipv6_address_includes_ipv4(tmp_path):
    with running_server(tmp_path, *ALONE, "--host=::") as server:
        assert server.url.startswith("http://[::1]:")
        server.url = server.url.replace("[::1]", "127.0.0.1")
        assert server.get("/healthz").ok


def test_an_idle_connection_stays_open_for_keep_alive_on_gunicorn_and_waitress(tmp_path):
    def seconds_open(can_fork):
        program = lampwright_with(CAN_FORK=can_fork)
        with (
            running_server(tmp_path, *ALONE, program=program, keep_alive=7) as server,
            connect(server) as connection,
        ):
            started = time.monotonic()
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n")
            assert b" 200 " in connection.makefile("rb").read()
            return time.monotonic() - started

    with ThreadPoolExecutor(2) as pool:
        assert min(pool.map(seconds_open, [True, False])) >= 7


def test_the_server_for_windows(tmp_path, monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/games")
    settings = {"trusted_proxies": 1, "rate_limit": "2/hour"}
    with running_server(tmp_path, program=lampwright_with(CAN_FORK=False), **settings) as server:
        assert server.get("/healthz").headers["Server"] == "waitress"
        assert solve_poster(server)[1]("first").status_code == 201
        assert metric(server, "lampwright_requests_total", route="/healthz") == 2

        def solve(client):
            headers = {"X-Forwarded-For": client}
            return server.post("/v1/solve", {"puzzle": "3x2:a3cB"}, headers=headers).status_code

        assert [solve(f"192.0.2.{n}") for n in (1, 1, 1, 2)] == [200, 200, 429, 200]
        for header, status in [("Content-Length: 1000000000", 413), ("Content-Length: no", 400)]:
            with begin_post(server, "/games/v1/solve", header) as connection:
                reply = connection.makefile("rb").read()
            assert f'"status":{status}'.encode() in reply and b"problem+json" in reply

        first = eventually(server.generator)
        first.kill()
        eventually(lambda: server.generator() not in (None, first))
        eventually(lambda: metric(server, "lampwright_generated_total", by="generator"))
        family = server.family()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        eventually(lambda: not any(map(is_alive, family)))
    assert "Traceback" not in server.log()
