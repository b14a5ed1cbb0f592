"""Brings a database to this release's schema, once, however many processes ask at a time."""

import logging
from collections.abc import Callable
from functools import cache

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from lampwright.bank import tables
from lampwright.bank.database import Database
from lampwright.bank.errors import BankError

log = logging.getLogger(__name__)


def upgrade(database: Database, start_bank: Callable[[Connection], None]) -> bool:
    """`start_bank` writes a new bank's first rows. A database that is refused is left unchanged."""
    _make_folder(database)
    revision = usable_revision(database)
    database.use_write_ahead_log()
    if revision == revisions()[-1]:
        return False

    with database.writing(long=True) as connection:
        revision = _usable_revision(database, connection)
        migrate_to(connection, "head")
        if revision is None:
            start_bank(connection)
    if revision in revisions()[:-1]:
        log.warning("%s has been upgraded, so older releases can no longer open it", database)
    return revision != revisions()[-1]


def usable_revision(database: Database) -> str | None:
    with database.reading() as connection:
        return _usable_revision(database, connection)


@cache
def revisions() -> list[str]:
    """Every schema that this release knows, oldest first."""
    scripts = ScriptDirectory.from_config(_config())
    return [script.revision for script in scripts.walk_revisions()][::-1]


def revision_of(connection: Connection) -> str | None:
    return min(MigrationContext.configure(connection).get_current_heads(), default=None)


def migrate_to(connection: Connection, revision: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def drop_tables(connection: Connection) -> None:
    tables.metadata.drop_all(connection)
    connection.exec_driver_sql("DROP TABLE alembic_version")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "lampwright_migrations:.")
    return config


def _make_folder(database: Database) -> None:
    if database.path:
        try:
            database.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BankError(
                f"cannot make the folder {database.path.parent}: {error.strerror}; "
                "set LAMPWRIGHT_DATABASE_URL to a place that can be written"
            ) from error


def _usable_revision(database: Database, connection: Connection) -> str | None:
    """The schema's revision, or None for a database where a bank can be made."""
    # Listed first: tables that another process has just made come with their revision.
    present = set(inspect(connection).get_table_names()) - {"alembic_version"}
    revision = revision_of(connection)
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
