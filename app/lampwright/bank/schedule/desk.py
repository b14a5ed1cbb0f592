"""What an editor does to the days of a series.

A day can be edited until it locks, a few minutes before it opens. After that only its credits can
be corrected, and its approval withdrawn. Each edit may name the `version` of the day that the
editor was looking at, and is refused as Stale if the day has changed since. Each also pushes the
day's former state onto its history, which undo pops, and is logged under `by`, the key's name.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, select

from lampwright.bank.database import Database
from lampwright.bank.errors import Conflict, Gap, Stale
from lampwright.bank.schedule import plans, slots
from lampwright.bank.schedule.changes import Log, keeping_approved
from lampwright.bank.schedule.dailies import Dailies, Daily
from lampwright.bank.schedule.plans import LOCK_MINUTES, Series, has_opened, is_locked, one_line
from lampwright.bank.schedule.series import SeriesList
from lampwright.bank.stock.puzzles import Make
from lampwright.bank.stock.storing import return_to_stock, row_of, store
from lampwright.bank.tables import dailies, puzzles, removals
from lampwright_solver.games import GAMES
from lampwright_solver.options import DEFAULT_LEVEL
from lampwright_solver.values import Puzzle, PuzzleError

UNDO_DEPTH = 20
_CREDITS = ("title", "author")
_STATE = ("puzzle_id", "reused", "by_hand", "approved", *_CREDITS)

State = dict[str, Any]
"""A day's values of _STATE. That of an empty day has none of them."""


class _Slot:
    """One day as an edit found it, within the edit's transaction."""

    def __init__(self, log: Log, day: date) -> None:
        self.log, self.day = log, day
        self.connection, self.series = log.connection, log.series
        self.name = self.series.slot(day)
        self.row = row = slots.find(self.connection, self.series, day)
        self.opens_at = row.opens_at if row else self.series.opens_at(day)
        self.state: State = {name: getattr(row, name) for name in _STATE} if row else {}
        self._key = {"series": self.series.name, "date": day}
        removal = select(removals.c.history).filter_by(**self._key)
        self.history: list[State] = row.history if row else self.connection.scalar(removal) or []

    def is_stale(self, version: str | None) -> bool:
        return version not in (None, slots.version(self.row) if self.row else "")

    def require_editable(self, version: str | None = None) -> None:
        if self.is_stale(version):
            raise self.log.stale(self.day)
        if has_opened(self.opens_at):
            raise Conflict(f"{self.name} has already opened, so its puzzle is fixed for good")
        if is_locked(self.opens_at):
            raise Conflict(f"{self.name} opens within {LOCK_MINUTES} minutes, so it is locked")

    def pushed(self, **note: object) -> list[State]:
        """The history after an edit. Undo reads the `note`."""
        return [*self.history, self.state | note][-UNDO_DEPTH:]

    def clear(self) -> None:
        if self.row:
            slots.clear(self.connection, self.row)
        self.connection.execute(removals.delete().filter_by(**self._key))

    def write(self, state: State, history: list[State]) -> None:
        """Call `clear` first. An emptied day off keeps its history in `removals`."""
        if "puzzle_id" in state:
            _set_credits(self.connection, state)
            its_row = select(puzzles).filter_by(id=state["puzzle_id"])
            puzzle = self.connection.execute(its_row).one()
            flags = {name: state[name] for name in ("by_hand", "approved")}
            slots.fill(self.connection, self.series, self.day, puzzle, history=history, **flags)
        elif history and not self.series.is_planned(self.day):
            self.connection.execute(removals.insert().values(history=history, **self._key))

    def replace(self, state: State, **note: object) -> None:
        self.clear()
        self.write(state, self.pushed(**note))


