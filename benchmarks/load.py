"""The service under load from wrk, on loopback.

Each round measures a bare Flask route on the same gunicorn, then a small and a large bank, so
every ratio compares neighbouring runs. Both banks start with all but their stock served, and half
of their solves on one popular puzzle, which is the one that is measured.
"""

import json
import multiprocessing
import socket
import subprocess
import tempfile
import time
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple
from unittest.mock import patch
from uuid import uuid4

import click
import requests
from flask import Flask

from benchmarks.measuring import Targets
from lampwright.bank import open_bank, tables
from lampwright.bank.stock import shelves
from lampwright.bank.stock.shelves import shelf_scope
from lampwright.bank.times.summaries import Summary, save_summaries
from lampwright.bank.times.timings import Timings
from lampwright.server import master
from lampwright.server.generator import Generator
from lampwright.settings import Settings
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.values import Puzzle
from tests.support.databases import Postgres, sqlite_url
from tests.support.processes import eventually
from tests.support.server import Server, dawdlers, running_server

SMALL, STOCK, BATCH = 1000, 100, 10_000
ROUTES = ("daily", "stats", "level stats", "solves", "next")
# Lights Out's boards are the quickest to make, and the bank treats both games alike.
SPEC = make_spec("lightsout", "hard")
# The largest board that /v1/solve takes, and one that uses up the solver's budget.
HOPELESS = ("." * 49 + "0\n") * 50
SCRIPT = """
local calls, sent = {%s}, 0
request = function()
  sent = sent + 1
  local call = calls[sent %% #calls + 1]
  local body = call[3] and call[3]:gsub("NUMBER", sent):gsub('"TIME"', math.random(20000, 200000))
  return wrk.format(call[1], call[2], nil, body)
end
done = function(summary, latency)
  local e = summary.errors
  print(summary.requests / summary.duration * 1e6, latency:percentile(50) / 1e3,
        latency:percentile(99) / 1e3, e.connect + e.read + e.write + e.status + e.timeout)
end
"""


Call = tuple[str, ...]
"""A method, a path and perhaps a body."""


class Result(NamedTuple):
    rate: float
    p50: float
    p99: float


def start_wrk(
    url: str, calls: Sequence[Call], seconds: int, connections: int, folder: Path
) -> subprocess.Popen[str]:
    script = folder / "calls.lua"
    rows = ("{" + ",".join(f"[==[{part}]==]" for part in call) + "}" for call in calls)
    script.write_text(SCRIPT % ",".join(rows))
    options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=10s", f"-s{script}"]
    return subprocess.Popen(["wrk", *options, url], stdout=subprocess.PIPE, text=True)


def finish_wrk(wrk: subprocess.Popen[str]) -> Result:
    *figures, failures = map(float, wrk.communicate()[0].splitlines()[-1].split())
    if failures:
        raise click.ClickException(f"{failures:.0f} requests failed, so the run does not count")
    return Result(*figures)


def fill(url: str, size: int) -> Puzzle:
    """Store `size` puzzles and solves, and return the popular puzzle."""
    random, seeds, game = Random(size), count(), GAMES[SPEC.game]
    shelf = shelf_scope(SPEC.game, SPEC.level)
    on_shelf, on_popular, popular, held = Timings(), Timings(), None, 0
    with open_bank(Settings(database_url=url)) as bank:
        while held < size:
            batch = [game.generate(SPEC, next(seeds)) for _ in range(min(BATCH, size - held))]
            batch = bank.puzzles.add(batch)
            popular, solves, summaries = popular or batch[0], [], []
            for number, puzzle in enumerate(batch, held):
                solved, summary = (puzzle, Timings()) if number % 2 else (popular, on_popular)
                time_ms = int(random.lognormvariate(11, 0.7))
                for each in (summary, on_shelf):
                    each.add(time_ms, hinted=False)
                if number % 2:
                    summaries.append(Summary(puzzle.board.id, shelf, summary))
                solves.append(
                    {"puzzle_id": solved.board.id, "attempt": uuid4().hex, "time_ms": time_ms}
                    | {"hints": 0, "moves": len(solved.solution), "stage": 1, "solved_at": 0}
                )
            # A transaction for each solve, as the route makes, would take a long time.
            with bank.database.writing() as connection:
                connection.execute(tables.solves.insert(), solves)
                save_summaries(connection, summaries)
            held += len(batch)
        with bank.database.writing() as connection:
            whole = Summary(shelf, None, on_shelf)
            save_summaries(connection, [whole, Summary(popular.board.id, shelf, on_popular)])
            number, served = tables.puzzles.c.number, size - STOCK
            mark = tables.puzzles.update().where(number <= served).values(served_at=number)
            connection.execute(mark)
            shelves.count(connection, SPEC.game, SPEC.level, served=served, stock=-served)
    return popular


