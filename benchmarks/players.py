"""A player's history, their next puzzle and a group's tables, in a small bank and in a large one.

Both banks hold the same group of 50, with the same solves. The rest is a crowd that has solved the
same week's dailies, and has had one shared puzzle for each hundred solves. Requests go straight
to the app, so no time on a socket hides a difference, and they alternate between the banks, so a
busy moment slows both.
"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

import click
from flask.testing import FlaskClient
from sqlalchemy import Connection, func, literal, literal_column, select

from benchmarks.measuring import Targets
from lampwright.api import create_app
from lampwright.bank import Bank, tables
from lampwright.bank.keys import hash_of
from lampwright.bank.people import groups
from lampwright.bank.people.identity import new_id
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from lampwright_solver.games import make_spec
from lampwright_solver.sampling import make_puzzles
from lampwright_solver.values import Puzzle
from tests.support.databases import Postgres, sqlite_url

SMALL = 1000
MONDAY = date(2025, 3, 3)
SOLVES_EACH, PAGE = 14, 100
WARM_UP = 20


class Site(NamedTuple):
    client: FlaskClient
    paths: dict[str, str]
    """The measured requests, by name."""


def add_friends(bank: Bank, week: list[Puzzle]) -> tuple[str, str]:
    """A full group, whose owner has more than a page of history. Gives its id and their token."""
    owner, token, _ = bank.players.create("Owner")
    group, _ = bank.groups.create(owner.id, "Friends")
    friends = [bank.players.create("Friend").player for _ in range(groups.MOST_MEMBERS - 1)]
    for number, friend in enumerate(friends):
        bank.groups.join(friend.id, group.invite)
        for puzzle in week[:SOLVES_EACH]:
            bank.solves.add(puzzle, Solve(friend.id, 30_000 + number, 0, 9, 1, None), friend.id)
    for number in range(PAGE + 1):
        solve = Solve(str(number), 40_000, 0, 9, 1, None)
        bank.solves.add(week[number % len(week)], solve, owner.id)
    return group.id, token


def add_crowd(connection: Connection, week: list[Puzzle], players: int, solves: int) -> None:
    """Bring the bank up to these totals in bulk, leaving out counts that no route here reads."""
    players -= connection.execute(select(func.count()).select_from(tables.players)).scalar_one()
    solves -= connection.execute(select(func.count()).select_from(tables.solves)).scalar_one()
    ids = [new_id() for _ in range(players)]
    rows = {
        tables.players: [{"id": id, "name": "Crowd", "created_at": 0, "solves": 0} for id in ids],
        tables.player_tokens: [
            {"hash": hash_of(id), "player_id": id, "created_at": 0} for id in ids
        ],
        tables.player_groups: [{"id": id, "name": "Crowd", "invite": id} for id in ids[::10]],
        tables.group_members: [
            {"group_id": ids[n - n % 10], "player_id": id, "number": n} for n, id in enumerate(ids)
        ],
    }
    for table, values in rows.items():
        connection.execute(table.insert(), values)

    player = tables.players.c
    for number, puzzle in enumerate(week):
        fixed = {"puzzle_id": puzzle.board.id, "solved_at": number, "time_ms": 60_000, "hints": 0}
        columns = fixed | {"moves": 9, "stage": 1}
        crowd = (
            select(player.id, player.id.label("attempt"), *map(literal, columns.values()))
            .where(player.name == "Crowd")
            .order_by(player.id)
            .limit(max(0, solves - number * players))
        )
        names = ["player_id", "attempt", *columns]
        connection.execute(tables.solves.insert().from_select(names, crowd))
    if solves > players * len(week):
        raise click.UsageError("there are too few players for so many solves")


def add_shelves(bank: Bank, shared: int, requests: int) -> None:
    """Hard Lights Out gets puzzles that others have solved. Medium gets stock.

    Before that stock come puzzles that were only handed out, and that every player has had.
    """
    puzzle, player = tables.puzzles.c, tables.players.c
    for level, stock in ("hard", 0), ("medium", requests):
        spec = make_spec("lightsout", level)
        made = bank.puzzles.add(list(make_puzzles(spec, 1, shared + requests)))
        with bank.database.writing(long=True) as connection:
            last = connection.execute(select(func.max(puzzle.number))).scalar_one() - stock
            handed_out = puzzle.number.between(last + stock - len(made) + 1, last)
            solved_order = None if stock else puzzle.number
            state = {"served_at": 0, "handed_out": True, "solved_order": solved_order}
            connection.execute(tables.puzzles.update().where(handed_out).values(state))
            place = {"game": spec.game, "shelf": level, "stage": 1, "solved_order": 0}
            place |= {"number": last if stock else 0}
            rows = select(player.id, *map(literal, place.values()), literal_column("'[]'"))
            names = ["player_id", *place, "attempts"]
            connection.execute(tables.bookmarks.insert().from_select(names, rows))


@contextmanager
def site(url: str, players: int, solves: int, requests: int) -> Iterator[Site]:
    app = create_app(Settings(database_url=url, first_day=MONDAY, rate_limit="0"))
    with Bank(app.extensions["lampwright"].settings) as bank:
        bank.migrate()
        days = [MONDAY + timedelta(number) for number in range(7)]
        week = [bank.dailies.get(s, day).puzzle for day in days for s in bank.series.of_levels()]
        group_id, token = add_friends(bank, week)
        with bank.database.writing(long=True) as connection:
            add_crowd(connection, week, players, solves)
        add_shelves(bank, solves // 100, WARM_UP + requests)
        # A running PostgreSQL does this by itself.
        if not bank.database.is_sqlite:
            with bank.database.writing(long=True) as connection:
                connection.exec_driver_sql("ANALYZE")
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    paths = {
        "history": "/v1/me/solves",
        "history's second page": client.get("/v1/me/solves").get_json()["next"],
        "a daily's table": f"/v1/groups/{group_id}/table?puzzle={week[0].board.id}",
        "the week's table": f"/v1/groups/{group_id}/week?date={MONDAY}",
        "next, one that others solved": "/v1/lightsout/next?level=hard",
        "next, one from stock": "/v1/lightsout/next?level=medium",
    }
    with app.extensions["lampwright"].bank:
        yield Site(client, paths)


def milliseconds(site: Site, name: str) -> float:
    start = time.perf_counter()
    reply = site.client.get(site.paths[name])
    elapsed = time.perf_counter() - start
    if not any(map(reply.get_json().get, ("solves", "table", "rows"))):
        raise click.ClickException(f"{name} gave {reply.text[:200]}, so the run does not count")
    return elapsed * 1000


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--players", type=click.IntRange(SMALL), default=100_000, help="In the large bank.")
@click.option("--solves", type=click.IntRange(SMALL), default=1_000_000, help="In the large bank.")
@click.option("--requests", type=click.IntRange(1), default=300, help="Of each kind, to each bank.")
def main(players: int, solves: int, requests: int) -> None:
    targets, cluster = Targets(), Postgres()
    with tempfile.TemporaryDirectory() as folder:
        for engine, urls in (
            ("SQLite", [sqlite_url(f"{folder}/{size}") for size in ("small", "large")]),
            ("PostgreSQL", [cluster.new_database(), cluster.new_database()]),
        ):
            with (
                site(urls[0], SMALL, SMALL, requests) as small,
                site(urls[1], players, solves, requests) as large,
            ):
                for name in small.paths:
                    pairs = [
                        (milliseconds(small, name), milliseconds(large, name))
                        for _ in range(WARM_UP + requests)
                    ]
                    few, many = map(median, zip(*pairs[WARM_UP:], strict=True))
                    label = f"{engine}, {name}, large to small ({many:.2f} to {few:.2f} ms)"
                    targets.at_most(label, many / few, 1.5)
    targets.exit()


if __name__ == "__main__":
    main()
