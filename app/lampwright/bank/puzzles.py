"""Storing puzzles and reading them back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import Connection, Row, Select, bindparam, exists, func, select

from lampwright import days
from lampwright.bank import shelves
from lampwright.bank.database import MOST_VARIABLES, Database
from lampwright.bank.making import Compute
from lampwright.bank.tables import dailies, puzzles
from lampwright_solver.games import GAMES, stage_of, with_stars
from lampwright_solver.values import ID_PATTERN, Board, Puzzle

PAGE = MOST_VARIABLES - 99
"""Rows to read, or values to name, in one statement. Leaves room for its other variables."""
_MOST_CACHED = 256
_LARGEST_CACHED = 1000
"""Characters of a board: about 30×30."""

IS_UNSERVED = puzzles.c.served_at.is_(None)
IS_PUBLIC = ~(puzzles.c.series_only & IS_UNSERVED) & ~exists().where(
    dailies.c.puzzle_id == puzzles.c.id,
    dailies.c.date > bindparam("last_open"),
    ~dailies.c.reused,
)
"""False of a puzzle that is new to everyone and is scheduled for a date that has not opened, and
of one that a series has set aside. What has been served stays public."""

_BY_ID = select(puzzles).where(puzzles.c.id == bindparam("id"), IS_PUBLIC)
_AMONG = puzzles.c.id.in_(bindparam("ids", expanding=True))
_MARK = puzzles.update().where(_AMONG)
_LAST_NUMBER = select(func.max(puzzles.c.number))
_INSERT = puzzles.insert()
_KNOWN = select(puzzles.c.fingerprint).where(
    puzzles.c.game == bindparam("game"),
    puzzles.c.fingerprint.in_(bindparam("fingerprints", expanding=True)),
)


class Puzzles:
    def __init__(self, database: Database, compute: Compute) -> None:
        self._database = database
        # A puzzle that is public and has been served stays so, and can be remembered.
        self._served: dict[str, Puzzle] = {}
        self._rate = lru_cache(_MOST_CACHED)(
            lambda puzzle: compute(
                puzzle.board.width * puzzle.board.height, partial(with_stars, puzzle)
            )
        )

    def add(
        self, batch: Sequence[Puzzle], *, stock: int | None = None, reserved: bool = False
    ) -> list[Puzzle]:
        """Store a batch in one transaction, and return those stored.

        Duplicates are skipped, and so is whatever would take a shelf's stock past `stock`.
        Puzzles that are `reserved` never enter the stock.
        """
        rated = [with_stars(puzzle) for puzzle in batch]
        with self._database.writing() as connection:
            return store(connection, rated, stock=stock, served=reserved)

    def restock(self, batch: Sequence[Puzzle], stock: int, ceiling: int) -> list[Puzzle]:
        """As `add`, for the background generator, which also stops at the ceiling."""
        with self._database.writing() as connection:
            room = ceiling - sum(shelf.puzzles for shelf in shelves.read_shelves(connection))
            return store(connection, batch, stock=stock, most=room, tally="generated_ahead")

    def get(self, puzzle_id: str) -> Puzzle | None:
        """The puzzle with an id, unless it is a daily still to come."""
        if puzzle := self._served.get(puzzle_id):
            return puzzle
        with self._database.reading() as connection:
            row = connection.execute(_BY_ID, {"id": puzzle_id, **now_open()}).first()
        if row is None:
            return None
        puzzle = self.rated(to_puzzle(row))
        if row.served_at is not None and len(row.rows) <= _LARGEST_CACHED:
            if len(self._served) >= _MOST_CACHED:
                self._served.clear()
            self._served[puzzle_id] = puzzle
        return puzzle

    def find(self, puzzle_id: str) -> Puzzle | None:
        """As `get`, for an editor, from whom nothing is hidden."""
        with self._database.reading() as connection:
            row = row_of(connection, puzzle_id)
        return self.rated(to_puzzle(row)) if row else None

    def rated(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle with its stars, which an old row may lack. Call it outside a transaction."""
        return self._rate(puzzle) if lacks_stars(puzzle) else puzzle

    def stream(
        self,
        game: str | None = None,
        level: str | None = None,
        *,
        public: bool = False,
        unserved: bool = False,
    ) -> Iterator[Puzzle]:
        """Puzzles in their order of arrival. `public` leaves out the dailies still to come."""
        rows = self.rows(game, level, public=public, unserved=unserved)
        return (self.rated(to_puzzle(row)) for row in rows)

    def rows(
        self,
        game: str | None = None,
        level: str | None = None,
        *,
        public: bool = False,
        unserved: bool = False,
    ) -> Iterator[Row[Any]]:
        """As `stream`, but as stored. No transaction stays open between pages."""
        page = select(puzzles).where(puzzles.c.number > bindparam("after"))
        # Joining "" stops the database using the game's index, and sorting it for every page.
        if game:
            page = page.where(puzzles.c.game + "" == game)
        if level:
            page = page.where(puzzles.c.level == level)
        if public:
            page = page.where(IS_PUBLIC)
        if unserved:
            page = page.where(IS_UNSERVED)
        page = page.order_by(puzzles.c.number).limit(PAGE)
        values = {"after": 0, **now_open()}
        while True:
            with self._database.reading(long=True) as connection:
                rows = connection.execute(page, values).all()
            yield from rows
            if len(rows) < PAGE:
                return
            values["after"] = rows[-1].number

    def unserved(self, batch: Sequence[Puzzle]) -> list[Puzzle]:
        """Those of the batch that could still be handed out as new, or become a daily."""
        with self._database.reading() as connection:
            found = {
                row.id for row in _among(connection, batch, select(puzzles).where(IS_UNSERVED))
            }
        return [puzzle for puzzle in batch if puzzle.board.id in found]

    def reserve(self, batch: Sequence[Puzzle]) -> list[Puzzle]:
        """Take puzzles out of stock for good, as if they had been served.

        Returns those that have become a daily still to come. If there are any, none is taken.
        """
        with self._database.writing() as connection:
            hidden = {
                row.id for row in _among(connection, batch, select(puzzles).where(~IS_PUBLIC))
            }
            if not hidden:
                unserved = _among(connection, batch, select(puzzles).where(IS_UNSERVED))
                mark_served(connection, list(unserved))
        return [puzzle for puzzle in batch if puzzle.board.id in hidden]


