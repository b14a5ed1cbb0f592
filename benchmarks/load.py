"""The service under load from wrk, on loopback. Exits 1 if a target is missed.

    python benchmarks/load.py                                    # in full: about 12 minutes
    python benchmarks/load.py --large 50000 --seconds 2 --rounds 1 --soak 20

Each round measures a bare Flask route on the same gunicorn, then a small and a large bank, so
every ratio compares neighbouring runs. Both banks start with all but their stock served, and half
of their solves on one popular puzzle, which is the one that is measured.
"""

import json
import multiprocessing
import socket
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple
from uuid import uuid4

import click
import requests
from flask import Flask

from lampwright.bank import Timings, open_bank, shelves, tables
from lampwright.server.master import Application, Master
from lampwright.settings import Settings
from lampwright_solver.registry import GAMES, settle
from lampwright_solver.values import Recipe

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.databases import Postgres, sqlite_url
from tests.support.server import running_server

SMALL, STOCK, BATCH = 1000, 100, 10_000
ROUTES = ("daily", "stats", "level stats", "solves", "next")
# Lights Out's boards are the quickest to make, and the bank treats both games alike.
RECIPE = settle(Recipe("lightsout", "hard"))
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


class Result(NamedTuple):
    rate: float
    p50: float
    p99: float


def start_wrk(url, calls, seconds, connections, folder):
    script = folder / "calls.lua"
    rows = ("{" + ",".join(f"[==[{part}]==]" for part in call) + "}" for call in calls)
    script.write_text(SCRIPT % ",".join(rows))
    options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=10s", f"-s{script}"]
    return subprocess.Popen(["wrk", *options, url], stdout=subprocess.PIPE, text=True)


def finish_wrk(wrk):
    *figures, failures = map(float, wrk.communicate()[0].splitlines()[-1].split())
    if failures:
        raise click.ClickException(f"{failures:.0f} requests failed, so the run does not count")
    return Result(*figures)


def fill(url, size):
    """Store `size` puzzles and solves, and return the popular puzzle."""
    random, seeds, game = Random(size), count(), GAMES[RECIPE.game]
    on_shelf, on_popular, popular, held = Timings(), Timings(), None, 0
    with open_bank(Settings(database_url=url)) as bank:
        while held < size:
            batch = [game.generate(RECIPE, next(seeds)) for _ in range(min(BATCH, size - held))]
            batch = bank.puzzles.add(batch)
            popular, solves, summaries = popular or batch[0], [], []
            for number, puzzle in enumerate(batch, held):
                solved, summary = (puzzle, Timings()) if number % 2 else (popular, on_popular)
                time_ms = int(random.lognormvariate(11, 0.7))
                for each in (summary, on_shelf):
                    each.add(time_ms, hinted=False)
                if number % 2:
                    summaries.append(summary_row(puzzle.board.id, summary))
                solves.append(
                    {"puzzle_id": solved.board.id, "attempt": uuid4().hex, "time_ms": time_ms}
                    | {"hints": 0, "moves": len(solved.solution), "stage": 1, "solved_at": 0}
                )
            # A transaction for each solve, as the route makes, would take a long time.
            with bank.database.writing() as connection:
                connection.execute(tables.solves.insert(), solves)
                if summaries:
                    connection.execute(tables.timings.insert(), summaries)
            held += len(batch)
        with bank.database.writing() as connection:
            shelf = summary_row(f"{RECIPE.game}/{RECIPE.level}", on_shelf)
            connection.execute(
                tables.timings.insert(), [shelf, summary_row(popular.board.id, on_popular)]
            )
            number, served = tables.puzzles.c.number, size - STOCK
            mark = tables.puzzles.update().where(number <= served).values(served_at=number)
            connection.execute(mark)
            shelves.count(connection, RECIPE.game, RECIPE.level, served=served, stock=-served)
    return popular


def summary_row(scope, summary):
    return {"scope": scope} | {name: getattr(summary, name) for name in Timings.__slots__}