@dataclass
class Desk:
    database: Database
    series_list: SeriesList
    dailies: Dailies
    make: Make

    def removed(self, series: Series, first: date, last: date) -> list[date]:
        """The days whose puzzle was removed, and which undo can still give it back."""
        day = removals.c.date
        query = select(day).filter_by(series=series.name).where(day.between(first, last))
        with self.database.reading() as connection:
            return sorted(connection.scalars(query.where(day > series.last_locked())))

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
        asked: State = {} if approved is None else {"approved": approved}
        for name, text in ("title", title), ("author", author):
            if text is not None:
                asked[name] = one_line(text, name) or None
        if not puzzle:
            self.dailies.get(series, day)
        elif puzzle.board.game == series.game:
            own = {name: text for name in _CREDITS if (text := getattr(puzzle, name))}
            asked = own | asked | {"puzzle_id": puzzle.board.id}
        else:
            raise PuzzleError(f"{series.name} runs {series.game}, not {puzzle.board.game}")
        with self._editing(series, day, by) as slot:
            if slot.is_stale(version):
                stale = slot.log.stale(day)
                # A request that is sent again, because its reply was lost, succeeds.
                if not (stale.yours and asked.items() <= slot.state.items()):
                    raise stale
            _edit(slot, puzzle, asked)
        return self.dailies.get(series, day)

    def schedule(self, puzzle_id: str, game: str | None, level: str | None, day: date) -> Daily:
        """Make a puzzle of the bank a daily of `level`, or else of its own, or else of medium."""
        if not (puzzle := self.dailies.puzzles.find(puzzle_id)):
            raise PuzzleError(f"the bank has no puzzle with the id {puzzle_id!r}")
        for asked, actual in (game, puzzle.board.game), (level, puzzle.level):
            if asked and actual and asked != actual:
                raise PuzzleError(f"puzzle {puzzle_id} is {actual}, not {asked}")
        level = level or puzzle.level or DEFAULT_LEVEL
        series = self.series_list.of_level(puzzle.board.game, level)
        return self.edit(series, day, puzzle=puzzle)

    def redraw(
        self, series: Series, day: date, *, version: str | None = None, by: str | None = None
    ) -> Daily | None:
        """Give the day a new puzzle by the plan. A day that the plan leaves out is removed."""
        with self._editing(series, day, by) as slot:
            slot.require_editable(version)
            if slot.row and slot.row.extra:
                slot.replace({})
                slot.log.add("removed its puzzle", day)
                return None
        spec = slot.series.required_spec(day)
        for made, last_try in slots.candidates(series, spec, self.make):
            with self._editing(series, day, by) as slot:
                slot.require_editable(version)
                if slot.series.spec_on(day) != spec:
                    raise Stale(f"the plan of {series.name} has changed; look at it again first")
                if not (drawn := slots.take(slot.connection, slot.series, day, made, last_try)):
                    continue
                slot.replace(_new_state(drawn))
                slot.log.add("redrew it", day)
            return self.dailies.get(series, day)
        raise Conflict(f"no other puzzle is left for {slot.name}")

    def swap(
        self,
        series: Series,
        one: date,
        other: date,
        *,
        versions: Sequence[str | None] = (None, None),
        by: str | None = None,
    ) -> list[Daily]:
        """Exchange two days' puzzles and credits. Both are then by hand, and not approved."""
        if one == other:
            raise PuzzleError("a swap needs two different dates")
        for day in one, other:
            self.dailies.get(series, day)
        with self._editing(series, one, by) as first:
            second = _Slot(first.log, other)
            for slot, version in zip((first, second), versions, strict=True):
                slot.require_editable(version)
                if not slot.row:
                    raise Stale(f"{slot.name} has just been cleared; look at it again first")
                slot.clear()
            for slot, source in (first, second), (second, first):
                state = source.state | {"by_hand": True, "approved": False}
                slot.write(state, slot.pushed(swapped_with=str(source.day)))
                slot.log.add(f"swapped it with {source.day}", slot.day)
        return [self.dailies.get(series, day) for day in (one, other)]

    def undo(
        self, series: Series, day: date, *, version: str | None = None, by: str | None = None
    ) -> tuple[Daily | None, bool]:
        """Take back the day's last edit, or both days of a swap. Says whether it is as before.

        A puzzle that the edit took from stock goes back there. If the former puzzle has been used
        since, the day gets another by the plan.
        """
        with self._editing(series, day, by) as slot:
            slot.require_editable(version)
            edited = _of_last_edit(slot)
            for each in edited:
                each.clear()
                if each.row and (credits := each.history[-1].get("from_stock")):
                    return_to_stock(each.connection, each.row, credits)
            for each in edited:
                *earlier, state = each.history
                is_lost = "puzzle_id" in state and not _is_free(each.connection, state)
                each.write({} if is_lost else state, earlier)
                lost = ", but the former puzzle had been used meanwhile" if is_lost else ""
                each.log.add(f"undid an edit{lost}", each.day)
        if slot.series.is_planned(day):
            with suppress(Gap):
                self.dailies.get(series, day)
        daily = self.dailies.find(series, day)
        puzzle_id = daily.puzzle.board.id if daily else None
        return daily, puzzle_id == slot.history[-1].get("puzzle_id")

    @contextmanager
    def _editing(self, series: Series, day: date, by: str | None) -> Iterator[_Slot]:
        with self.database.writing() as connection:
            series = self.series_list.current(connection, series)
            series.require_in_range(day)
            with keeping_approved(connection, series, series, min(day, series.last_locked())):
                yield _Slot(Log(connection, series, by), day)


