"""Storing puzzles and reading them back."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, exists, func, select

from lampwright import days
from lampwright.bank import shelves
from lampwright.bank.database import Database
from lampwright.bank.tables import bank, dailies, puzzles
from lampwright_solver.games import GAMES, stage_of
from lampwright_solver.values import Board, Puzzle

_PAGE = 1000

IS_PUBLIC = ~exists().where(
    dailies.c.puzzle_id == puzzles.c.id, dailies.c.date > bindparam("last_open")
)
"""False of a puzzle that is scheduled for a date that has not opened."""

_BY_ID = select(puzzles).where(puzzles.c.id == bindparam("id"), IS_PUBLIC)
_LOCK = select(bank.c.id).with_for_update()
_LAST_NUMBER = select(func.max(puzzles.c.number))
_KNOWN = select(puzzles.c.fingerprint).where(
    puzzles.c.game == bindparam("game"),
    puzzles.c.fingerprint.in_(bindparam("fingerprints", expanding=True)),
)


class Puzzles:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, batch: Sequence[Puzzle], *, stock: int | None = None) -> list[Puzzle]:
        """Store a batch in one transaction, and return those stored.

        Duplicates are skipped, and so is whatever would take a shelf's stock past `stock`.
        """
        with self._database.writing() as connection:
            return store(connection, batch, stock=stock)

    def restock(self, batch: Sequence[Puzzle], stock: int, ceiling: int) -> list[Puzzle]:
        """As `add`, for the background generator, which also stops at the ceiling."""
        with self._database.writing() as connection:
            return store(connection, batch, stock=stock, ceiling=ceiling, tally="generated_ahead")

    def get(self, puzzle_id: str) -> Puzzle | None:
        """The puzzle with an id, unless it is a daily still to come."""
        with self._database.reading() as connection:
            values = {"id": puzzle_id, "last_open": days.last_open(days.now())}
            row = connection.execute(_BY_ID, values).first()
        return to_puzzle(row) if row else None

    def stream(
        self, game: str | None = None, level: str | None = None, *, public: bool = False
    ) -> Iterator[Puzzle]:
        """Puzzles in their order of arrival. `public` leaves out the dailies still to come."""
        return map(to_puzzle, self.rows(game, level, public=public))

    def rows(
        self, game: str | None = None, level: str | None = None, *, public: bool = False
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
        page = page.order_by(puzzles.c.number).limit(_PAGE)
        values = {"after": 0, "last_open": days.last_open(days.now())}
        while True:
            with self._database.reading() as connection:
                rows = connection.execute(page, values).all()
            yield from rows
            if len(rows) < _PAGE:
                return
            values["after"] = rows[-1].number


def lock_additions(connection: Connection) -> None:
    """Wait until nobody else is adding puzzles or dailies. Comes before any shelf's counts."""
    connection.execute(_LOCK)


def store(
    connection: Connection,
    batch: Sequence[Puzzle],
    *,
    stock: int | None = None,
    ceiling: int | None = None,
    most: int | None = None,
    tally: str | None = None,
) -> list[Puzzle]:
    """`tally` names the shelves' count that says where these puzzles came from."""
    lock_additions(connection)
    fresh = _without_duplicates(connection, batch)
    if not fresh:
        return []
    before = shelves.read_shelves(connection)
    held = sum(shelf.puzzles for shelf in before)
    stocked = Counter({(shelf.game, shelf.level): shelf.stock for shelf in before})
    last_number = connection.scalar(_LAST_NUMBER) or 0

    stored: list[Puzzle] = []
    rows = []
    changes: defaultdict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
    for fingerprint, puzzle in fresh:
        shelf = puzzle.board.game, puzzle.level
        if len(stored) == most or (ceiling is not None and held + len(stored) >= ceiling):
            break
        if stock is not None and stocked[shelf] + changes[shelf]["stock"] >= stock:
            continue
        stored.append(puzzle)
        rows.append(_to_row(puzzle, last_number + len(stored), fingerprint))
        changes[shelf].update(puzzles=1, stock=int(is_stock(puzzle)))
        if tally:
            changes[shelf][tally] += 1
    if rows:
        connection.execute(puzzles.insert(), rows)
        for (game, level), change in changes.items():
            shelves.count(connection, game, level, **change)
    return stored


def _without_duplicates(
    connection: Connection, batch: Sequence[Puzzle]
) -> list[tuple[int, Puzzle]]:
    fresh: dict[tuple[str, int], Puzzle] = {}
    for puzzle in batch:
        game = puzzle.board.game
        fresh.setdefault((game, GAMES[game].fingerprint(puzzle.board)), puzzle)
    for game in {game for game, _ in fresh}:
        wanted = [fingerprint for owner, fingerprint in fresh if owner == game]
        for start in range(0, len(wanted), _PAGE):
            values = {"game": game, "fingerprints": wanted[start : start + _PAGE]}
            for fingerprint in connection.scalars(_KNOWN, values):
                del fresh[game, fingerprint]
    return [(fingerprint, puzzle) for (_, fingerprint), puzzle in fresh.items()]


def is_stock(puzzle: Puzzle) -> bool:
    """Whether a puzzle counts towards its shelf's stock while it is unserved."""
    return puzzle.level is not None and stage_of(puzzle.facts) == 1


def to_puzzle(row: Row[Any]) -> Puzzle:
    board = Board(row.game, tuple(row.rows.split("/")))
    solution = tuple((square[0], square[1]) for square in row.solution)
    return Puzzle(board, row.level, solution, row.difficulty, row.facts, row.generator, row.seed)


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
    }
