"""Several servers and workers on one database."""

import shutil
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date

import pytest
import redis

from lampwright.bank import Bank
from lampwright.settings import Settings
from lampwright_solver.games import GAMES, LEVELS
from tests.support.databases import free_port
from tests.support.processes import eventually, is_alive
from tests.support.server import Running, Server, metric, running_server


def test_two_servers_and_two_workers_start_at_once_on_an_empty_database(tmp_path, database_url):
    settings = {"database_url": database_url, "stock": 12}
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        servers = [
            stack.enter_context(Server(tmp_path, "--no-generator", **settings)) for _ in "ab"
        ]
        workers = [stack.enter_context(Running(tmp_path, "worker", **settings)) for _ in "ab"]
        for server in servers:
            server.wait_until_ready()

        def ids(path, times):
            return list(pool.map(lambda server: server.get(path).json()["id"], servers * times))

        for game in GAMES:
            for level in LEVELS:
                assert len(set(ids(f"/v1/{game}/daily?level={level}", 4))) == 1
        assert len(set(ids("/v1/akari/next?level=easy", 50))) == 100

        def stocks():
            return {
                metric(servers[0], "lampwright_stock", game=g, level=v)
                for g in GAMES
                for v in LEVELS
            }

        bank = stack.enter_context(Bank(Settings(database_url=database_url)))
        eventually(lambda: not bank.dailies.missing_ahead() and min(stocks()) >= 12)
        for worker in workers:
            eventually(lambda worker=worker: "generator keeps" in worker.log())
            worker.process.terminate()
            assert worker.process.wait(30) == 0
        assert stocks() == {12}
        every = [*bank.series.of_levels(), *bank.series.all()]
        dailies = sum(len(bank.dailies.chosen(series, date.min, date.max)) for series in every)
        assert metric(servers[1], "lampwright_puzzles") == 6 * 12 + dailies + 100
        assert not any("Traceback" in each.log() for each in (*servers, *workers))


def test_a_servers_workers_share_one_rate_limit(tmp_path):
    with (
        running_server(tmp_path, "--no-generator", rate_limit="30/hour") as server,
        ThreadPoolExecutor(8) as pool,
    ):
        workers = eventually(lambda: server.web_workers()[1:] and server.web_workers())

        def ask(visitor):
            return server.post("/v1/solve", {}, headers={"X-Forwarded-For": visitor}).status_code

        statuses = Counter(pool.map(ask, ["192.0.2.1"] * 60))
        assert statuses == {422: 30, 429: 30} and ask("192.0.2.2") == 422
        for worker in workers:
            worker.kill()
        eventually(lambda: not any(map(is_alive, workers)))
        assert ask("192.0.2.1") == 429


@pytest.mark.skipif(not shutil.which("redis-server"), reason="redis-server is not installed")
def test_redis_shares_the_rate_limit_and_its_loss_stops_nothing(tmp_path):
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    settings = {"rate_limit": "4/hour", "redis_url": f"redis://127.0.0.1:{port}/0"}
    with ExitStack() as stack:
        store = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
        stack.callback(store.kill)
        servers = [
            stack.enter_context(
                running_server(tmp_path, "--workers=1", "--no-generator", **settings)
            )
            for _ in "ab"
        ]
        assert redis.Redis(port=port, host="127.0.0.1").ping()
        answers = [server.get("/v1/akari/next") for server in servers * 4]
        assert [answer.status_code for answer in answers] == [200] * 4 + [429] * 4
        assert int(answers[-1].headers["Retry-After"]) > 3000

        store.kill()
        store.wait()
        statuses = [servers[0].get("/v1/akari/next").status_code for _ in range(9)]
        assert statuses[0] == 200 and set(statuses) == {200, 429}
        assert "Redis failed" in servers[0].log()
