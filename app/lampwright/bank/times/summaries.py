"""The stored summaries of solve times. Each has a scope, which says whose times it holds."""

from collections.abc import Iterable, Mapping
from dataclasses import fields

from sqlalchemy import JSON, Connection, bindparam, select, text

from lampwright.bank.database import pages
from lampwright.bank.tables import timings
from lampwright.bank.times.timings import Timings

_FIELDS = [part.name for part in fields(Timings)]
_READ = select(timings.c.scope, *timings.c[*_FIELDS]).where(
    timings.c.scope.in_(bindparam("scopes", expanding=True))
)
# For `stats`, which is read often: a list of fixed length is not compiled again for each call.
_READ_TWO = select(timings.c.scope, *timings.c[*_FIELDS]).where(
    timings.c.scope.in_([bindparam("one"), bindparam("other")])
)
_SAVE = text(
    f"INSERT INTO timings (scope, {', '.join(_FIELDS)}) "
    f"VALUES (:scope, :{', :'.join(_FIELDS)}) ON CONFLICT (scope) DO UPDATE SET "
    + ", ".join(f"{name} = excluded.{name}" for name in _FIELDS)
).bindparams(bindparam("times", type_=JSON), bindparam("counts", type_=JSON))


def shelf_scope(game: str, level: str | None) -> str:
    return f"{game}/{level or ''}"


def players_scope(scope: str) -> str:
    """The players' first solves of a puzzle or a shelf, given its id or its scope."""
    return f"players:{scope}"


def read_summaries(connection: Connection, scopes: Iterable[str]) -> dict[str, Timings]:
    """A scope without solves has an empty summary."""
    summaries = {scope: Timings() for scope in scopes}
    for page in pages(summaries):
        for scope, *values in connection.execute(_READ, {"scopes": page}):
            summaries[scope] = Timings(*values)
    return summaries


def read_with_players(connection: Connection, scope: str) -> tuple[Timings, Timings]:
    """Everyone's times in a scope, and the players' first solves among them."""
    rows = connection.execute(_READ_TWO, {"one": scope, "other": players_scope(scope)})
    found = {row[0]: Timings(*row[1:]) for row in rows}
    return found.get(scope) or Timings(), found.get(players_scope(scope)) or Timings()


def save_summaries(connection: Connection, summaries: Mapping[str, Timings]) -> None:
    if rows := [
        {"scope": scope} | {name: getattr(summary, name) for name in _FIELDS}
        for scope, summary in summaries.items()
    ]:
        connection.execute(_SAVE, rows)
