"""Marks replays among the solves, and leaves all but believable first solves out of the times."""

from collections.abc import Iterable
from itertools import groupby, islice
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_SHELF = "game || '/' || coalesce(level, '')"
_COUNTS = "NOT replay AND time_ms >= 500 + 150 * moves"
_SOLVES = "solves JOIN puzzles ON puzzles.id = puzzle_id"
_EXACT_TIMES = 200
_TOLERANCE = 0.01
_PAGE = 2000


def upgrade() -> None:
    _mark_replays()
    op.create_index("solves_by_time", "solves", ["puzzle_id", "time_ms"])
    op.add_column("timings", sa.Column("shelf", sa.Text))
    for prefix in "", "players:":
        op.execute(
            f"UPDATE timings SET shelf = (SELECT '{prefix}' || {_SHELF} FROM puzzles "
            f"WHERE id = substr(scope, {len(prefix) + 1})) "
            f"WHERE shelf IS NULL AND scope LIKE '{prefix}%'"
        )
    for scope in "puzzle_id", _SHELF:
        _summarise_again(scope)
    op.create_index("timings_by_shelf", "timings", ["shelf", "best_ms"])


def _mark_replays() -> None:
    op.add_column(
        "solves", sa.Column("replay", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE solves SET replay = true WHERE player_id IS NOT NULL AND EXISTS ("
        "SELECT 1 FROM first_solves AS f WHERE f.player_id = solves.player_id "
        "AND f.puzzle_id = solves.puzzle_id AND f.attempt <> solves.attempt)"
    )
    op.drop_table("first_solves")
    is_owned = sa.text("player_id IS NOT NULL")
    op.create_index(
        "solves_by_player_and_puzzle",
        "solves",
        ["player_id", "puzzle_id", "replay"],
        sqlite_where=is_owned,
        postgresql_where=is_owned,
    )


def _summarise_again(scope: str) -> None:
    """Only a scope with a solve that does not count has a wrong summary. Its `solves` is right."""
    wrong = f"SELECT {scope} FROM {_SOLVES} WHERE NOT ({_COUNTS})"
    op.execute(
        f"UPDATE timings SET best_ms = NULL, times = '[]', counts = '[]' WHERE scope IN ({wrong})"
    )
    times = sa.text(
        f"SELECT {scope}, time_ms, count(*), min(hints) FROM {_SOLVES} "
        f"WHERE {_COUNTS} AND {scope} IN ({wrong}) GROUP BY 1, 2 ORDER BY 1, 2"
    )
    save = sa.text(
        "UPDATE timings SET best_ms = :best_ms, times = :times, counts = :counts "
        "WHERE scope = :scope"
    ).bindparams(sa.bindparam("times", type_=sa.JSON), sa.bindparam("counts", type_=sa.JSON))
    connection = op.get_bind()
    with connection.execute(times.execution_options(yield_per=_PAGE)) as rows:
        summaries = (_summary(*group) for group in groupby(rows, lambda row: row[0]))
        while page := list(islice(summaries, _PAGE)):
            connection.execute(save, page)


def _summary(scope: str, rows: Iterable[Any]) -> dict[str, object]:
    """The rows ascend by time. In a large summary, a time is counted with one just below it."""
    times: list[int] = []
    counts: list[int] = []
    best_ms = None
    for _, time_ms, count, fewest_hints in rows:
        if best_ms is None and not fewest_hints:
            best_ms = time_ms
        if len(times) < _EXACT_TIMES or time_ms > times[-1] * (1 + _TOLERANCE):
            times.append(time_ms)
            counts.append(0)
        counts[-1] += count
    return {"scope": scope, "best_ms": best_ms, "times": times, "counts": counts}