def lacks_stars(puzzle: Puzzle) -> bool:
    return "stars" not in puzzle.facts and "stars" in GAMES[puzzle.board.game].fact_names


def now_open() -> dict[str, Any]:
    """The value that IS_PUBLIC needs."""
    return {"last_open": days.last_open(days.now())}


def pages(values: Iterable[Any]) -> Iterator[list[Any]]:
    listed = list(values)
    return (listed[start : start + PAGE] for start in range(0, len(listed), PAGE))


def _among(connection: Connection, batch: Sequence[Puzzle], query: Select[Any]) -> Iterator[Any]:
    for ids in pages({puzzle.board.id for puzzle in batch}):
        yield from connection.execute(query.where(_AMONG), {"ids": ids, **now_open()}).all()


def store(
    connection: Connection,
    batch: Sequence[Puzzle],
    *,
    stock: int | None = None,
    most: int | None = None,
    tally: str | None = None,
    served: bool = False,
    series_only: bool = False,
) -> list[Puzzle]:
    """Store those that are no duplicates, up to `most` of them, and return them.

    `tally` names the shelves' count that says where these puzzles came from.
    """
    fresh = _without_duplicates(connection, batch)
    if not fresh:
        return []
    before = [] if stock is None else shelves.read_shelves(connection)
    stocked = Counter({(shelf.game, shelf.level): shelf.stock for shelf in before})
    last_number = connection.scalar(_LAST_NUMBER) or 0
    state = {"served_at": days.now_ms() if served else None, "series_only": series_only}

    stored: list[Puzzle] = []
    rows = []
    changes: defaultdict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for fingerprint, puzzle in fresh:
        shelf = puzzle.board.game, puzzle.level
        if most is not None and len(stored) >= most:
            break
        if stock is not None and stocked[shelf] + changes[shelf]["stock"] >= stock:
            continue
        stored.append(puzzle)
        rows.append(_to_row(puzzle, last_number + len(stored), fingerprint) | state)
        in_stock = not served and _is_stock(puzzle.level, stage_of(puzzle.facts), series_only)
        changes[shelf].update(puzzles=1, stock=int(in_stock), served=int(served))
        if tally:
            changes[shelf][tally] += 1
    if rows:
        connection.execute(_INSERT, rows)
        for (game, level), change in changes.items():
            shelves.count(connection, game, level, **change)
    return stored


