"""The specs for which a series could not be given a puzzle, so that no process tries in vain."""

from datetime import date

from sqlalchemy import ColumnElement, Connection, and_, select

from lampwright import days
from lampwright.bank.schedule.plans import Series, version_of
from lampwright.bank.tables import failures

RETRY_MINUTES = 15


def remember(connection: Connection, series: Series, day: date, reason: str) -> None:
    forget(connection, series, day)
    values = {"series": series.name, "spec": _spec_key(series, day), "reason": reason}
    connection.execute(failures.insert().values(failed_at=days.now_ms(), **values))


def forget(connection: Connection, series: Series, day: date) -> None:
    connection.execute(failures.delete().where(_is_of(series, day)))


def forget_all(connection: Connection, series: Series) -> None:
    connection.execute(failures.delete().where(failures.c.series == series.name))


def recent_reason(connection: Connection, series: Series, day: date) -> str | None:
    """Why the day's spec failed, if it is too soon to try again."""
    is_recent = failures.c.failed_at > days.now_ms() - RETRY_MINUTES * 60_000
    query = select(failures.c.reason).where(_is_of(series, day), is_recent)
    reason: str | None = connection.scalar(query)
    return reason


def reasons(connection: Connection, series: Series, dates: list[date]) -> dict[date, str]:
    """For those of the dates whose spec failed when it was last tried."""
    rows = connection.execute(select(failures).where(failures.c.series == series.name))
    by_spec = {row.spec: row.reason for row in rows}
    return {day: by_spec[key] for day in dates if (key := _spec_key(series, day)) in by_spec}


def _is_of(series: Series, day: date) -> ColumnElement[bool]:
    return and_(failures.c.series == series.name, failures.c.spec == _spec_key(series, day))


def _spec_key(series: Series, day: date) -> str:
    """A digest, since a spec with walls can be too long for an index."""
    return version_of(series.options_on(day))
