"""A first refit of the model of solve times in a large bank, while solves go on being stored.

The refit has a process and a core of its own. Being the first, it writes every part.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b
from itertools import count

import click
from sqlalchemy import Connection, func, literal, select

from benchmarks.measuring import Targets, on_one_core
from lampwright.bank import Bank, open_bank, tables
from lampwright.bank.database import pages
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from lampwright_solver.games import GAMES
from tests.support.banks import TINY
from tests.support.databases import Postgres, sqlite_url

SOLVES_EACH = 10
REFIT = """
import sys
from lampwright.bank import Bank
from lampwright.bank.times.learning import refit
from lampwright.settings import Settings
refit(Bank(Settings(database_url=sys.argv[1])).database)
"""


def id_of(number: int) -> str:
    return blake2b(str(number).encode(), digest_size=8).hexdigest()


def add_crowd(connection: Connection, players: int, puzzles: int) -> None:
    """In bulk, with only what a refit reads. A player's `created_at` is their number."""
    board = {"game": "akari", "stage": 1, "rows": "", "solution": [], "facts": {}}
    board |= {"measure": GAMES["akari"].measure, "series_only": True}
    for page in pages(range(puzzles)):
        rows = [
            board | {"number": n, "id": id_of(n), "fingerprint": n, "difficulty": 15 + n % 285}
            for n in page
        ]
        connection.execute(tables.puzzles.insert(), rows)
    for page in pages(range(players)):
        rows = [{"id": id_of(n), "name": "Crowd", "created_at": n, "solves": 0} for n in page]
        connection.execute(tables.players.insert(), rows)

    player, puzzle = tables.players.c, tables.puzzles.c
    pace = 500 + player.created_at * 31 % 1000 + player.created_at * puzzle.number % 499
    for turn in range(SOLVES_EACH):
        columns = {
            "puzzle_id": puzzle.id,
            "attempt": player.id,
            "player_id": player.id,
            "address_bucket": player.created_at % 256,
            "time_ms": puzzle.difficulty * pace,
            "solved_at": player.created_at * SOLVES_EACH + turn,
            "hints": literal(0),
            "moves": literal(9),
            "stage": literal(1),
        }
        chosen = puzzle.number == (player.created_at * 7919 + turn * 97) % puzzles
        crowd = select(*(value.label(name) for name, value in columns.items())).where(chosen)
        connection.execute(tables.solves.insert().from_select(list(columns), crowd))
    # A running PostgreSQL does this by itself.
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("ANALYZE")


def measure(bank: Bank, engine: str, players: int, targets: Targets) -> None:
    bank.puzzles.add([TINY])
    waits, began = [], time.perf_counter()
    with ThreadPoolExecutor() as pool:
        refit = pool.submit(on_one_core, [sys.executable, "-c", REFIT, bank.settings.database_url])
        for number in count():
            start = time.perf_counter()
            bank.solves.add(TINY, Solve(str(number), 30_000, 0, 2, 1, None))
            waits.append(time.perf_counter() - start)
            if refit.done():
                break
            time.sleep(0.1)
    seconds, run = time.perf_counter() - began, refit.result()
    with bank.database.reading() as connection:
        if connection.scalar(select(func.count()).select_from(tables.player_parts)) != players:
            raise click.ClickException("not every player got a skill, so the run does not count")
    targets.at_most(f"{engine}, seconds ({run.seconds:.1f} of CPU time)", seconds, 60)
    targets.at_most(f"{engine}, MB", run.megabytes, 300)
    targets.at_most(f"{engine}, ms of the slowest of {len(waits)} writes", max(waits) * 1000, 250)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--solves", type=click.IntRange(1000), default=1_000_000, help="Ten to a player.")
@click.option("--puzzles", type=click.IntRange(1000), default=50_000)
def main(solves: int, puzzles: int) -> None:
    targets, cluster, players = Targets(), Postgres(), solves // SOLVES_EACH
    with tempfile.TemporaryDirectory() as folder:
        for engine, url in ("SQLite", sqlite_url(folder)), ("PostgreSQL", cluster.new_database()):
            with open_bank(Settings(database_url=url)) as bank:
                with bank.database.writing(long=True) as connection:
                    add_crowd(connection, players, puzzles)
                measure(bank, engine, players, targets)
    targets.exit()


if __name__ == "__main__":
    main()
