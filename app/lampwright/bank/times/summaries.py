"""Stored solves, and the summaries of their times. A summary's scope says whose times it holds.

Summaries change in the same transaction as the solves, so a figure costs the same in any bank.

Every figure and table takes the believable first solves: those that a hand could reach, and that
are no replay. The bank cannot tell that an anonymous solve is a replay until a player claims it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import Any, NamedTuple

from sqlalchemy import JSON, ColumnElement, Connection, Select, bindparam, func, select, text

from lampwright.bank.database import pages, stream
from lampwright.bank.stock.shelves import SHELF_SCOPE
from lampwright.bank.tables import puzzles, solves, timings
from lampwright.bank.times.timings import Timings

MS_TO_BEGIN = 500
MS_PER_MOVE = 150
"""No hand solves a puzzle faster than MS_TO_BEGIN, and this for each move."""
PLAYERS = "players:"
"""Before a puzzle's or a shelf's scope: only the times that belong to a player and had no hints."""

_FIELDS = ("solves", "best_ms", "times", "counts")
TIMINGS = timings.c[*_FIELDS]
"""The columns that make a `Timings`."""
_READ = select(timings.c.scope, *TIMINGS).where(
    timings.c.scope.in_(bindparam("scopes", expanding=True))
)
_SAVE = text(
    f"INSERT INTO timings (scope, shelf, {', '.join(_FIELDS)}) "
    f"VALUES (:scope, :shelf, :{', :'.join(_FIELDS)}) ON CONFLICT (scope) DO UPDATE SET "
    + ", ".join(f"{name} = excluded.{name}" for name in ("shelf", *_FIELDS))
).bindparams(bindparam("times", type_=JSON), bindparam("counts", type_=JSON))


class Solve(NamedTuple):
    """A right answer, as a row of `solves` has it. The bank sets the fields from `puzzle_id` on."""

    attempt: str
    time_ms: int
    hints: int
    moves: int
    stage: int
    score: int | None
    address_bucket: int | None = None
    puzzle_id: str = ""
    shelf: str = ""
    """The scope of its puzzle's."""
    solved_at: int = 0
    player_id: str | None = None
    disowned: bool = False
    replay: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.puzzle_id, self.attempt

    @property
    def is_believable_first(self) -> bool:
        return not self.replay and self.time_ms >= MS_TO_BEGIN + MS_PER_MOVE * self.moves


IS_BELIEVABLE_FIRST: ColumnElement[bool] = ~solves.c.replay & (
    solves.c.time_ms >= MS_TO_BEGIN + MS_PER_MOVE * solves.c.moves
)
"""The same rule, for a query."""
STORED_SOLVES = select(
    *(SHELF_SCOPE if name == "shelf" else solves.c[name] for name in Solve._fields)
).join_from(solves, puzzles)


class Summary(NamedTuple):
    scope: str
    shelf: str | None
    """The scope of the summary that this one is a part of. None for a shelf's own."""
    timings: Timings


class _Entry(NamedTuple):
    """What a solve adds to one summary."""

    scope: str
    shelf: str | None
    time_ms: int | None
    hinted: bool


def read_solves(connection: Connection, query: Select[Any], **values: object) -> list[Solve]:
    """`query` is STORED_SOLVES, narrowed."""
    return list(map(Solve._make, connection.execute(query, values)))


def stream_solves(connection: Connection, query: Select[Any]) -> Iterator[Solve]:
    return map(Solve._make, stream(connection, query))


def read_summaries(connection: Connection, scopes: Iterable[str]) -> dict[str, Timings]:
    """A scope without solves has an empty summary."""
    summaries = {scope: Timings() for scope in scopes}
    for page in pages(summaries):
        for scope, *values in connection.execute(_READ, {"scopes": page}):
            summaries[scope] = Timings(*values)
    return summaries


def update_summaries(
    connection: Connection, before: Iterable[Solve], after: Iterable[Solve]
) -> dict[str, Timings]:
    """Follow a change that has been written to some solves. Gives the summaries that changed."""
    old, new = (Counter(chain.from_iterable(map(_entries, each))) for each in (before, after))
    removed, added = list((old - new).elements()), list((new - old).elements())
    shelves = {entry.scope: entry.shelf for entry in removed + added}
    summaries = read_summaries(connection, shelves)
    lost_best = {e.scope for e in removed if e.time_ms and e.time_ms == summaries[e.scope].best_ms}
    for entry in removed:
        summaries[entry.scope].remove(entry.time_ms)
    for entry in added:
        summaries[entry.scope].add(entry.time_ms, hinted=entry.hinted)
    save_summaries(connection, (Summary(s, shelves[s], summaries[s]) for s in shelves))
    # A shelf's best is found among its puzzles' summaries, so those come first.
    for scope in sorted(lost_best, key=lambda scope: shelves[scope] is None):
        of_shelf = select(func.min(timings.c.best_ms)).where(timings.c.shelf == scope)
        summaries[scope].best_ms = connection.scalar(_best(scope) if shelves[scope] else of_shelf)
        save_summaries(connection, [Summary(scope, shelves[scope], summaries[scope])])
    return summaries


def summarise_solves(connection: Connection, on_shelves: ColumnElement[bool]) -> Iterator[Summary]:
    """What ought to be stored for some shelves and their puzzles, by reading all their solves."""
    query = STORED_SOLVES.where(on_shelves).order_by(solves.c.puzzle_id)
    by_shelf: defaultdict[str, Timings] = defaultdict(Timings)
    for _, of_puzzle in groupby(stream_solves(connection, query), lambda solve: solve.puzzle_id):
        parts: defaultdict[tuple[str, str], Timings] = defaultdict(Timings)
        for scope, shelf, time_ms, hinted in chain.from_iterable(map(_entries, of_puzzle)):
            (parts[scope, shelf] if shelf else by_shelf[scope]).add(time_ms, hinted=hinted)
        yield from (Summary(*scopes, part) for scopes, part in parts.items())
    yield from (Summary(scope, None, whole) for scope, whole in by_shelf.items())


def save_summaries(connection: Connection, summaries: Iterable[Summary]) -> None:
    rows = (
        {"scope": scope, "shelf": shelf} | {name: getattr(times, name) for name in _FIELDS}
        for scope, shelf, times in summaries
    )
    for page in pages(rows):
        connection.execute(_SAVE, page)


def _entries(solve: Solve) -> Iterator[_Entry]:
    time_ms = solve.time_ms if solve.is_believable_first else None
    is_players = time_ms and solve.player_id and not solve.hints
    for whose in ("", PLAYERS) if is_players else ("",):
        yield _Entry(whose + solve.puzzle_id, whose + solve.shelf, time_ms, solve.hints > 0)
        yield _Entry(whose + solve.shelf, None, time_ms, solve.hints > 0)


def _best(scope: str) -> Select[Any]:
    """The best time in a puzzle's scope."""
    query = select(func.min(solves.c.time_ms)).where(IS_BELIEVABLE_FIRST, solves.c.hints == 0)
    query = query.where(solves.c.puzzle_id == scope.removeprefix(PLAYERS))
    return query.where(solves.c.player_id.is_not(None)) if scope.startswith(PLAYERS) else query