def _edit(slot: _Slot, puzzle: Puzzle | None, asked: State) -> None:
    before = state = slot.state
    note = {}
    if puzzle and puzzle.board.id != before.get("puzzle_id"):
        # An open date that nobody has asked for yet can still be given a puzzle.
        if slot.row or not slot.series.is_planned(slot.day):
            slot.require_editable()
        admitted = _admit(slot.connection, puzzle)
        state = _new_state(admitted)
        if not admitted.series_only:
            note["from_stock"] = {name: state[name] for name in _CREDITS}
    elif not slot.row:
        raise Stale(f"{slot.name} has just been cleared; look at it again first")
    state = state | asked
    changed = any(state[name] != before.get(name) for name in ("puzzle_id", *_CREDITS))
    if changed and state["reused"] and not has_opened(slot.opens_at):
        raise Conflict(
            f"{slot.name} reuses a board that is public already, which would show "
            "its credits early; give the day another puzzle first"
        )
    if slot.row and is_locked(slot.opens_at):
        if state["approved"] and not before["approved"]:
            slot.require_editable()  # It raises, and says whether the day has opened.
        _set_credits(slot.connection, state)
        slots.update(slot.connection, slot.row, approved=state["approved"])
    else:
        state["by_hand"] |= changed or puzzle is not None
        if state != before:
            slot.replace(state, **note)
    for what in _differences(before, state):
        slot.log.add(what, slot.day)


def _new_state(puzzle_row: Any) -> State:
    state = {"puzzle_id": puzzle_row.id, "reused": puzzle_row.served_at is not None}
    credits = {name: getattr(puzzle_row, name) for name in _CREDITS}
    return state | credits | {"by_hand": False, "approved": False}


def _differences(before: State, after: State) -> Iterator[str]:
    """For the log."""
    if after["puzzle_id"] != before.get("puzzle_id"):
        yield f"gave it the puzzle {after['puzzle_id']}"
        before = {}
    elif not before["by_hand"] and after == before | {"by_hand": True}:
        yield "set its puzzle by hand"
    for name in _CREDITS:
        if after[name] != before.get(name):
            yield f"set its {name} to “{after[name]}”" if after[name] else f"removed its {name}"
    if after["approved"] != before.get("approved", False):
        yield "approved it" if after["approved"] else "withdrew its approval"


def _set_credits(connection: Connection, state: State) -> None:
    credits = {name: state[name] for name in _CREDITS}
    connection.execute(puzzles.update().filter_by(id=state["puzzle_id"]), credits)


def _admit(connection: Connection, puzzle: Puzzle) -> Row[Any]:
    """The puzzle's row, stored now if need be. Refuses one that anybody may have seen."""
    store(connection, [puzzle], series_only=True)
    game, fingerprint = puzzle.board.game, GAMES[puzzle.board.game].fingerprint(puzzle.board)
    row = connection.execute(select(puzzles).filter_by(game=game, fingerprint=fingerprint)).one()
    if row.id != puzzle.board.id:
        raise Conflict(f"the bank already holds this puzzle turned or mirrored, as {row.id}")
    if row.served_at is None:
        return row
    run = connection.execute(select(dailies).filter_by(puzzle_id=row.id)).first()
    fate = f"scheduled for {plans.slot_name(run.series, run.date)}" if run else "served"
    advice = "; undo or redraw that day first" if run and not is_locked(run.opens_at) else ""
    raise Conflict(
        f"puzzle {row.id} has already been {fate}, and a daily must be new to everyone{advice}"
    )


def _is_free(connection: Connection, state: State) -> bool:
    row = row_of(connection, state["puzzle_id"])
    return row is not None and (state["reused"] or row.served_at is None)


def _of_last_edit(slot: _Slot) -> list[_Slot]:
    """The day, and the other one too if its last edit was a swap."""
    if not slot.history:
        raise Conflict(f"{slot.name} has no edit to undo")
    if not (swapped_with := slot.history[-1].get("swapped_with")):
        return [slot]
    other = _Slot(slot.log, date.fromisoformat(swapped_with))
    if not (other.row and other.history and other.history[-1].get("swapped_with") == str(slot.day)):
        raise Conflict(
            f"{slot.day} was swapped with {other.day}, which has changed since; undo that first"
        )
    other.require_editable()
    return [slot, other]
