"""What an editor does to the days of a series.

A day can be edited until it locks, a few minutes before it opens. After that only its credits can
be corrected, and its approval withdrawn. Each edit may name the `version` of the day that the
editor was looking at, and is refused as Stale if the day has changed since. Each also pushes the
day's former state onto its history, which undo pops, and is logged under `by`, the key's name.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, select

from lampwright.bank.database import Database
from lampwright.bank.errors import Conflict, Gap, NoDaily, Stale
from lampwright.bank.schedule import changes, drawing, failures, printed, slots
from lampwright.bank.schedule.dailies import (
    DEFAULT_LEVEL,
    Dailies,
    Daily,
    planned_spec,
    read_dailies,
    require_in_range,
)
from lampwright.bank.schedule.definitions import one_line
from lampwright.bank.schedule.plans import LOCK_MINUTES, Series, has_opened, is_locked, slot_name
from lampwright.bank.schedule.series import SeriesList
from lampwright.bank.stock.making import Make
from lampwright.bank.stock.storing import return_to_stock, row_of, store, to_puzzle
from lampwright.bank.tables import dailies, puzzles, removals
from lampwright_solver.games import GAMES
from lampwright_solver.values import Puzzle, PuzzleError

MOST_DAYS = 366
"""In one listing."""
MOST_MADE = 62
"""The days that one listing fills. Any others are left out until it is asked for again."""
UNDO_DEPTH = 20
_CREDITS = ("title", "author")
_STATE = ("puzzle_id", "reused", "by_hand", "approved", *_CREDITS)

State = dict[str, Any]
"""A day's values of _STATE. That of an empty day has none of them."""


class Undone(NamedTuple):
    daily: Daily | None
    as_before: bool
    """False if the day's former puzzle has been used since, or had not been made."""


