"""Choosing puzzles to hand out: from stock, else newly made, else the longest unseen.

Nothing is made under the write lock. A request tries the stock first. If that gives
nothing, it makes a puzzle to stock and tries again, with more each time that all are duplicates.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.database.group_commit import GroupCommit
from lampwright.bank.errors import NoPlayer, Unavailable
from lampwright.bank.stock import shelves, storing
from lampwright.bank.stock.puzzles import ROUNDS, Make
from lampwright.bank.stock.sharing import UNSOLVED_BY_PLAYER, Bookmark
from lampwright.bank.stock.shelves import Shelf, shelf_name
from lampwright.bank.stock.storing import IS_HANDED_OUT, IS_PUBLIC, IS_UNSERVED, row_of, to_puzzle
from lampwright.bank.tables import players, puzzles
from lampwright_solver.games import Spec, at_stage, stage_of
from lampwright_solver.values import Puzzle, PuzzleError

_TALLY = "generated_on_demand"
_SPARE = 20
"""How many more puzzles of other stages to try, for those that cannot be won at this one."""

_ON_SHELF = (
    select(puzzles)
    .where(puzzles.c.game == bindparam("game"), puzzles.c.shelf == bindparam("shelf"))
    .where(~puzzles.c.series_only)
    .limit(bindparam("most"))
)
_ANY_STAGE = _ON_SHELF.where(IS_UNSERVED).order_by(puzzles.c.stage, puzzles.c.number)
_AT_STAGE = _ANY_STAGE.where(puzzles.c.stage == bindparam("stage"))
_LONGEST_UNSEEN = _ON_SHELF.order_by(puzzles.c.served_at, puzzles.c.number)
_HANDED_OUT = _LONGEST_UNSEEN.where(IS_HANDED_OUT)
# A level's shelf may hold nothing but what an older release served.
_ANY_SERVED = _LONGEST_UNSEEN.where(puzzles.c.served_at.is_not(None), IS_PUBLIC)
_PLAYER = select(players.c.id).where(players.c.id == bindparam("id"))


class Asker(NamedTuple):
    """Who wants a puzzle."""

    player_id: str | None = None
    attempt: str | None = None
    """A player's name for this request. A retry repeats it, and gets the same puzzle."""
    over_share: Exception | None = None
    """Set if they may not make the bank grow. It is raised unless a served puzzle will do."""
    refund: Callable[[], object] = lambda: None
    """Called if they get a puzzle that had been served before."""


class _Request(NamedTuple):
    spec: Spec
    asker: Asker
    made: Sequence[Puzzle] = ()
    last_try: bool = False


class _Served(NamedTuple):
    puzzle: Puzzle
    is_new: bool


_Answers = Sequence[_Served | Exception]


