"""Choosing the puzzle to hand out: from stock, else newly made, else the longest unseen."""

from collections.abc import Iterator
from secrets import randbits
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from lampwright import days
from lampwright.bank import shelves
from lampwright.bank.database import Unavailable
from lampwright.bank.puzzles import IS_PUBLIC, is_stock, lock_additions, store, to_puzzle
from lampwright.bank.tables import puzzles
from lampwright_solver.games import Spec, at_stage, make_puzzle, stage_of
from lampwright_solver.sampling import DERIVED_BITS
from lampwright_solver.values import Puzzle, PuzzleError

_BATCHES = (1, 8, 64)
"""How many puzzles to make, round by round, while all turn out to be duplicates."""
_CANDIDATES = 20
"""How many puzzles of other stages to try, for one that can be won at the stage wanted."""

_ON_SHELF = (
    select(puzzles)
    .where(puzzles.c.game == bindparam("game"), puzzles.c.level == bindparam("level"))
    .with_for_update(key_share=True, skip_locked=True)
)
_UNSERVED = _ON_SHELF.where(puzzles.c.served_at.is_(None)).order_by(
    puzzles.c.stage, puzzles.c.number
)
_AT_STAGE = _UNSERVED.where(puzzles.c.stage == bindparam("stage")).limit(1)
_ANY_STAGE = _UNSERVED.limit(_CANDIDATES)
_LONGEST_UNSEEN = (
    _ON_SHELF.where(puzzles.c.served_at.is_not(None), IS_PUBLIC)
    .order_by(puzzles.c.served_at, puzzles.c.number)
    .limit(_CANDIDATES)
)
_MARK = puzzles.update().where(puzzles.c.id == bindparam("puzzle_id"))


class Serving(NamedTuple):
    puzzle: Puzzle
    reused: bool


def random_puzzle(spec: Spec) -> Puzzle:
    """A puzzle that nobody can foresee, so that no daily can be worked out ahead."""
    return make_puzzle(spec, randbits(DERIVED_BITS))


def hand_out(connection: Connection, spec: Spec, ceiling: int | None) -> Serving:
    """Choose a puzzle for a spec and mark it as served."""
    for puzzle, reused in _candidates(connection, spec, ceiling):
        try:
            restated = at_stage(puzzle, stage_of(spec.options()))
        except PuzzleError:
            continue
        mark_served(connection, puzzle, reused=reused)
        return Serving(restated, reused)
    cause = f"Every {spec.level} {spec.game} puzzle is scheduled or being handed out."
    raise Unavailable(cause, cause)


def _candidates(connection: Connection, spec: Spec, ceiling: int | None) -> Iterator[Serving]:
    """Best first. Each later source is looked at only if the earlier ones gave nothing."""
    shelf = {"game": spec.game, "level": spec.level}
    for row in connection.execute(_AT_STAGE, {**shelf, "stage": stage_of(spec.options())}).all():
        yield Serving(to_puzzle(row), reused=False)
    lock_additions(connection)
    if ceiling is None or sum(s.puzzles for s in shelves.read_shelves(connection)) < ceiling:
        yield from _newly_made(connection, spec, ceiling)
    for row in connection.execute(_ANY_STAGE, shelf).all():
        yield Serving(to_puzzle(row), reused=False)
    last_open = days.last_open(days.now())
    for row in connection.execute(_LONGEST_UNSEEN, {**shelf, "last_open": last_open}).all():
        yield Serving(to_puzzle(row), reused=True)
    # A shelf that was still bare when the bank filled up gets the one puzzle it needs.
    yield from _newly_made(connection, spec, None)


def _newly_made(connection: Connection, spec: Spec, ceiling: int | None) -> Iterator[Serving]:
    for count in _BATCHES:
        batch = [random_puzzle(spec) for _ in range(count)]
        for puzzle in store(
            connection, batch, ceiling=ceiling, most=1, tally="generated_on_demand"
        ):
            yield Serving(puzzle, reused=False)
            return


def mark_served(connection: Connection, puzzle: Puzzle, *, reused: bool = False) -> None:
    connection.execute(_MARK, {"puzzle_id": puzzle.board.id, "served_at": days.now_ms()})
    changes = {"reused": 1} if reused else {"served": 1, "stock": -is_stock(puzzle)}
    shelves.count(connection, puzzle.board.game, puzzle.level, **changes)


def put_back(connection: Connection, puzzle: Puzzle) -> None:
    """Undo `mark_served` for a puzzle that nobody came to see."""
    connection.execute(_MARK, {"puzzle_id": puzzle.board.id, "served_at": None})
    changes = {"served": -1, "stock": int(is_stock(puzzle))}
    shelves.count(connection, puzzle.board.game, puzzle.level, **changes)