class Desk:
    def __init__(
        self, database: Database, series: SeriesList, dailies: Dailies, make: Make
    ) -> None:
        self._database = database
        self._series = series
        self._dailies = dailies
        self._make = make

    def days(self, series: Series, first: date, last: date, *, fill: bool = True) -> list[Daily]:
        """Oldest first, without gaps. `fill` gives empty days a puzzle, the coming ones first."""
        if not 0 <= (last - first).days < MOST_DAYS:
            raise PuzzleError(f"ask for 1 to {MOST_DAYS} days, with the earlier date first")
        found = {daily.date: daily for daily in self._dailies.chosen(series, first, last)}
        empty = set(self._dailies.dates(series, first, last, MOST_DAYS) if fill else ()) - set(
            found
        )
        today = series.today()
        for day in sorted(empty, key=lambda day: (day < today, day))[:MOST_MADE]:
            with suppress(Gap):
                found[day] = self._dailies.get(series, day)
        return [found[day] for day in sorted(found)]

    def to_print(self, series: Series, first: date, last: date) -> list[Daily]:
        if not 0 <= (last - first).days < MOST_MADE:
            raise PuzzleError(f"print 1 to {MOST_MADE} days, with the earlier date first")
        if not (found := self.days(series, first, last)):
            raise NoDaily(f"{series.name} has no puzzle from {first} to {last}")
        return found

    def removed(self, series: Series, first: date, last: date) -> list[date]:
        """The days whose puzzle was removed, and which undo can still give it back."""
        query = select(removals.c.date).where(
            removals.c.series == series.name,
            removals.c.date.between(first, last),
            removals.c.date > series.last_locked(),
        )
        with self._database.reading() as connection:
            return sorted(connection.scalars(query))

    def edit(
        self,
        series: Series,
        day: date,
        *,
        puzzle: Puzzle | None = None,
        title: str | None = None,
        author: str | None = None,
        approved: bool | None = None,
        version: str | None = None,
        by: str | None = None,
    ) -> Daily:
        """Change what is not None; "" removes a title or an author. The puzzle must be proved.

        A day that is given a puzzle, a title or an author counts as set by hand. Another puzzle
        brings its own credits, and needs approving afresh.
        """
        given = {"title": title, "author": author}
        credits = {k: one_line(text, k) or None for k, text in given.items() if text is not None}
        if puzzle and puzzle.board.game != series.game:
            raise PuzzleError(f"{series.name} runs {series.game}, not {puzzle.board.game}")
        asked: State = credits | ({} if approved is None else {"approved": approved})
        if puzzle:
            own = {name: text for name in _CREDITS if (text := getattr(puzzle, name))}
            asked = own | asked | {"puzzle_id": puzzle.board.id}
        else:
            self._dailies.get(series, day)
        with self._editing(series, day) as (connection, series):
            row = slots.find(connection, series.name, day)
            before = state = _state_of(row)
            try:
                _require_version(connection, series, day, version, by)
            except Stale as stale:
                # A request that is sent again, because its reply was lost, succeeds.
                if not (stale.yours and asked.items() <= before.items()):
                    raise
            history = _pushed(connection, series, day, row)
            if puzzle and puzzle.board.id != before.get("puzzle_id"):
                # An open date that nobody has asked for yet can still be given a puzzle.
                if row or series.options_on(day) is None:
                    _require_unlocked(series, day, row)
                admitted = _admit(connection, puzzle)
                state = _new_state(admitted)
                if not admitted.series_only:
                    history[-1]["from_stock"] = {name: state[name] for name in _CREDITS}
            elif not row:
                raise Stale(f"{series.slot(day)} has just been cleared; look at it again first")
            state = state | asked
            changed = any(state[name] != before.get(name) for name in ("puzzle_id", *_CREDITS))
            if changed and state["reused"] and not (row and has_opened(row.opens_at)):
                raise Conflict(
                    f"{series.slot(day)} reuses a board that is public already, which would show "
                    "its credits early; give the day another puzzle first"
                )
            if row and is_locked(row.opens_at):
                if state["approved"] and not row.approved:
                    _require_unlocked(series, day, row)
                _set_credits(connection, state)
                slots.update(connection, row, approved=state["approved"])
            else:
                state["by_hand"] |= changed or puzzle is not None
                if state != before:
                    _write(connection, series, day, row, state, history)
            for what in _differences(before, state):
                changes.add(connection, series, day, by, what)
        return self._dailies.get(series, day)

    def schedule(self, puzzle_id: str, game: str | None, level: str | None, day: date) -> Daily:
        """Make a puzzle of the bank a level's daily.

        The game and level default to the puzzle's own, and the level then to medium.
        """
        with self._database.reading() as connection:
            row = row_of(connection, puzzle_id)
        if row is None:
            raise PuzzleError(f"the bank has no puzzle with the id {puzzle_id!r}")
        puzzle = to_puzzle(row)
        for asked, actual in ((game, row.game), (level, puzzle.level)):
            if asked and actual and asked != actual:
                raise PuzzleError(f"puzzle {puzzle_id} is {actual}, not {asked}")
        series = self._series.of_level(row.game, level or puzzle.level or DEFAULT_LEVEL)
        return self.edit(series, day, puzzle=puzzle)

    def redraw(
        self, series: Series, day: date, *, version: str | None = None, by: str | None = None
    ) -> Daily | None:
        """Give the day a new puzzle by the plan. A day that the plan leaves out is removed."""
        _require_unlocked(series, day)
        if series.spec_on(day) is None:
            with self._editing(series, day) as (connection, series):
                row = _unlocked_row(connection, series, day, version, by)
                if row and row.extra:
                    _write(connection, series, day, row, {}, _pushed(connection, series, day, row))
                    changes.add(connection, series, day, by, "removed its puzzle")
                    return None
        spec = planned_spec(series, day)
        for made, last_try in drawing.candidates(series, spec, self._make):
            with self._editing(series, day) as (connection, series):
                row = _unlocked_row(connection, series, day, version, by)
                if series.spec_on(day) != spec:
                    raise Stale(f"the plan of {series.name} has changed; look at it again first")
                if not (drawn := drawing.take(connection, series, made, last_try)):
                    continue
                history = _pushed(connection, series, day, row)
                _write(connection, series, day, row, _new_state(drawn), history)
                failures.forget(connection, series, day)
                changes.add(connection, series, day, by, "redrew it")
            return self._dailies.get(series, day)
        raise Conflict(f"no other puzzle is left for {series.slot(day)}")

    def swap(
        self,
        series: Series,
        one: date,
        other: date,
        *,
        versions: Sequence[str | None] = (None, None),
        by: str | None = None,
    ) -> list[Daily]:
        """Exchange two days' puzzles, with their credits and approval. Both are then by hand."""
        if one == other:
            raise PuzzleError("a swap needs two different dates")
        for day in one, other:
            _require_unlocked(series, day)
            self._dailies.get(series, day)
        with self._editing(series, min(one, other)) as (connection, series):
            first = _unlocked_row(connection, series, one, versions[0], by)
            second = _unlocked_row(connection, series, other, versions[1], by)
            if not (first and second):
                raise Stale("one of the days has just been cleared; look at it again first")
            for row in first, second:
                slots.clear(connection, row)
            for row, source in (first, second), (second, first):
                history = _pushed(connection, series, row.date, row)
                history[-1]["swapped_with"] = str(source.date)
                state = _state_of(source) | {"by_hand": True}
                _write(connection, series, row.date, None, state, history)
                changes.add(connection, series, row.date, by, f"swapped it with {source.date}")
        return [self._dailies.get(series, day) for day in (one, other)]

    def undo(
        self, series: Series, day: date, *, version: str | None = None, by: str | None = None
    ) -> Undone:
        """Take back the day's last edit; that of a swap takes back both days.

        A puzzle that the edit took from stock goes back there. If the former puzzle has been used
        since, the day gets another by the plan.
        """
        with self._editing(series, day) as (connection, series):
            row = _unlocked_row(connection, series, day, version, by)
            if not (history := _history(connection, series, day, row)):
                raise Conflict(f"{series.slot(day)} has no edit to undo")
            rows, histories = [row] if row else [], {day: history}
            if swapped_with := history[-1].get("swapped_with"):
                rows.append(_swap_partner(connection, series, day, swapped_with))
                histories[rows[-1].date] = rows[-1].history
            for each in rows:
                slots.clear(connection, each)
                if credits := each.history[-1].get("from_stock"):
                    return_to_stock(connection, each, credits)
            for each_day, (*earlier, state) in histories.items():
                is_lost = "puzzle_id" in state and not _is_free(connection, state)
                _write(connection, series, each_day, None, {} if is_lost else state, earlier)
                lost = ", but the former puzzle had been used meanwhile" if is_lost else ""
                changes.add(connection, series, each_day, by, f"undid an edit{lost}")
        daily = self._dailies.find(series, day)
        if not daily and series.options_on(day) is not None:
            with suppress(Gap):
                daily = self._dailies.get(series, day)
        return Undone(daily, (daily and daily.puzzle.board.id) == history[-1].get("puzzle_id"))

    @contextmanager
    def _editing(self, series: Series, day: date) -> Iterator[tuple[Connection, Series]]:
        """A transaction that must keep the approved days true, and the series as it stands."""
        with self._database.writing() as connection:
            series = self._series.current(connection, series)
            require_in_range(series, day)
            approved = printed.approved_days(connection, series, min(day, series.last_locked()))
            yield connection, series
            printed.require_kept(connection, series, approved)


