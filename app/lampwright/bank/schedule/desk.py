"""What an editor does to the days of a series.

A day can be edited until it locks, a few minutes before it opens. Each edit may name the
`version` of the day that the editor was looking at, and is refused as Stale if the day has changed
since. Each also pushes the day's former state onto its history, which undo pops.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, select

from lampwright.bank.database import Database
from lampwright.bank.errors import Conflict, Gap, Stale
from lampwright.bank.schedule import drawing, failures, slots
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
from lampwright.bank.tables import dailies, puzzles
from lampwright_solver.games import GAMES
from lampwright_solver.values import Puzzle, PuzzleError

MOST_DAYS = 366
"""In one listing."""
MOST_MADE = 62
"""The days that one listing fills. Any later ones are left out until it is asked for again."""
UNDO_DEPTH = 20
_CREDITS = ("title", "author")
_STATE = ("puzzle_id", "reused", "by_hand", "approved", *_CREDITS)

State = dict[str, Any]
"""A day's values of _STATE. That of an empty day has none of them."""


class Desk:
    def __init__(
        self, database: Database, series: SeriesList, dailies: Dailies, make: Make
    ) -> None:
        self._database = database
        self._series = series
        self._dailies = dailies
        self._make = make

    def days(self, series: Series, first: date, last: date) -> list[Daily]:
        """Oldest first. Empty days from today on are filled; past ones and gaps are left out."""
        if not 0 <= (last - first).days < MOST_DAYS:
            raise PuzzleError(f"ask for 1 to {MOST_DAYS} days, with the earlier date first")
        found = {daily.date: daily for daily in self._dailies.chosen(series, first, last)}
        coming = self._dailies.dates(series, max(first, series.today()), last, MOST_DAYS)
        for day in sorted(set(coming) - found.keys())[:MOST_MADE]:
            with suppress(Gap):
                found[day] = self._dailies.get(series, day)
        return [found[day] for day in sorted(found)]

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
    ) -> Daily:
        """Change what is not None; "" removes a title or an author. The puzzle must be proved.

        A day that is given a puzzle, a title or an author counts as set by hand. Another puzzle
        brings its own credits, and needs approving afresh.
        """
        given = {"title": title, "author": author}
        credits = {k: one_line(text, k) or None for k, text in given.items() if text is not None}
        if puzzle and puzzle.board.game != series.game:
            raise PuzzleError(f"{series.name} runs {series.game}, not {puzzle.board.game}")
        if not puzzle and not self._dailies.find(series, day):
            _require_unlocked(series, day)
            self._dailies.get(series, day)
        with self._database.writing() as connection:
            series, row = self._begin(connection, series, day, version)
            before = state = _state_of(row)
            history = _pushed(row)
            if puzzle and puzzle.board.id != before.get("puzzle_id"):
                # An open date that nobody has asked for yet can still be given a puzzle.
                if row or series.options_on(day) is None:
                    _require_unlocked(series, day, row)
                admitted = _admit(connection, puzzle)
                state = _new_state(admitted)
                if not admitted.series_only:
                    history = _pushed(row, from_stock={name: state[name] for name in _CREDITS})
            elif not row:
                raise Stale(f"{series.slot(day)} has just been cleared; look at it again first")
            if puzzle:
                own = {"title": puzzle.title, "author": puzzle.author}
                credits = {name: text for name, text in own.items() if text} | credits
            state = state | credits | ({} if approved is None else {"approved": approved})
            changed = any(state[name] != before.get(name) for name in ("puzzle_id", *given))
            if changed and state["reused"]:
                raise Conflict(
                    f"{series.slot(day)} reuses a board that is public already, which would show "
                    "its credits early; give the day another puzzle first"
                )
            if changed or (puzzle and row and not is_locked(row.opens_at)):
                state["by_hand"] = True
            if state != before:
                if row:
                    _require_unlocked(series, day, row)
                _write(connection, series, day, row, state, history)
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

    def redraw(self, series: Series, day: date, *, version: str | None = None) -> Daily | None:
        """Give the day a new puzzle by the plan. A day that the plan leaves out is removed."""
        _require_unlocked(series, day)
        if series.spec_on(day) is None and self._dailies.find(series, day):
            with self._database.writing() as connection:
                if row := self._begin_unlocked(connection, series, day, version)[1]:
                    slots.clear(connection, row)
            return None
        spec = planned_spec(series, day)
        for made, last_try in drawing.candidates(series, spec, self._make):
            with self._database.writing() as connection:
                series, row = self._begin_unlocked(connection, series, day, version)
                if series.spec_on(day) != spec:
                    raise Stale(f"the plan of {series.name} has changed; look at it again first")
                if not (drawn := drawing.take(connection, series, made, last_try)):
                    continue
                _write(connection, series, day, row, _new_state(drawn), _pushed(row))
                failures.forget(connection, series, day)
            return self._dailies.get(series, day)
        raise Conflict(f"no other puzzle is left for {series.slot(day)}")

    def swap(
        self,
        series: Series,
        one: date,
        other: date,
        *,
        versions: Sequence[str | None] = (None, None),
    ) -> list[Daily]:
        """Exchange two days' puzzles, with their credits and approval. Both are then by hand."""
        if one == other:
            raise PuzzleError("a swap needs two different dates")
        for day in one, other:
            _require_unlocked(series, day)
            self._dailies.get(series, day)
        with self._database.writing() as connection:
            series, first = self._begin_unlocked(connection, series, one, versions[0])
            series, second = self._begin_unlocked(connection, series, other, versions[1])
            if not (first and second):
                raise Stale("one of the days has just been cleared; look at it again first")
            for row in first, second:
                slots.clear(connection, row)
            for row, source in (first, second), (second, first):
                history = _pushed(row, swapped_with=str(source.date))
                state = _state_of(source) | {"by_hand": True}
                _write(connection, series, row.date, None, state, history)
        return [self._dailies.get(series, day) for day in (one, other)]

    def undo(self, series: Series, day: date, *, version: str | None = None) -> Daily | None:
        """Take back the day's last edit; that of a swap takes back both days.

        A puzzle that the edit took from stock goes back there. If the former puzzle has been used
        since, the day gets another by the plan. Gives None for a day that is left without one.
        """
        with self._database.writing() as connection:
            series, row = self._begin_unlocked(connection, series, day, version)
            if not (row and row.history):
                raise Conflict(f"{series.slot(day)} has no edit to undo")
            rows = [row]
            if swapped_with := row.history[-1].get("swapped_with"):
                rows.append(_swap_partner(connection, series, day, swapped_with))
            for each in rows:
                slots.clear(connection, each)
            for each in rows:
                *history, state = each.history
                if credits := state.get("from_stock"):
                    return_to_stock(connection, each, credits)
                if state.get("puzzle_id") and _is_free(connection, state):
                    _write(connection, series, each.date, None, state, history)
        if series.options_on(day) is None:
            return self._dailies.find(series, day)
        with suppress(Gap):
            return self._dailies.get(series, day)
        return None

    def _begin(
        self, connection: Connection, series: Series, day: date, version: str | None
    ) -> tuple[Series, Row[Any] | None]:
        series = self._series.current(connection, series)
        require_in_range(series, day)
        if version is not None:
            held = [daily.version for daily in read_dailies(connection, series, day, day)]
            if [version] != (held or [""]):
                raise Stale(f"somebody else has changed {series.slot(day)}; look at it again first")
        return series, slots.find(connection, series.name, day)

    def _begin_unlocked(
        self, connection: Connection, series: Series, day: date, version: str | None
    ) -> tuple[Series, Row[Any] | None]:
        series, row = self._begin(connection, series, day, version)
        _require_unlocked(series, day, row)
        return series, row