def wait_for_the_generator(url: str) -> None:
    """On a new bank it has two weeks of dailies to choose."""
    with open_bank(Settings(database_url=url)) as bank:
        eventually(lambda: not bank.dailies.missing_ahead())


def calls_for(puzzle: Puzzle) -> dict[str, Call]:
    game, path = f"/v1/{SPEC.game}", f"/v1/puzzles/{puzzle.board.id}"
    solve = {"attempt": f"{uuid4()}-NUMBER", "answer": puzzle.solution, "time_ms": "TIME"}
    return {
        "daily": ("GET", "/v1/akari/daily?level=hard"),
        "stats": ("GET", f"{path}/stats"),
        "level stats": ("GET", f"{game}/stats?level={SPEC.level}"),
        "solves": ("POST", f"{path}/solves", json.dumps(solve)),
        "next": ("GET", f"{game}/next?level={SPEC.level}"),
    }


def serve_bare(listener: socket.socket, workers: int, scratch: str) -> None:
    warnings.simplefilter("ignore")  # gevent objects to the client's early import of ssl.
    app = Flask("bare")
    app.get("/")(lambda: {"hello": "world"})
    with patch("lampwright.api.create_app", lambda *_: app):
        settings = Settings(scratch_folder=Path(scratch))
        master.run(settings, listener, workers, Generator(wanted=False), "")


class Bench:
    def __init__(
        self, folder: Path, seconds: int, connections: int, workers: int, postgres: bool
    ) -> None:
        self.folder, self.seconds, self.connections = folder, seconds, connections
        self.workers, self.cluster = workers, Postgres(fsync=True) if postgres else None

    def new_bank(self, size: int) -> tuple[str, Puzzle]:
        folder = tempfile.mkdtemp(dir=self.folder)
        url = self.cluster.new_database() if self.cluster else sqlite_url(folder)
        return url, fill(url, size)

    def server(self, url: str) -> AbstractContextManager[Server]:
        settings = {"DATABASE_URL": url, "STOCK": STOCK, "CEILING": 10**9}
        return running_server(self.folder, f"--workers={self.workers}", quiet=True, **settings)

    def load(self, url: str, *calls: Call, seconds: int | None = None) -> subprocess.Popen[str]:
        return start_wrk(url, calls, seconds or self.seconds, self.connections, self.folder)

    def measure_bare(self) -> Result:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            arguments = listener, self.workers, str(self.folder)
            process = multiprocessing.get_context("spawn").Process(
                target=serve_bare, args=arguments
            )
            process.start()
        try:
            requests.get(url, headers={"Connection": "close"}, timeout=30).raise_for_status()
            finish_wrk(self.load(url, ("GET", "/"), seconds=2))
            return finish_wrk(self.load(url, ("GET", "/")))
        finally:
            process.terminate()
            process.join()

    def measure(self, url: str, puzzle: Puzzle) -> dict[str, Result]:
        calls = calls_for(puzzle)
        with self.server(url) as server:
            wait_for_the_generator(url)
            finish_wrk(self.load(server.url, calls["daily"], calls["stats"], seconds=2))
            return {route: finish_wrk(self.load(server.url, calls[route])) for route in ROUTES}

    def slowest_daily(self, url: str) -> float:
        """In seconds, beside 200 idle or trickling connections and eight hopeless solves."""
        with self.server(url) as server, dawdlers(server, 200), ThreadPoolExecutor(8) as pool:
            solves = [pool.submit(server.post, "/v1/solve", {"puzzle": HOPELESS}) for _ in range(8)]
            waits = []
            while not all(solve.done() for solve in solves):
                reply = server.get("/v1/akari/daily")
                reply.raise_for_status()
                waits.append(reply.elapsed.total_seconds())
            return max(waits)

    def soak(self, url: str, puzzle: Puzzle, seconds: int) -> tuple[Result, list[float]]:
        """The largest web worker's megabytes, each second, under a mix of every kind of route."""
        with self.server(url) as server:
            path = "/v1/puzzles/" + server.get("/v1/akari/daily?level=hard").json()["id"]
            others = [("GET", path + end) for end in ("", "/solution", ".svg", ".png")]
            others += [("GET", "/v1/akari/next"), ("GET", "/v1/akari/dailies"), ("GET", "/metrics")]
            others += [("POST", f"{path}/hint", "{}")]
            others += [("POST", "/v1/solve", '{"puzzle": "3x2:a3cB"}')]
            mix = [*calls_for(puzzle).values()] * 10 + others
            wrk, sizes = self.load(server.url, *mix, seconds=seconds), []
            while wrk.poll() is None:
                time.sleep(1)
                sizes.append(max(w.memory_info().rss for w in server.web_workers()) / 1e6)
            return finish_wrk(wrk), sizes


