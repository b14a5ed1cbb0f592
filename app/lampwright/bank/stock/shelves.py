"""What each shelf holds, kept as running counts."""

from dataclasses import dataclass

from sqlalchemy import Connection, select, text

from lampwright.bank import tables
from lampwright_solver.games import GAMES

_COUNTS = [column.name for column in tables.shelves.c if not column.primary_key]
_ALL = select(tables.shelves)
# Both databases spell an upsert this way, but SQLAlchemy has no one construct for it.
_ADD = text(
    f"INSERT INTO shelves (game, level, {', '.join(_COUNTS)}) "
    f"VALUES (:game, :level, :{', :'.join(_COUNTS)}) ON CONFLICT (game, level) DO UPDATE SET "
    + ", ".join(f"{name} = shelves.{name} + excluded.{name}" for name in _COUNTS)
)


@dataclass(frozen=True, slots=True)
class Shelf:
    game: str
    level: str | None
    puzzles: int = 0
    stock: int = 0
    served: int = 0
    generated_ahead: int = 0
    """Puzzles made by the background generator."""
    generated_on_demand: int = 0
    """Puzzles made for a request that found none in stock."""
    reused: int = 0
    """Times that a served puzzle was handed out again."""


def read_shelves(connection: Connection) -> list[Shelf]:
    """In the order of games and levels. The puzzles without a level come last, if there are any."""
    shelves = {(game, level): Shelf(game, level) for game in GAMES for level in GAMES[game].levels}
    for game, level, *counts in sorted(connection.execute(_ALL)):
        shelves[game, level] = Shelf(game, level or None, *counts)
    return list(shelves.values())


def count(connection: Connection, game: str, level: str | None, **changes: int) -> None:
    zeros = dict.fromkeys(_COUNTS, 0)
    connection.execute(_ADD, {"game": game, "level": level or "", **zeros, **changes})
