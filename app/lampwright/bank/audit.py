"""Proves every stored puzzle afresh, and holds the running counts against the rows."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Text, cast, func, select

from lampwright.bank.database import Database
from lampwright.bank.shelves import read_shelves
from lampwright.bank.snapshot import snapshot
from lampwright.bank.solves import shelf_scope
from lampwright.bank.tables import puzzles, solves, timings
from lampwright.batch.workers import Workers
from lampwright_solver.games import game_named, prove_and_grade, stage_of
from lampwright_solver.values import Board, PuzzleError

_PAGE = 1000
_JSON_COLUMNS = ("solution", "facts")


def audit_puzzles(database: Database, workers: Workers) -> Iterator[list[str]]:
    """For each puzzle, its faults."""
    return workers.map(_faults, _stored(database))


def audit_tables(database: Database) -> list[str]:
    with snapshot(database) as connection:
        # PostgreSQL cannot be edited behind the back of its constraints.
        damage = list(_file_faults(connection)) if database.is_sqlite else []
        return damage or [*_shelf_faults(connection), *_timing_faults(connection)]


def _stored(database: Database) -> Iterator[dict[str, Any]]:
    """With JSON left as text, so that a damaged value is one puzzle's fault and stops nothing."""
    columns = [cast(c, Text).label(c.name) if c.name in _JSON_COLUMNS else c for c in puzzles.c]
    page = first_page = select(*columns).order_by(puzzles.c.number).limit(_PAGE)
    while True:
        with database.reading() as connection:
            rows = connection.execute(page).mappings().all()
        if not rows:
            return
        yield from map(dict, rows)
        page = first_page.where(puzzles.c.number > rows[-1]["number"])


def _faults(row: dict[str, Any]) -> list[str]:
    faults = []
    try:
        for fault in _differences(row):
            faults.append(fault)
    except PuzzleError as error:
        faults.append(str(error))
    except (ValueError, TypeError, AttributeError) as error:
        faults.append(f"its row cannot be read ({error})")
    return [f"puzzle {row['id']}: {fault}" for fault in faults]


def _differences(row: dict[str, Any]) -> Iterator[str]:
    game = game_named(row["game"])
    board = Board(game.name, tuple(row["rows"].split("/")))
    is_rectangle = {len(line) for line in board.rows} == {board.width} != {0}
    fits = max(board.width, board.height) <= game.max_side
    if not (is_rectangle and fits and set("".join(board.rows)) <= set(game.symbols)):
        raise PuzzleError(f"its rows are no {game.title} board")

    stored = row | {name: json.loads(row[name]) for name in _JSON_COLUMNS}
    fresh = prove_and_grade(board, stored["facts"].get("stage"))
    for name, proved in (
        ("id", board.id),
        ("fingerprint", game.fingerprint(board)),
        ("level", fresh.level),
        ("stage", stage_of(fresh.facts)),
        ("difficulty", fresh.difficulty),
        ("facts", dict(fresh.facts)),
    ):
        if stored[name] != proved:
            yield f"its {name} is stored as {stored[name]}, and should be {proved}"
    solution = tuple((row_number, column) for row_number, column in stored["solution"])
    if game.check(board, solution) or len(solution) != len(fresh.solution):
        yield "its stored solution is wrong"


def _file_faults(connection: Connection) -> Iterator[str]:
    for report in connection.exec_driver_sql("PRAGMA integrity_check").scalars().all():
        if report != "ok":
            yield f"the file is damaged: {report}"
    orphans = connection.exec_driver_sql("PRAGMA foreign_key_check").scalars()
    for table, count in Counter(orphans).items():
        yield f"table {table}: {count:,} of its rows name a puzzle that is gone"


def _shelf_faults(connection: Connection) -> Iterator[str]:
    column = puzzles.c
    in_stock = column.served_at.is_(None) & column.level.is_not(None) & (column.stage == 1)
    counts = func.count(), func.count().filter(in_stock), func.count(column.served_at)
    query = select(column.game, column.level, *counts).group_by(column.game, column.level)
    actual: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    names = "puzzles", "stock", "served"
    for game, level, *numbers in connection.execute(query):
        for name, number in zip(names, numbers, strict=True):
            actual[f"{name} of {shelf_scope(game, level)}"] = number
    for shelf in read_shelves(connection):
        for name in names:
            kept[f"{name} of {shelf_scope(shelf.game, shelf.level)}"] = getattr(shelf, name)
    return _miscounts(kept, actual)


def _timing_faults(connection: Connection) -> Iterator[str]:
    key = puzzles.c.id, puzzles.c.game, puzzles.c.level
    actual: Counter[str] = Counter()
    query = select(*key, func.count()).join_from(solves, puzzles).group_by(*key)
    for puzzle_id, game, level, number in connection.execute(query):
        actual[f"solves of {puzzle_id}"] = number
        actual[f"solves of {shelf_scope(game, level)}"] += number
    summaries = connection.execute(select(timings.c.scope, timings.c.solves))
    return _miscounts(Counter({f"solves of {scope}": n for scope, n in summaries}), actual)


def _miscounts(kept: Counter[str], actual: Counter[str]) -> Iterator[str]:
    for name in sorted(kept.keys() | actual.keys()):
        if kept[name] != actual[name]:
            yield f"{name}: counted as {kept[name]}, but the rows make it {actual[name]}"