def _require_version(
    connection: Connection, series: Series, day: date, version: str | None, by: str | None
) -> None:
    if version is not None:
        held = [daily.version for daily in read_dailies(connection, series, day, day)]
        if [version] != (held or [""]):
            raise changes.stale(connection, series, day, by)


def _unlocked_row(
    connection: Connection, series: Series, day: date, version: str | None, by: str | None
) -> Row[Any] | None:
    _require_version(connection, series, day, version, by)
    row = slots.find(connection, series.name, day)
    _require_unlocked(series, day, row)
    return row


def _require_unlocked(series: Series, day: date, row: Row[Any] | None = None) -> None:
    opens_at = row.opens_at if row else series.opens_at(day)
    if has_opened(opens_at):
        raise Conflict(f"{series.slot(day)} has already opened, so its puzzle is fixed for good")
    if is_locked(opens_at):
        raise Conflict(f"{series.slot(day)} opens within {LOCK_MINUTES} minutes, so it is locked")


def _state_of(row: Row[Any] | None) -> State:
    return {name: getattr(row, name) for name in _STATE} if row else {}


def _new_state(puzzle_row: Any) -> State:
    reused = puzzle_row.served_at is not None
    values = puzzle_row.id, reused, False, False, puzzle_row.title, puzzle_row.author
    return dict(zip(_STATE, values, strict=True))


