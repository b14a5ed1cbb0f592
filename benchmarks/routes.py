"""The rates of `daily`, `solves` and `next` beside version 1.0.0's, under wrk on loopback.

Each round serves a new bank with each release in turn. The rate per second of the web workers' CPU
time is shown too: it leaves out the disk and PostgreSQL, and depends least on what else the
machine is doing.
"""

import json
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from uuid import uuid4

import click

from benchmarks.first_release import first_release
from benchmarks.load import finish_wrk, start_wrk
from benchmarks.measuring import LAMPWRIGHT, Targets
from tests.support.databases import Postgres, sqlite_url
from tests.support.server import Server, running_server

WARM_UP_SECONDS = 2
TARGETS = {"daily": 1, "solves": 2, "next": 2}


def cpu_seconds(server: Server) -> float:
    return sum(sum(worker.cpu_times()[:2]) for worker in server.web_workers())


def measure(server: Server, seconds: int, connections: int, folder: Path) -> dict[str, float]:
    path = "/v1/puzzles/" + server.get("/v1/lightsout/daily?level=hard").json()["id"]
    answer = server.get(f"{path}/solution").json()["solution"]

    def solves() -> tuple[str, ...]:
        body = {"attempt": f"{uuid4()}-NUMBER", "answer": answer, "time_ms": "TIME"}
        return "POST", f"{path}/solves", json.dumps(body)

    rates = {}
    for route, call in (
        ("daily", lambda: ("GET", "/v1/akari/daily?level=hard")),
        ("solves", solves),
        ("next", lambda: ("GET", "/v1/lightsout/next?level=hard")),
    ):
        finish_wrk(start_wrk(server.url, [call()], WARM_UP_SECONDS, connections, folder))
        before = cpu_seconds(server)
        rate = finish_wrk(start_wrk(server.url, [call()], seconds, connections, folder)).rate
        rates[f"{route} a second"] = rate
        rates[f"{route} a CPU second"] = rate * seconds / (cpu_seconds(server) - before)
    return rates


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seconds", default=4, help="Of each wrk run.")
@click.option("--rounds", default=3, help="The median round is reported.")
@click.option("--connections", default=16)
@click.option("--postgres", is_flag=True, help="Use a throw-away PostgreSQL in place of SQLite.")
def main(seconds: int, rounds: int, connections: int, postgres: bool) -> None:
    checkout = tempfile.TemporaryDirectory()
    released = first_release(Path(checkout.name))
    cluster = Postgres(fsync=True) if postgres else None
    pairs: defaultdict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in range(rounds)])
    for number in range(rounds):
        for program in LAMPWRIGHT, released:
            with tempfile.TemporaryDirectory() as folder:
                url = cluster.new_database() if cluster else sqlite_url(folder)
                options = {"program": program, "quiet": True, "database_url": url}
                with running_server(folder, "--no-generator", **options) as server:
                    for name, rate in measure(server, seconds, connections, Path(folder)).items():
                        pairs[name][number].append(rate)
    targets = Targets()
    for name, runs in pairs.items():
        ours, theirs = map(median, zip(*runs, strict=True))
        ratio = median(one / other for one, other in runs)
        targets.at_least(f"{name}, {ours:,.0f} to {theirs:,.0f}", ratio, TARGETS[name.split()[0]])
    targets.exit()


if __name__ == "__main__":
    main()
