"""The rows of `puzzles`, and the shelves' counts that change with them, within a transaction."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, case, exists, func, select, text

from lampwright import days
from lampwright.bank.database import pages
from lampwright.bank.stock import shelves
from lampwright.bank.stock.shelves import level_of, shelf_of
from lampwright.bank.tables import dailies, puzzles
from lampwright_solver.games import GAMES, prove_and_grade, stage_of
from lampwright_solver.values import ID_PATTERN, Board, Puzzle, Record

IS_UNSERVED = puzzles.c.served_at.is_(None)
IS_STOCK = IS_UNSERVED & ~puzzles.c.series_only
# As text, since SQLite uses a partial index only if the query spells its condition alike.
IS_HANDED_OUT = text("handed_out")
IS_PUBLIC = ~(puzzles.c.series_only & IS_UNSERVED) & ~exists().where(
    dailies.c.puzzle_id == puzzles.c.id,
    dailies.c.opens_at > bindparam("now", callable_=days.now_ms),
    ~dailies.c.reused,
)
"""False of a puzzle that is new to everyone and is scheduled for a date that has not opened, and
of one that has been retired. What has been served stays public."""
MEASURES = {name: game.measure for name, game in GAMES.items()}
IS_RATED = puzzles.c.measure == case(MEASURES, value=puzzles.c.game)
"""False of a puzzle whose figures are by another version of its game's measure."""
UPDATE_ROW = puzzles.update().where(puzzles.c.number == bindparam("row"))

_MARK = puzzles.update().where(puzzles.c.id.in_(bindparam("ids", expanding=True)))
_LAST_NUMBER = select(func.max(puzzles.c.number))
_INSERT = puzzles.insert()
_KNOWN = select(puzzles.c.fingerprint).where(
    puzzles.c.game == bindparam("game"),
    puzzles.c.fingerprint.in_(bindparam("fingerprints", expanding=True)),
)


def store(
    connection: Connection,
    batch: Sequence[Puzzle],
    *,
    most: int | None = None,
    tally: str | None = None,
    served: bool = False,
    series_only: bool = False,
) -> list[Puzzle]:
    """Store those that are no duplicates, up to `most` of them, and return them.

    `tally` names the shelves' count that says where these puzzles came from.
    """
    fresh = _without_duplicates(connection, batch)[:most]
    if not fresh:
        return []
    first_number = (connection.scalar(_LAST_NUMBER) or 0) + 1
    state: Record = {"served_at": days.now_ms() if served else None, "series_only": series_only}
    rows = [_to_row(number, *each) | state for number, each in enumerate(fresh, first_number)]
    connection.execute(_INSERT, rows)
    places = Counter((row["game"], row["shelf"], row["stage"]) for row in rows)
    for (game, shelf, stage), count in places.items():
        stock = count if not served and _is_stock(shelf, stage, series_only) else 0
        counts = {"puzzles": count, "stock": stock, "served": count if served else 0}
        shelves.count(connection, game, shelf, **counts, **({tally: count} if tally else {}))
    return [puzzle for _, puzzle in fresh]


def mark_served(connection: Connection, rows: Sequence[Row[Any]], **also: bool) -> None:
    """A row that was served before counts as reused."""
    changes: defaultdict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for row in rows:
        if row.served_at is None:
            in_stock = _is_stock(row.shelf, row.stage, row.series_only)
            changes[row.game, row.shelf].update(served=1, stock=-int(in_stock))
        else:
            changes[row.game, row.shelf].update(reused=1)
    for ids in pages(row.id for row in rows):
        connection.execute(_MARK, {"ids": ids, "served_at": days.now_ms(), **also})
    for (game, name), change in changes.items():
        shelves.count(connection, game, name, **change)


def hand_out(connection: Connection, rows: Sequence[Row[Any]]) -> None:
    """As `mark_served`, for `next`. What it takes from the stock, players share."""
    mark_served(connection, [row for row in rows if row.served_at is None], handed_out=True)
    mark_served(connection, [row for row in rows if row.served_at is not None])


def retire(connection: Connection, row: Row[Any]) -> None:
    """Hide a scheduled puzzle that nobody came to see. Only an editor can bring it back."""
    connection.execute(_MARK, {"ids": [row.id], "served_at": None, "series_only": True})
    shelves.count(connection, row.game, row.shelf, served=-1)


def return_to_stock(connection: Connection, row: Row[Any], credits: Mapping[str, Any]) -> None:
    """For a retired puzzle that came from stock, with the credits that it had there."""
    connection.execute(_MARK, {"ids": [row.id], "series_only": False, **credits})
    in_stock = _is_stock(row.shelf, row.stage, series_only=False)
    shelves.count(connection, row.game, row.shelf, stock=int(in_stock))


def row_of(connection: Connection, puzzle_id: str) -> Row[Any] | None:
    if not re.fullmatch(ID_PATTERN, puzzle_id):
        return None
    return connection.execute(select(puzzles).where(puzzles.c.id == puzzle_id)).first()


def _is_stock(shelf: str | None, stage: int, series_only: bool) -> bool:
    """Whether a puzzle counts towards its shelf's stock while it is unserved."""
    return shelf is not None and stage == 1 and not series_only


def _without_duplicates(
    connection: Connection, batch: Sequence[Puzzle]
) -> list[tuple[int, Puzzle]]:
    fresh: dict[tuple[str, int], Puzzle] = {}
    for puzzle in batch:
        game = puzzle.board.game
        fresh.setdefault((game, GAMES[game].fingerprint(puzzle.board)), puzzle)
    for game in {game for game, _ in fresh}:
        for wanted in pages([fingerprint for owner, fingerprint in fresh if owner == game]):
            for fingerprint in connection.scalars(_KNOWN, {"game": game, "fingerprints": wanted}):
                del fresh[game, fingerprint]
    return [(fingerprint, puzzle) for (_, fingerprint), puzzle in fresh.items()]


class Outdated(Puzzle):
    """Rated by another version of its game's measure. Show only what `Puzzles.rated` gives."""


def to_puzzle(row: Row[Any]) -> Puzzle:
    kind = Puzzle if row.measure == GAMES[row.game].measure else Outdated
    board = Board(row.game, tuple(row.rows.split("/")))
    solution = tuple((square[0], square[1]) for square in row.solution)
    return kind(board, level_of(row.shelf), solution, **_own_columns(row))


def _to_row(number: int, fingerprint: int, puzzle: Puzzle) -> Record:
    return _own_columns(puzzle) | {
        "number": number,
        "id": puzzle.board.id,
        "game": puzzle.board.game,
        "shelf": shelf_of(puzzle),
        "stage": stage_of(puzzle.facts),
        "fingerprint": fingerprint,
        "rows": "/".join(puzzle.board.rows),
        "solution": puzzle.solution,
        "measure": MEASURES[puzzle.board.game],
    }


def _own_columns(source: Puzzle | Row[Any]) -> Record:
    """What a puzzle and its row hold alike."""
    names = "difficulty", "facts", "generator", "seed", "title", "author"
    return {name: getattr(source, name) for name in names}


def rate_afresh(puzzle: Puzzle) -> Puzzle:
    """Its level stays, as its shelf's counts and times depend on that."""
    fresh = prove_and_grade(puzzle.board, stage_of(puzzle.facts))
    figures: Record = {"difficulty": fresh.difficulty, "facts": {**puzzle.facts, **fresh.facts}}
    return Puzzle(puzzle.board, puzzle.level, puzzle.solution, **_own_columns(puzzle) | figures)
