"""Brings a database to this release's schema, once, however many processes ask at a time."""

from datetime import date

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select

from lampwright.bank import tables
from lampwright.bank.database import BankError, Database

_ADVISORY_LOCK = int.from_bytes(b"lampwrit")


def upgrade(database: Database, first_day: date) -> bool:
    """`first_day` is kept only by a new bank. A database that is refused is left unchanged."""
    config = Config()
    config.set_main_option("script_location", "lampwright_migrations:.")
    scripts = ScriptDirectory.from_config(config)
    _make_folder(database)

    with database.reading() as connection:
        revision = _revision(database, connection, scripts)
    database.use_write_ahead_log()
    if revision == scripts.get_current_head():
        return False

    with database.writing() as connection:
        if not database.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        revision = _revision(database, connection, scripts)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        if revision is None:
            connection.execute(tables.bank.insert().values(id=1, first_day=first_day))
            connection.execute(tables.probe.insert().values(id=1, filler=b""))
    return revision != scripts.get_current_head()


def _make_folder(database: Database) -> None:
    if database.path:
        try:
            database.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BankError(
                f"cannot make the folder {database.path.parent}: {error.strerror}; "
                "set LAMPWRIGHT_DATABASE_URL to a place that can be written"
            ) from error


def _revision(database: Database, connection: Connection, scripts: ScriptDirectory) -> str | None:
    """The schema's revision, or None for a database where a bank can be made."""
    # Listed first: tables that another process has just made come with their revision.
    present = set(inspect(connection).get_table_names()) - {"alembic_version"}
    heads = MigrationContext.configure(connection).get_current_heads()
    if unknown := set(heads) - {script.revision for script in scripts.walk_revisions()}:
        raise BankError(
            f"{database} was made by a newer release of Lampwright, or by another program "
            f"(schema {min(unknown)!r}); it was left as it is. Upgrade Lampwright to use it"
        )
    # A PostgreSQL schema often holds an extension's tables, so only a clash counts there.
    foreign = present if database.is_sqlite else present & set(tables.metadata.tables)
    if foreign and not heads:
        raise BankError(
            f"{database} is not a Lampwright bank: it already has a table {min(foreign)!r}; "
            "it was left as it is"
        )
    return heads[0] if heads else None