def _history(
    connection: Connection, series: Series, day: date, row: Row[Any] | None
) -> list[State]:
    query = select(removals.c.history).where(*_is_removal(series, day))
    history: list[State] = row.history if row else connection.scalar(query) or []
    return history


def _pushed(connection: Connection, series: Series, day: date, row: Row[Any] | None) -> list[State]:
    return [*_history(connection, series, day, row), _state_of(row)][-UNDO_DEPTH:]


def _is_removal(series: Series, day: date) -> tuple[ColumnElement[bool], ...]:
    return removals.c.series == series.name, removals.c.date == day


def _differences(before: State, after: State) -> Iterator[str]:
    """For the log."""
    if after["puzzle_id"] != before.get("puzzle_id"):
        yield f"gave it the puzzle {after['puzzle_id']}"
        before = {}
    elif after == before | {"by_hand": True} != before:
        yield "set its puzzle by hand"
    for name in _CREDITS:
        if after[name] != before.get(name):
            yield f"set its {name} to “{after[name]}”" if after[name] else f"removed its {name}"
    if after["approved"] != before.get("approved", False):
        yield "approved it" if after["approved"] else "withdrew its approval"


def _set_credits(connection: Connection, state: State) -> None:
    its_row = puzzles.update().where(puzzles.c.id == state["puzzle_id"])
    connection.execute(its_row.values({name: state[name] for name in _CREDITS}))


def _write(
    connection: Connection,
    series: Series,
    day: date,
    former: Row[Any] | None,
    state: State,
    history: list[State],
) -> None:
    if former:
        slots.clear(connection, former)
    connection.execute(removals.delete().where(*_is_removal(series, day)))
    if "puzzle_id" in state:
        _set_credits(connection, state)
        puzzle = connection.execute(select(puzzles).where(puzzles.c.id == state["puzzle_id"])).one()
        flags = {name: state[name] for name in ("by_hand", "approved")}
        slots.fill(connection, series, day, puzzle, history=history, **flags)
    elif history and series.options_on(day) is None:
        connection.execute(removals.insert().values(series=series.name, date=day, history=history))


def _admit(connection: Connection, puzzle: Puzzle) -> Row[Any]:
    """The puzzle's row, stored now if need be. Refuses one that anybody may have seen."""
    store(connection, [puzzle], series_only=True)
    board = puzzle.board
    twin = (
        puzzles.c.game == board.game,
        puzzles.c.fingerprint == GAMES[board.game].fingerprint(board),
    )
    row = connection.execute(select(puzzles).where(*twin)).one()
    if row.id != board.id:
        raise Conflict(f"the bank already holds this puzzle turned or mirrored, as {row.id}")
    if row.served_at is not None:
        slot = connection.execute(select(dailies).where(dailies.c.puzzle_id == row.id)).first()
        fate = "been served"
        if slot:
            fate = f"been scheduled for {slot_name(slot.series, slot.date)}"
        advice = "; undo or redraw that day first" if slot and not is_locked(slot.opens_at) else ""
        raise Conflict(
            f"puzzle {row.id} has already {fate}, and a daily must be new to everyone{advice}"
        )
    return row


def _is_free(connection: Connection, state: State) -> bool:
    row = row_of(connection, state["puzzle_id"])
    return row is not None and (state["reused"] or row.served_at is None)


def _swap_partner(connection: Connection, series: Series, day: date, other: str) -> Row[Any]:
    row = slots.find(connection, series.name, date.fromisoformat(other))
    if not (row and row.history and row.history[-1].get("swapped_with") == str(day)):
        raise Conflict(f"{day} was swapped with {other}, which has changed since; undo that first")
    _require_unlocked(series, row.date, row)
    return row
