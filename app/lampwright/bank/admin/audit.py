"""Proves every stored puzzle afresh, and holds the running counts against the rows."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Connection, Text, cast, select, true

from lampwright.bank import Bank
from lampwright.bank.admin.audit_players import player_faults
from lampwright.bank.admin.recounting import COUNTED, count_shelves
from lampwright.bank.database import PAGE, Database
from lampwright.bank.schedule.definitions import checked_name, read_definition
from lampwright.bank.schedule.plans import NEVER, slot_name
from lampwright.bank.schedule.series import KEYED_BY_NAME
from lampwright.bank.stock.shelves import read_shelves, shelf_by_stars, shelf_of
from lampwright.bank.tables import (
    dailies,
    editor_keys,
    player_parts,
    puzzle_parts,
    puzzles,
    series,
    time_models,
    timings,
)
from lampwright.bank.times.model import STEEPEST
from lampwright.bank.times.summaries import Summary, shelf_scope, summarise_solves
from lampwright.bank.times.timings import Timings
from lampwright.batch.workers import Workers
from lampwright_solver.games import game_named, prove_and_grade, stage_of
from lampwright_solver.values import Board, Puzzle, PuzzleError

_JSON_COLUMNS = ("solution", "facts")
_LARGEST_LOG = 50
"""No time or difficulty that can be stored gives a larger figure in a model of times."""


def audit_puzzles(database: Database, workers: Workers) -> Iterator[list[str]]:
    """For each puzzle, its faults."""
    return workers.map(_faults, _stored(database))


def audit_tables(store: Bank) -> list[str]:
    """A table that needs more than its foreign keys checked adds a function here."""
    levels = {each.name: each.game for each in store.series.of_levels()}
    with store.database.reading(long=True) as connection:
        # PostgreSQL cannot be edited behind the back of its constraints.
        damage = list(_file_faults(connection)) if store.database.is_sqlite else []
        return damage or [
            *_shelf_faults(connection),
            *_timing_faults(connection),
            *_model_faults(connection),
            *_series_faults(connection),
            *_name_faults(connection, levels),
            *_daily_faults(connection, levels),
            *_key_faults(connection),
            *player_faults(connection),
        ]


def _stored(database: Database) -> Iterator[dict[str, Any]]:
    """With JSON left as text, so that a damaged value is one puzzle's fault and stops nothing."""
    columns = [cast(c, Text).label(c.name) if c.name in _JSON_COLUMNS else c for c in puzzles.c]
    page = first_page = select(*columns).order_by(puzzles.c.number).limit(PAGE)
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
    figures = [("difficulty", fresh.difficulty), ("facts", dict(fresh.facts))]
    # How a puzzle was made cannot be worked out from its board.
    stored["facts"].pop("style", None)
    for name, proved in (
        ("id", board.id),
        ("fingerprint", game.fingerprint(board)),
        ("shelf", row["shelf"] if _may_be_on_its_shelf(fresh, row) else shelf_of(fresh)),
        ("stage", stage_of(fresh.facts)),
        # Figures by another measure cannot be checked, and are never shown.
        *(figures if row["measure"] == game.measure else ()),
    ):
        if stored[name] != proved:
            yield f"its {name} is stored as {stored[name]}, and should be {proved}"
    solution = tuple((row_number, column) for row_number, column in stored["solution"])
    if game.check(board, solution) or len(solution) != len(fresh.solution):
        yield "its stored solution is wrong"


def _may_be_on_its_shelf(puzzle: Puzzle, row: dict[str, Any]) -> bool:
    """A puzzle stays on its shelf, though a later release may draw that level more narrowly."""
    game, board = game_named(puzzle.board.game), puzzle.board
    if row["shelf"] is None:
        # The generator gives it one when it rates it.
        return row["measure"] != game.measure and puzzle.level is None
    nearest = game.nearest_level(puzzle)
    has_its_size = game.levels[nearest].size == (board.width, board.height)
    return row["shelf"] in (shelf_by_stars(puzzle), nearest if has_its_size else None)


def _file_faults(connection: Connection) -> Iterator[str]:
    for report in connection.exec_driver_sql("PRAGMA integrity_check").scalars().all():
        if report != "ok":
            yield f"the file is damaged: {report}"
    orphans = connection.exec_driver_sql("PRAGMA foreign_key_check").scalars()
    for table, count in Counter(orphans).items():
        yield f"table {table}: {count:,} of its rows refer to one that is gone"


def _shelf_faults(connection: Connection) -> Iterator[str]:
    actual: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    for counts, found in (actual, count_shelves(connection)), (kept, read_shelves(connection)):
        for shelf in found:
            for name in COUNTED:
                counts[f"{name} of {shelf_scope(shelf.game, shelf.name)}"] = getattr(shelf, name)
    return _miscounts(kept, actual)


