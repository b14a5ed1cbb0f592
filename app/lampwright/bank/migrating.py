"""Brings a database to this release's schema, once, however many processes ask at a time."""

import logging
import os
import sqlite3
from datetime import date
from functools import cache
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from lampwright.bank import tables
from lampwright.bank.database import Database, sqlite
from lampwright.bank.errors import BankError
from lampwright.bank.recounting import recount
from lampwright.bank.schedule.series import start_weekly
from lampwright.files.sinks import OutputError

log = logging.getLogger(__name__)


def migrate(database: Database, first_day: date, *, upgrade: bool) -> bool:
    """Make a bank if there is none. Says whether there was anything to do.

    An older release's bank is upgraded if `upgrade` allows it, and otherwise refused. A database
    that is refused is left unchanged.
    """
    if database.path:
        try:
            database.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BankError(
                f"cannot make the folder {database.path.parent}: {error.strerror}; "
                "set LAMPWRIGHT_DATABASE_URL to a place that can be written"
            ) from error
    revision = usable_revision(database)
    if revision and not upgrade:
        require_bank(database)
    database.use_write_ahead_log()
    if revision == revisions()[-1]:
        return False

    with database.writing(long=True) as connection:
        revision = _usable_revision(database, connection)
        if revision == revisions()[-1]:
            return False
        if revision and database.path:
            _keep_copy(database.path, revision)
        upgrade_tables(connection)
        if revision is None:
            connection.execute(tables.bank.insert().values(id=1, first_day=first_day))
            connection.execute(tables.probe.insert().values(id=1, filler=b""))
            start_weekly(connection, first_day)
    if revision:
        log.warning("%s has been upgraded, so older releases can no longer open it", database)
    return True


def upgrade_tables(connection: Connection) -> None:
    """Counts and summaries are made again, so that no migration needs a copy of their rules."""
    migrate_to(connection, "head")
    recount(connection)


def usable_revision(database: Database) -> str | None:
    """The schema's revision, or None where there is no bank yet."""
    # Connecting would make the file.
    if database.path and not os.path.exists(database.path):  # noqa: PTH110 (Path's may raise)
        return None
    with database.reading() as connection:
        return _usable_revision(database, connection)


def require_bank(database: Database, *, of_any_release: bool = False) -> str:
    """Gives the schema's revision."""
    if not (revision := usable_revision(database)):
        raise BankError(
            f"there is no bank at {database}; LAMPWRIGHT_DATABASE_URL says where to look, "
            "and `lampwright migrate` makes a new one"
        )
    if revision != revisions()[-1] and not of_any_release:
        raise BankError(
            f"{database} is an older release's bank, and was left as it is. `lampwright migrate` "
            "upgrades it, after which that release cannot open it"
        )
    return revision


@cache
def revisions() -> list[str]:
    """Every schema that this release knows, oldest first."""
    scripts = ScriptDirectory(str(files("lampwright_migrations")))
    return [script.revision for script in scripts.walk_revisions()][::-1]


def migrate_to(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "lampwright_migrations:.")
    command.upgrade(config, revision)


def _keep_copy(path: Path, revision: str) -> None:
    """Called under the writers' lock, so the copy lacks no write, and only one process makes it."""
    copy = path.with_stem(f"{path.stem}.before-upgrade-{revision}")
    try:
        sqlite.copy_file(path, copy)
    except (OutputError, sqlite3.Error) as error:
        raise BankError(
            f"{path} was not upgraded, since a copy of it could not be kept at {copy}: "
            f"{error.__cause__ or error}"
        ) from error
    log.warning("The bank as it was is kept at %s; delete it once you will not go back", copy)


def _usable_revision(database: Database, connection: Connection) -> str | None:
    # Listed first: tables that another process has just made come with their revision.
    present = set(inspect(connection).get_table_names()) - {"alembic_version"}
    revision = min(MigrationContext.configure(connection).get_current_heads(), default=None)
    if revision and revision not in revisions():
        raise BankError(
            f"{database} was made by a newer release of Lampwright, or by another program "
            f"(schema {revision!r}); it was left as it is. Upgrade Lampwright to use it"
        )
    # A PostgreSQL schema often holds an extension's tables, so only a clash counts there.
    foreign = present if database.is_sqlite else present & set(tables.metadata.tables)
    if foreign and not revision:
        raise BankError(
            f"{database} is not a Lampwright bank: it already has a table {min(foreign)!r}; "
            "it was left as it is"
        )
    return revision
