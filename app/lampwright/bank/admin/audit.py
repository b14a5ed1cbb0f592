"""Proves every stored puzzle afresh, and holds the other tables against what they follow from."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Connection, Select, Text, and_, cast, exists, func, or_, select, true

from lampwright.bank import Bank, tables
from lampwright.bank.database import stream
from lampwright.bank.people.owning import COUNTED_SOLVES, replay_corrections
from lampwright.bank.recounting import COUNTED, COUNTED_PLAYERS, count_shelves
from lampwright.bank.schedule.plans import NEVER, checked_name, read_definition
from lampwright.bank.schedule.series import KEYED_BY_NAME
from lampwright.bank.stock.shelves import Shelf, read_shelves, shelf_by_stars, shelf_of
from lampwright.bank.tables import dailies, players, puzzles, series, timings
from lampwright.bank.times.model import STEEPEST
from lampwright.bank.times.summaries import TIMINGS, Summary, summarise_solves
from lampwright.bank.times.timings import Timings
from lampwright.batch.workers import Workers
from lampwright_solver.games import game_named, prove_and_grade, stage_of
from lampwright_solver.values import Board, Puzzle, PuzzleError

_JSON_COLUMNS = ("solution", "facts")
_HASH = "^[0-9a-f]{64}$"
_LARGEST_LOG = 50
"""No time or difficulty that can be stored gives a larger figure in a model of times."""


def audit_puzzles(bank: Bank, workers: Workers) -> Iterator[list[str]]:
    """For each puzzle, its faults."""
    # JSON is left as text, so that a damaged value is one puzzle's fault and stops nothing.
    columns = [cast(c, Text).label(c.name) if c.name in _JSON_COLUMNS else c for c in puzzles.c]
    rows = bank.puzzles.rows(select(*columns))
    return workers.map(_puzzle_faults, (row._asdict() for row in rows))


def audit_tables(bank: Bank) -> list[str]:
    levels = {each.name: each.game for each in bank.series.of_levels()}
    with bank.database.reading(long=True) as connection:
        # PostgreSQL cannot be edited behind the back of its constraints.
        damage = list(_file_faults(connection)) if bank.database.is_sqlite else []
        return damage or [
            *_count_faults(connection),
            *(said.format(*row) for said, query in _rules() for row in connection.execute(query)),
            *_series_faults(connection, levels),
            *_daily_faults(connection, levels),
            *_player_faults(connection),
        ]


def _puzzle_faults(row: dict[str, Any]) -> list[str]:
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
        # Before release 2.0, only the levels had shelves.
        return puzzle.level is None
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


def _count_faults(connection: Connection) -> Iterator[str]:
    rows = stream(connection, select(*timings.c["scope", "shelf"], *TIMINGS))
    summaries = (Summary(scope, shelf, Timings(*values)) for scope, shelf, *values in rows)
    kept = _figures(read_shelves(connection), summaries)
    actual = _figures(count_shelves(connection), summarise_solves(connection, true()))
    for name in sorted(kept.keys() | actual.keys()):
        if kept[name] != actual[name]:
            yield f"{name}: counted as {kept[name]}, but the rows make it {actual[name]}"


def _figures(shelves: list[Shelf], summaries: Iterable[Summary]) -> Counter[str]:
    """Those that are exact, whatever order the solves came in."""
    figures = Counter({f"{n} of {s.scope}": getattr(s, n) for s in shelves for n in COUNTED})
    for scope, shelf, times in summaries:
        name = f"{scope} on {shelf}" if shelf else scope
        figures[f"solves of {name}"] = times.solves
        figures[f"timed solves of {name}"] = times.timed
        figures[f"best time of {name}"] = times.best_ms or 0
    return figures


def _rules() -> Iterator[tuple[str, Select[*tuple[Any, ...]]]]:
    """Each fault's message, with a query for the rows that have it."""
    miscount, kept = "counted as {}, but the rows make it {}", tables.bank.c.players
    yield f"players: {miscount}", select(kept, COUNTED_PLAYERS).where(kept != COUNTED_PLAYERS)
    query = select(*players.c["id", "solves"], COUNTED_SOLVES)
    yield "solves of player {}: " + miscount, query.where(players.c.solves != COUNTED_SOLVES)

    # A model may lag behind the solves, so only what no fit could give is a fault.
    model, logs = tables.time_models.c, (-_LARGEST_LOG, _LARGEST_LOG)
    for name, owner, figure, limits in (
        ("slope of", model.game, model.slope, (0, STEEPEST)),
        ("intercept of", model.game, model.intercept, logs),
        ("part of puzzle", tables.puzzle_parts.c.id, tables.puzzle_parts.c.part, logs),
        ("part of player", tables.player_parts.c.id, tables.player_parts.c.part, logs),
    ):
        damaged = select(owner).where(~figure.between(*limits))
        yield f"expected times: the {name} {{}} is damaged", damaged

    days = select(*dailies.c["series", "date"]).join(series, series.c.name == dailies.c.series)
    astray = days.where(series.c.draft != (dailies.c.opens_at == NEVER))
    yield "{} on {}: it opens though in a draft, or never though published", astray

    keys = select(tables.editor_keys.c.name).where(~tables.editor_keys.c.hash.regexp_match(_HASH))
    yield "key {}: its hash is damaged; revoke it and create another", keys
    is_damaged = ~func.coalesce(tables.player_tokens.c.hash, "").regexp_match(_HASH)
    tokens = select(players.c.id).outerjoin(tables.player_tokens).where(is_damaged)
    yield "player {}: a token's hash is missing or damaged", tokens
    group = tables.player_groups.c.id
    has_members = exists().where(tables.group_members.c.group_id == group)
    yield "group {}: it has no members", select(group).where(~has_members)

    # It would hide puzzles from its player.
    mark, place, orders = tables.bookmarks.c, ("game", "shelf", "stage"), ("solved_order", "number")
    ends = select(*puzzles.c[*place], *(func.max(puzzles.c[n]).label(n) for n in orders))
    end = ends.group_by(*place).subquery()
    marks = select(mark.player_id).outerjoin(end, and_(*(mark[n] == end.c[n] for n in place)))
    is_past = or_(*(mark[n] > func.coalesce(end.c[n], 0) for n in orders))
    yield "player {}: a bookmark lies past the end of its shelf", marks.where(is_past)