def calls_for(puzzle):
    game, path = f"/v1/{RECIPE.game}", f"/v1/puzzles/{puzzle.board.id}"
    solve = {"attempt": f"{uuid4()}-NUMBER", "answer": puzzle.solution, "time_ms": "TIME"}
    return {
        "daily": ("GET", "/v1/akari/daily?level=hard"),
        "stats": ("GET", f"{path}/stats"),
        "level stats": ("GET", f"{game}/stats?level={RECIPE.level}"),
        "solves": ("POST", f"{path}/solves", json.dumps(solve)),
        "next": ("GET", f"{game}/next?level={RECIPE.level}"),
    }


def serve_bare(listener, workers, scratch):
    app = Flask("bare")
    app.get("/")(lambda: {"hello": "world"})
    Master(Application(lambda: app, listener, workers, scratch), generator=False).run()


class Bench:
    def __init__(self, folder, seconds, connections, workers, postgres):
        self.folder, self.seconds, self.connections = folder, seconds, connections
        self.workers, self.cluster = workers, Postgres(fsync=True) if postgres else None

    def new_bank(self, size):
        folder = tempfile.mkdtemp(dir=self.folder)
        url = self.cluster.new_database() if self.cluster else sqlite_url(folder)
        return url, fill(url, size)

    def server(self, url):
        settings = {"DATABASE_URL": url, "STOCK": STOCK, "CEILING": 10**9}
        return running_server(self.folder, f"--workers={self.workers}", quiet=True, **settings)

    def load(self, url, *calls, seconds=None):
        return start_wrk(url, calls, seconds or self.seconds, self.connections, self.folder)

    def measure_bare(self):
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

    def measure(self, url, puzzle):
        calls = calls_for(puzzle)
        with self.server(url) as server:
            finish_wrk(self.load(server.url, calls["daily"], calls["stats"], seconds=2))
            return {route: finish_wrk(self.load(server.url, calls[route])) for route in ROUTES}

    def soak(self, url, puzzle, seconds):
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


def show(name, results):
    rate, p50, p99 = map(median, zip(*results, strict=True))
    print(f"{name:28}{rate:10,.0f}{p50:10.2f}{p99:10.2f}")


def ratio(these, those):
    return median(this.rate / that.rate for this, that in zip(these, those, strict=True))


@click.command(help=__doc__.partition("\n")[0], context_settings={"show_default": True})
@click.option("--large", default=1_000_000, help="Puzzles, and solves, in the large bank.")
@click.option("--seconds", default=4, help="Of each wrk run.")
@click.option("--rounds", default=3, help="The median round is reported.")
@click.option("--soak", default=300, help="Seconds of mixed load; 0 for none.")
@click.option("--connections", default=16)
@click.option("--workers", default=2)
@click.option("--postgres", is_flag=True, help="Use a throw-away PostgreSQL in place of SQLite.")
def main(large, seconds, rounds, soak, connections, workers, postgres):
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

        engine = "PostgreSQL" if postgres else "SQLite"
        print(f"{engine}, {workers} workers, {connections} connections, {rounds} × {seconds} s")
        print(f"{'route, puzzles at the start':28}{'per second':>10}{'p50 ms':>10}{'p99 ms':>10}")
        show("bare Flask", bare)
        share = ratio([results["daily"] for results in small], bare)
        targets = [(f"daily reaches {share:.2f} of the bare rate (at least 0.6)", share >= 0.6)]
        for route in ROUTES:
            few, many = ([results[route] for results in runs] for runs in (small, big))
            show(f"{route}, {SMALL:,}", few)
            show(f"{route}, {large:,}", many)
            slower = ratio(few, many)
            targets.append(
                (f"{route} takes {slower:.2f} times as long (at most 1.5)", slower <= 1.5)
            )

        if soak:
            result, sizes = bench.soak(*large_bank, soak)
            show(f"soak, {soak} s of every route", [result])
            # The first third fills the caches.
            growth = sizes[-1] - sizes[len(sizes) // 3]
            targets.append((f"a web worker peaks at {max(sizes):.0f} MB (150)", max(sizes) < 150))
            targets.append((f"and grows by {growth:.1f} MB once warm (under 3)", growth < 3))
    for text, met in targets:
        print("met   " if met else "MISSED", text)
    sys.exit(0 if all(met for _, met in targets) else 1)


if __name__ == "__main__":
    main()