def mark_served(connection: Connection, rows: Sequence[Row[Any]]) -> None:
    """A row that was served before counts as reused."""
    changes: defaultdict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for row in rows:
        if row.served_at is None:
            in_stock = _is_stock(row.level, row.stage, row.series_only)
            changes[row.game, row.level].update(served=1, stock=-int(in_stock))
        else:
            changes[row.game, row.level].update(reused=1)
    for ids in pages(row.id for row in rows):
        connection.execute(_MARK, {"ids": ids, "served_at": days.now_ms()})
    for (game, level), change in changes.items():
        shelves.count(connection, game, level, **change)


def put_back(connection: Connection, row: Row[Any]) -> None:
    """Undo `mark_served` for a puzzle that nobody came to see."""
    connection.execute(_MARK, {"ids": [row.id], "served_at": None})
    in_stock = _is_stock(row.level, row.stage, row.series_only)
    shelves.count(connection, row.game, row.level, served=-1, stock=int(in_stock))


def row_of(connection: Connection, puzzle_id: str) -> Row[Any] | None:
    if not re.fullmatch(ID_PATTERN, puzzle_id):
        return None
    return connection.execute(select(puzzles).where(puzzles.c.id == puzzle_id)).first()


def _is_stock(level: str | None, stage: int, series_only: bool) -> bool:
    """Whether a puzzle counts towards its shelf's stock while it is unserved."""
    return level is not None and stage == 1 and not series_only


def _without_duplicates(
    connection: Connection, batch: Sequence[Puzzle]
) -> list[tuple[int, Puzzle]]:
    fresh: dict[tuple[str, int], Puzzle] = {}
    for puzzle in batch:
        game = puzzle.board.game
        fresh.setdefault((game, GAMES[game].fingerprint(puzzle.board)), puzzle)
    for game in {game for game, _ in fresh}:
        for wanted in pages(fingerprint for owner, fingerprint in fresh if owner == game):
            for fingerprint in connection.scalars(_KNOWN, {"game": game, "fingerprints": wanted}):
                del fresh[game, fingerprint]
    return [(fingerprint, puzzle) for (_, fingerprint), puzzle in fresh.items()]


def to_puzzle(row: Row[Any]) -> Puzzle:
    return Puzzle(
        Board(row.game, tuple(row.rows.split("/"))),
        row.level,
        tuple((square[0], square[1]) for square in row.solution),
        row.difficulty,
        row.facts,
        row.generator,
        row.seed,
        row.title,
        row.author,
    )


def _to_row(puzzle: Puzzle, number: int, fingerprint: int) -> dict[str, Any]:
    return {
        "number": number,
        "id": puzzle.board.id,
        "game": puzzle.board.game,
        "level": puzzle.level,
        "stage": stage_of(puzzle.facts),
        "fingerprint": fingerprint,
        "rows": "/".join(puzzle.board.rows),
        "solution": puzzle.solution,
        "difficulty": puzzle.difficulty,
        "facts": dict(puzzle.facts),
        "generator": puzzle.generator,
        "seed": puzzle.seed,
        "title": puzzle.title,
        "author": puzzle.author,
    }