def _series_faults(connection: Connection, levels: Iterable[str]) -> Iterator[str]:
    fields = series.c["name", "title", "game", "timezone", "last_day", "draft"]
    texts = cast(series.c.plans, Text), cast(series.c.former_names, Text)
    rows = connection.execute(select(*fields, *texts)).all()
    owners = {name: name for name in (*levels, *(row.name for row in rows))}
    for table in KEYED_BY_NAME:
        for name in sorted({*connection.scalars(select(table.c.series))} - owners.keys()):
            yield f"table {table.name}: it has rows of {name}, which is no series"
    for row in rows:
        given = {column.name: getattr(row, column.name) for column in fields}
        try:
            for start, plan in json.loads(row.plans).items() or [(None, None)]:
                read_definition(given | {"first_day": start, "days": plan})
        except (ValueError, AttributeError) as error:
            yield f"series {row.name}: {error}"
        try:
            for former in json.loads(row.former_names):
                if (owner := owners.setdefault(checked_name(former), row.name)) != row.name:
                    yield f"series {row.name}: its former name {former} also leads to {owner}"
        except (ValueError, TypeError):
            yield f"series {row.name}: its former names cannot be read"


def _daily_faults(connection: Connection, levels: dict[str, str]) -> Iterator[str]:
    games = levels | dict(connection.execute(select(series.c.name, series.c.game)).all())
    first_runs: dict[str, str] = {}
    columns = *dailies.c["series", "date", "reused"], *puzzles.c["id", "game", "served_at"]
    for row in connection.execute(select(*columns).join_from(dailies, puzzles)):
        slot = f"{row.series} on {row.date}"
        if games.get(row.series) != row.game:
            yield f"{slot}: no series of that name runs {row.game}"
        if row.served_at is None:
            yield f"{slot}: its puzzle is not marked as served, so it could be handed out"
        if not row.reused and first_runs.setdefault(row.id, slot) != slot:
            yield f"{slot}: its puzzle also runs in {first_runs[row.id]}"


def _player_faults(connection: Connection) -> Iterator[str]:
    for player_id in sorted({str(s.player_id) for s in replay_corrections(connection, true())}):
        yield f"player {player_id}: the wrong ones are marked as their first solves"
    for row in stream(connection, select(tables.player_progress)):
        try:
            json.loads(row.document).keys()
        except (ValueError, AttributeError):
            yield f"player {row.player_id}: their progress is damaged"