class Dispenser:
    """Answers `next`."""

    def __init__(self, database: Database, ceiling: int, make: Make) -> None:
        self._database = database
        self._ceiling = ceiling
        self._make = make
        self._requests: GroupCommit[_Request, _Served | None] = GroupCommit(database, self._serve)

    def next(self, spec: Spec, asker: Asker) -> Puzzle:
        served = self._requests.submit(_Request(spec, asker)) or self._make_and_serve(spec, asker)
        if not served.is_new:
            asker.refund()
        return served.puzzle

    def _make_and_serve(self, spec: Spec, asker: Asker) -> _Served:
        if asker.over_share:
            raise asker.over_share
        shelf = Shelf(spec.game, shelf_name(spec))
        refusal: PuzzleError = Unavailable(f"Every puzzle of {shelf} is a daily or is reserved.")
        for tries in ROUNDS:
            try:
                made = self._make(spec, tries) if spec.level else self._make_by_stars(spec, tries)
            except PuzzleError as error:
                refusal = error
                break
            if served := self._requests.submit(_Request(spec, asker, made)):
                return served
        if served := self._requests.submit(_Request(spec, asker, last_try=True)):
            return served
        raise refusal

    def _make_by_stars(self, spec: Spec, tries: int) -> list[Puzzle]:
        with self._database.reading() as connection:
            if reason := shelves.why_impossible(connection, spec):
                raise PuzzleError(reason)
            if not shelves.room_for(connection, spec, self._ceiling):
                raise Unavailable("The bank has no room to stock this size and stars.")
        try:
            # One that also meets a level stays on the shelf that it was made for.
            return [replace(puzzle, level=None) for puzzle in self._make(spec, tries)]
        except PuzzleError as error:
            with self._database.writing() as connection:
                shelves.note(connection, spec, failed_at=days.now_ms(), failure=str(error))
            raise

    def _serve(
        self, connection: Connection, requests: Sequence[_Request]
    ) -> list[_Served | Exception | None]:
        for spec in {r.spec for r in requests if not r.spec.level and not r.asker.over_share}:
            shelves.note(connection, spec, asked_at=days.now_ms())
        # Anonymous requests that are alike are served by one query.
        alike: defaultdict[object, list[int]] = defaultdict(list)
        for place, (spec, asker, made, last_try) in enumerate(requests):
            kind = spec, bool(asker.over_share), len(made), last_try
            alike[place if asker.player_id else kind].append(place)
        served: dict[int, _Served | Exception] = {}
        for places in alike.values():
            made = [puzzle for place in places for puzzle in requests[place].made]
            request, count = requests[places[0]]._replace(made=made), len(places)
            if made:
                room = shelves.room_for(connection, request.spec, self._ceiling)
                storing.store(connection, made, most=min(count, room), tally=_TALLY)
            if player_id := request.asker.player_id:
                found = self._for_player(connection, request, player_id)
            else:
                found = self._for_anyone(connection, request, count)
            served.update(zip(places, found, strict=False))
        return [served.get(place) for place in range(len(requests))]

    def _for_anyone(self, connection: Connection, request: _Request, count: int) -> _Answers:
        """Up to `count` puzzles. Fewer means that the others' requests must make some."""
        if request.asker.over_share:
            return (_take(connection, request, _HANDED_OUT, count) * count)[:count]
        found = _take(connection, request, _AT_STAGE, count)
        if len(found) < count:
            found += self._last_resort(connection, request, count - len(found))
        return found

    def _for_player(self, connection: Connection, request: _Request, player_id: str) -> _Answers:
        spec, asker, stage = request.spec, request.asker, stage_of(request.spec.options())
        if not connection.scalar(_PLAYER, {"id": player_id}):
            return [NoPlayer()]
        bookmark = Bookmark(player_id, spec.game, shelf_name(spec), stage).read(connection)
        given = dict(bookmark.attempts)
        if asker.attempt in given and (row := row_of(connection, given[asker.attempt])):
            return [_Served(at_stage(to_puzzle(row), stage), is_new=False)]
        if row := bookmark.take(connection, from_stock=not asker.over_share):
            found = [_Served(to_puzzle(row), is_new=row.served_at is None)]
        elif asker.over_share or not (found := self._last_resort(connection, request, 1)):
            return []
        if asker.attempt:
            bookmark.attempts.append((asker.attempt, found[0].puzzle.board.id))
        bookmark.save(connection)
        return found

    def _last_resort(self, connection: Connection, request: _Request, count: int) -> list[_Served]:
        """Only if there can be no new puzzle: stock of another stage, and then old ones."""
        spec, asker, made, last_try = request
        if not last_try and shelves.room_for(connection, spec, self._ceiling):
            return []
        served = _ANY_SERVED if spec.level else _HANDED_OUT
        never_solved = [served.where(UNSOLVED_BY_PLAYER)] if asker.player_id else []
        found: list[_Served] = []
        for query in _ANY_STAGE, *never_solved, served:
            found += _take(connection, request, query, count - len(found))
        # A level that was still bare when the bank filled up gets the one puzzle it needs.
        if spec.level and not found and storing.store(connection, made, most=1, tally=_TALLY):
            found = _take(connection, request, _AT_STAGE, 1)
        # Where more ask at once than the shelf holds, some share a puzzle.
        return (found * count)[:count]


def _take(
    connection: Connection, request: _Request, query: Select[Any], count: int
) -> list[_Served]:
    """Hand out the first `count` that the query finds and that suit the spec's stage."""
    if count <= 0:
        return []
    spec, stage = request.spec, stage_of(request.spec.options())
    values = {"game": spec.game, "shelf": shelf_name(spec), "stage": stage}
    values["most"] = count if query is _AT_STAGE else count + _SPARE
    values["player_id"] = request.asker.player_id
    taken = []
    for row in connection.execute(query, values).all():
        with suppress(PuzzleError):  # It cannot be won at this stage.
            taken.append((row, at_stage(to_puzzle(row), stage)))
    storing.hand_out(connection, [row for row, _ in taken[:count]])
    return [_Served(puzzle, is_new=row.served_at is None) for row, puzzle in taken[:count]]