def _timing_faults(connection: Connection) -> Iterator[str]:
    columns = timings.c["scope", "shelf", "solves", "best_ms", "times", "counts"]
    rows = connection.execute(select(*columns).execution_options(yield_per=PAGE))
    kept = _figures(Summary(scope, shelf, Timings(*values)) for scope, shelf, *values in rows)
    return _miscounts(kept, _figures(summarise_solves(connection, true())))


def _figures(summaries: Iterable[Summary]) -> Counter[str]:
    """Those that are exact, whatever order the solves came in."""
    figures: Counter[str] = Counter()
    for scope, shelf, times in summaries:
        name = f"{scope} on {shelf}" if shelf else scope
        figures[f"solves of {name}"] = times.solves
        figures[f"timed solves of {name}"] = times.timed
        figures[f"best time of {name}"] = times.best_ms or 0
    return figures


def _miscounts(kept: Counter[str], actual: Counter[str]) -> Iterator[str]:
    for name in sorted(kept.keys() | actual.keys()):
        if kept[name] != actual[name]:
            yield f"{name}: counted as {kept[name]}, but the rows make it {actual[name]}"


def _model_faults(connection: Connection) -> Iterator[str]:
    """A model may lag behind the solves, so only what no fit could give is a fault."""
    for name, owner, figure, least, most in (
        ("slope of", time_models.c.game, time_models.c.slope, 0, STEEPEST),
        ("intercept of", time_models.c.game, time_models.c.intercept, -_LARGEST_LOG, _LARGEST_LOG),
        ("part of puzzle", puzzle_parts.c.id, puzzle_parts.c.part, -_LARGEST_LOG, _LARGEST_LOG),
        ("part of player", player_parts.c.id, player_parts.c.part, -_LARGEST_LOG, _LARGEST_LOG),
    ):
        for id in connection.scalars(select(owner).where(~figure.between(least, most))):
            yield f"expected times: the {name} {id} is damaged"


def _series_faults(connection: Connection) -> Iterator[str]:
    fields = series.c["name", "title", "game", "timezone", "last_day", "draft"]
    for row in connection.execute(select(*fields, cast(series.c.plans, Text).label("plans"))):
        given = {column.name: getattr(row, column.name) for column in fields}
        try:
            for start, plan in json.loads(row.plans).items() or [(None, None)]:
                read_definition(given | {"first_day": start, "days": plan})
        except (ValueError, AttributeError) as error:
            yield f"series {row.name}: {error}"
    is_astray = series.c.draft != (dailies.c.opens_at == NEVER)
    days = select(*dailies.c["series", "date"]).join(series, series.c.name == dailies.c.series)
    for name, day in connection.execute(days.where(is_astray)):
        yield f"{slot_name(name, day)}: it opens though in a draft, or never though published"


def _name_faults(connection: Connection, levels: Iterable[str]) -> Iterator[str]:
    owners = {name: name for name in (*levels, *connection.scalars(select(series.c.name)))}
    for table in KEYED_BY_NAME:
        names = connection.scalars(select(table.c.series).distinct())
        for name in sorted(set(names) - owners.keys()):
            yield f"table {table.name}: it has rows of {name}, which is no series"
    for name, text in connection.execute(select(series.c.name, cast(series.c.former_names, Text))):
        try:
            for former in json.loads(text):
                if owners.setdefault(checked_name(former), name) != name:
                    yield f"series {name}: its former name {former} also leads to {owners[former]}"
        except (ValueError, TypeError):
            yield f"series {name}: its former names cannot be read"


def _daily_faults(connection: Connection, levels: dict[str, str]) -> Iterator[str]:
    games = levels | {
        row.name: row.game for row in connection.execute(select(*series.c["name", "game"]))
    }
    first_runs: dict[str, str] = {}
    columns = *dailies.c["series", "date", "reused"], *puzzles.c["id", "game", "served_at"]
    for row in connection.execute(select(*columns).join_from(dailies, puzzles)):
        slot = slot_name(row.series, row.date)
        if games.get(row.series) != row.game:
            yield f"{slot}: no series of that name runs {row.game}"
        if row.served_at is None:
            yield f"{slot}: its puzzle is not marked as served, so it could be handed out"
        if not row.reused and first_runs.setdefault(row.id, slot) != slot:
            yield f"{slot}: its puzzle also runs in {first_runs[row.id]}"


def _key_faults(connection: Connection) -> Iterator[str]:
    for row in connection.execute(select(editor_keys)):
        if not re.fullmatch("[0-9a-f]{64}", row.hash):
            yield f"key {row.name}: its hash is damaged; revoke it and create another"