def show(name: str, results: Sequence[Result]) -> None:
    rate, p50, p99 = map(median, zip(*results, strict=True))
    print(f"       {name:28}{rate:10,.0f}{p50:10.2f}{p99:10.2f}")


def ratio(these: Sequence[Result], those: Sequence[Result]) -> float:
    return median(this.rate / that.rate for this, that in zip(these, those, strict=True))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--large", default=1_000_000, help="Puzzles, and solves, in the large bank.")
@click.option("--seconds", default=4, help="Of each wrk run.")
@click.option("--rounds", default=3, help="The median round is reported.")
@click.option("--soak", default=300, help="Seconds of mixed load; 0 for none.")
@click.option("--connections", default=16)
@click.option("--workers", default=2)
@click.option("--postgres", is_flag=True, help="Use a throw-away PostgreSQL in place of SQLite.")
def main(
    large: int, seconds: int, rounds: int, soak: int, connections: int, workers: int, postgres: bool
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), seconds, connections, workers, postgres)
        click.echo(f"Storing {large:,} puzzles and solves", err=True)
        large_bank, bare, small, big = bench.new_bank(large), [], [], []
        for number in range(1, rounds + 1):
            click.echo(f"Round {number} of {rounds}", err=True)
            small_bank = bench.new_bank(SMALL)
            bare.append(bench.measure_bare())
            small.append(bench.measure(*small_bank))
            big.append(bench.measure(*large_bank))

        engine, targets = "PostgreSQL" if postgres else "SQLite", Targets()
        print(f"       {engine}, {workers} workers, {connections} connections")
        print(f"       {'route, puzzles stored':28}{'per second':>10}{'p50 ms':>10}{'p99 ms':>10}")
        show("bare Flask", bare)
        share = ratio([results["daily"] for results in small], bare)
        targets.at_least("daily's rate to the bare route's", share, 0.6)
        for route in ROUTES:
            few, many = ([results[route] for results in runs] for runs in (small, big))
            show(f"{route}, {SMALL:,}", few)
            show(f"{route}, {large:,}", many)
            targets.at_most("the large bank's time to the small one's", ratio(few, many), 1.5)
        slowest = bench.slowest_daily(large_bank[0])
        targets.at_most("the slowest daily beside bad traffic, in seconds", slowest, 1)

        if soak:
            result, sizes = bench.soak(*large_bank, soak)
            show(f"soak, {soak} s of every route", [result])
            targets.at_most("a web worker's megabytes", max(sizes), 150)
            # The first third fills the caches.
            targets.at_most("its growth once warm", sizes[-1] - sizes[len(sizes) // 3], 3)
    targets.exit()


if __name__ == "__main__":
    main()