def _require_unlocked(series: Series, day: date, row: Row[Any] | None = None) -> None:
    opens_at = row.opens_at if row else series.opens_at(day)
    if has_opened(opens_at):
        raise Conflict(f"{series.slot(day)} has already opened, so it is fixed for good")
    if is_locked(opens_at):
        raise Conflict(f"{series.slot(day)} opens within {LOCK_MINUTES} minutes, so it is locked")


def _state_of(row: Row[Any] | None) -> State:
    return {name: getattr(row, name) for name in _STATE} if row else {}


def _new_state(puzzle_row: Any) -> State:
    reused = puzzle_row.served_at is not None
    values = puzzle_row.id, reused, False, False, puzzle_row.title, puzzle_row.author
    return dict(zip(_STATE, values, strict=True))


def _pushed(row: Row[Any] | None, **notes: object) -> list[State]:
    return [*(row.history if row else []), _state_of(row) | notes][-UNDO_DEPTH:]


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
    is_puzzle = puzzles.c.id == state["puzzle_id"]
    connection.execute(puzzles.update().where(is_puzzle).values({c: state[c] for c in _CREDITS}))
    puzzle = connection.execute(select(puzzles).where(is_puzzle)).one()
    flags = {name: state[name] for name in ("by_hand", "approved")}
    slots.fill(connection, series, day, puzzle, history=history, **flags)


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
