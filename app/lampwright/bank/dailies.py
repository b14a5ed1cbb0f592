"""One puzzle for each game, level and date, chosen when it is first asked for."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from sqlalchemy import Connection, bindparam, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.puzzles import lock_additions, to_puzzle
from lampwright.bank.serving import Serving, hand_out, mark_served, put_back
from lampwright.bank.tables import bank, dailies, puzzles
from lampwright_solver.games import make_spec
from lampwright_solver.values import Puzzle, PuzzleError

DEFAULT_LEVEL = "medium"
_IS_SLOT = [dailies.c[name] == bindparam(name) for name in ("game", "level", "date")]
_FIND = select(puzzles, dailies.c.reused).join(dailies).where(*_IS_SLOT)


class NoDaily(PuzzleError):
    """A date that has no daily, or not yet."""


@dataclass(frozen=True, slots=True)
class Daily:
    date: date
    number: int
    puzzle: Puzzle


class Dailies:
    def __init__(self, database: Database, first_day: date | None) -> None:
        self._database = database
        self._first_day = first_day

    @cached_property
    def _stored_first_day(self) -> date:
        with self._database.reading() as connection:
            day: date = connection.execute(select(bank.c.first_day)).scalar_one()
            return day

    @property
    def first_day(self) -> date:
        return self._first_day or self._stored_first_day

    def opened(self, game: str, level: str, day: date) -> Daily:
        """The daily of a date that has begun somewhere. It never changes."""
        if day > days.last_open(days.now()):
            raise NoDaily(f"{day} has not begun anywhere on Earth, so its daily is not open yet")
        return self.get(game, level, day)

    def get(self, game: str, level: str, day: date) -> Daily:
        """The daily of any date, a future one too."""
        number, spec = self._number(day), make_spec(game, level)
        slot = {"game": game, "level": level, "date": day}
        with self._database.reading() as connection:
            chosen = _find(connection, slot)
        if not chosen:
            with self._database.writing() as connection:
                lock_additions(connection)
                if not (chosen := _find(connection, slot)):
                    # Dailies ignore the bank's size limit: there are only a few a day.
                    _enter(connection, slot, hand_out(connection, spec, ceiling=None))
                    chosen = _find(connection, slot)
        assert chosen
        return Daily(day, number, chosen.puzzle)

    def schedule(self, puzzle_id: str, game: str | None, level: str | None, day: date) -> Daily:
        """Make an unserved puzzle the daily of a date, in place of any that is not open yet.

        The game and level default to the puzzle's own, and the level then to medium.
        """
        number = self._number(day)
        with self._database.writing() as connection:
            lock_additions(connection)
            wanted = select(puzzles).where(puzzles.c.id == puzzle_id).with_for_update()
            row = connection.execute(wanted).first()
            if row is None:
                raise PuzzleError(f"the bank has no puzzle with the id {puzzle_id!r}")
            for asked, actual in ((game, row.game), (level, row.level)):
                if asked and actual and asked != actual:
                    raise PuzzleError(f"puzzle {puzzle_id} is {actual}, not {asked}")
            puzzle = to_puzzle(row)
            slot = {"game": row.game, "level": level or row.level or DEFAULT_LEVEL, "date": day}
            former = _find(connection, slot)
            if former and former.puzzle == puzzle:
                return Daily(day, number, puzzle)
            if former and day <= days.last_open(days.now()):
                raise PuzzleError(f"{day} has already opened, so its daily is fixed for good")
            if row.served_at is not None:
                raise PuzzleError(
                    f"puzzle {puzzle_id} has already been served or scheduled, "
                    "and a daily must be new to everyone"
                )
            if former:
                connection.execute(dailies.delete().where(*_IS_SLOT), slot)
                if not former.reused:
                    put_back(connection, former.puzzle)
            mark_served(connection, puzzle)
            _enter(connection, slot, Serving(puzzle, reused=False))
        return Daily(day, number, puzzle)

    def _number(self, day: date) -> int:
        if day < self.first_day:
            raise NoDaily(f"{day} is before the first daily, which is {self.first_day}")
        return (day - self.first_day).days + 1


def _find(connection: Connection, slot: dict[str, object]) -> Serving | None:
    row = connection.execute(_FIND, slot).first()
    return Serving(to_puzzle(row), row.reused) if row else None


def _enter(connection: Connection, slot: dict[str, object], serving: Serving) -> None:
    values = {**slot, "puzzle_id": serving.puzzle.board.id, "reused": serving.reused}
    connection.execute(dailies.insert(), values)
