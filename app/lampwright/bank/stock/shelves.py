"""The shelves: their names, their running counts, and which of them are in demand.

A shelf is a spec. Each level has one, named as the level is, and so has each size and stars, named
as in "7x7/2". A puzzle is on one shelf at most: its level's, or else that of its size and stars.
A shelf's scope is its name with its game, as in "akari/7x7/2".
"""

from collections import Counter
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, case, func, select, text

from lampwright import days
from lampwright.bank.tables import dailies, puzzles, shelves
from lampwright_solver.games import GAMES, LEVELS, Spec, make_spec
from lampwright_solver.values import Puzzle, PuzzleError

MOST_STOCKED = 40
"""How many shelves by size and stars the generator stocks at a time."""
DAY_MS = 86_400_000
LATELY_MS = 7 * DAY_MS
SHELF_SCOPE = puzzles.c.game + "/" + func.coalesce(puzzles.c.shelf, "")

_COUNTS = ("puzzles", "stock", "served", "generated_ahead", "generated_on_demand", "reused")
_ALL = select(*shelves.c["game", "shelf", *_COUNTS])
_IS_THIS = (shelves.c.game == bindparam("of")) & (shelves.c.shelf == bindparam("name"))
_NOTE = shelves.update().where(_IS_THIS)
_GENERATED = shelves.c.generated_ahead + shelves.c.generated_on_demand
_TOTALS = select(
    func.sum(shelves.c.puzzles), func.sum(case((shelves.c.shelf.contains("/"), _GENERATED)))
)
# Both databases spell an upsert this way, but SQLAlchemy has no one construct for it.
_ADD = text(
    f"INSERT INTO shelves (game, shelf, {', '.join(_COUNTS)}) "
    f"VALUES (:game, :shelf, :{', :'.join(_COUNTS)}) ON CONFLICT (game, shelf) DO UPDATE SET "
    + ", ".join(f"{name} = shelves.{name} + excluded.{name}" for name in _COUNTS)
)


@dataclass(frozen=True, slots=True)
class Shelf:
    game: str
    name: str | None
    """None stands for the puzzles that fit no shelf."""
    puzzles: int = 0
    stock: int = 0
    served: int = 0
    generated_ahead: int = 0
    """Puzzles made by the background generator."""
    generated_on_demand: int = 0
    """Puzzles made for a request that found none in stock."""
    reused: int = 0
    """Times that a served puzzle was handed out again."""

    @property
    def level(self) -> str | None:
        return level_of(self.name)

    @property
    def size(self) -> str | None:
        return self.name.partition("/")[0] if self.name and not self.level else None

    @property
    def stars(self) -> int | None:
        return int(self.name.partition("/")[2]) if self.name and not self.level else None

    @property
    def scope(self) -> str:
        return shelf_scope(self.game, self.name)

    @property
    def spec(self) -> Spec:
        return shelf_spec(self.game, self.level, self.size, self.stars)

    def __str__(self) -> str:
        by_stars = f"{self.size}, {self.stars} star{'s' * (self.stars != 1)}"
        return f"{self.game} {by_stars if self.stars else self.level or '(no shelf)'}"


class Selection(NamedTuple):
    """The shelves that have all that is given."""

    game: str | None = None
    level: str | None = None
    size: str | None = None
    stars: int | None = None

    def has(self, shelf: Shelf) -> bool:
        return fnmatchcase(shelf.scope, self._pattern("*"))

    def condition(self) -> ColumnElement[bool]:
        """The same, for a query of puzzles."""
        return SHELF_SCOPE.like(self._pattern("%"))

    def _pattern(self, wildcard: str) -> str:
        names = (self.size, self.stars) if self.size or self.stars else (self.level,)
        return "/".join(str(name or wildcard) for name in (self.game, *names))


def shelf_scope(game: str, name: str | None) -> str:
    return f"{game}/{name or ''}"


def shelf_spec(
    game: str, level: str | None, size: str | None, stars: int | None, **options: Any
) -> Spec:
    """The spec of a level's shelf, or of that of a size and stars."""
    if (size or stars) and "stars" not in GAMES[game].fact_names:
        raise PuzzleError(f"{GAMES[game].title} has shelves only by level, not by size or stars")
    if size and not stars:
        advice = "give stars with the size" + (", and leave out the level" if level else "")
        raise PuzzleError(f"a shelf is a level, or a size and stars, so {advice}")
    return make_spec(game, level, size=size, stars=stars, **options)


def shelf_name(spec: Spec) -> str:
    """For what `shelf_spec` gives."""
    return spec.level or f"{spec.size[0]}x{spec.size[1]}/{spec.options()['stars'][0]}"


def shelf_of(puzzle: Puzzle) -> str | None:
    return puzzle.level or shelf_by_stars(puzzle)


def shelf_by_stars(puzzle: Puzzle) -> str | None:
    """None if it has no stars, or has a size that cannot be generated."""
    board, stars = puzzle.board, int(puzzle.facts.get("stars") or 0)
    try:
        return shelf_name(shelf_spec(board.game, None, f"{board.width}x{board.height}", stars))
    except PuzzleError:
        return None


def level_of(name: str | None) -> str | None:
    return name if name in LEVELS else None


def read_shelves(connection: Connection) -> list[Shelf]:
    """The levels', then the others that hold a puzzle, smallest first, then what fits none."""
    others = _ALL.where(shelves.c.shelf.not_in(LEVELS), shelves.c.puzzles != 0)
    return read_levels(connection) + sorted(map(_to_shelf, connection.execute(others)), key=_place)


def read_levels(connection: Connection) -> list[Shelf]:
    rows = connection.execute(_ALL.where(shelves.c.shelf.in_(LEVELS)))
    held = {(row.game, row.shelf): _to_shelf(row) for row in rows}
    every = ((game, level) for game in GAMES for level in GAMES[game].levels)
    return [held.get(key) or Shelf(*key) for key in every]


def count_unopened(connection: Connection) -> Counter[str]:
    """By scope, the puzzles that are marked as served only to keep them for a coming day."""
    coming = dailies.c.opens_at > days.now_ms(), ~dailies.c.reused
    query = select(SHELF_SCOPE).join_from(dailies, puzzles).where(*coming)
    return Counter(connection.scalars(query))


def stock_of(connection: Connection, spec: Spec) -> int:
    this = {"of": spec.game, "name": shelf_name(spec)}
    return connection.scalar(select(shelves.c.stock).where(_IS_THIS), this) or 0


def read_in_demand(connection: Connection) -> list[Shelf]:
    """The most served of the shelves by size and stars that have lately been asked for.

    In a tie the better stocked stays, so that asking for each shelf in turn displaces none.
    """
    column = shelves.c
    lately = _ALL.where(column.asked_at > days.now_ms() - LATELY_MS)
    ranked = lately.order_by(column.served.desc(), column.generated_ahead.desc(), column.asked_at)
    return list(map(_to_shelf, connection.execute(ranked.limit(MOST_STOCKED))))


def _to_shelf(row: Row[Any]) -> Shelf:
    return Shelf(row.game, row.shelf or None, *row[2:])


def _place(shelf: Shelf) -> tuple[object, ...]:
    sides = [int(side) for side in shelf.size.split("x")] if shelf.size else []
    return not shelf.name, shelf.game, sides, shelf.stars


def room_for(connection: Connection, spec: Spec, ceiling: int) -> int:
    """How many more the service may make. Half of the ceiling is kept for the levels."""
    held, by_stars = (int(total or 0) for total in connection.execute(_TOTALS).one())
    return max(0, ceiling - held if spec.level else min(ceiling - held, ceiling // 2 - by_stars))


def count(connection: Connection, game: str, name: str | None, **changes: int) -> None:
    zeros = dict.fromkeys(_COUNTS, 0)
    connection.execute(_ADD, {"game": game, "shelf": name or "", **zeros, **changes})


def note(connection: Connection, spec: Spec, **values: object) -> None:
    """Set a shelf's `asked_at`, or its `failed_at` and `failure`."""
    count(connection, spec.game, shelf_name(spec))
    connection.execute(_NOTE, {"of": spec.game, "name": shelf_name(spec), **values})


def why_impossible(connection: Connection, spec: Spec) -> str | None:
    """Why making failed within a day. On a shelf where it has ever worked, that was bad luck."""
    query = select(shelves.c.failure).where(
        _IS_THIS, _GENERATED == 0, shelves.c.failed_at > days.now_ms() - DAY_MS
    )
    reason: str | None = connection.scalar(query, {"of": spec.game, "name": shelf_name(spec)})
    return reason
