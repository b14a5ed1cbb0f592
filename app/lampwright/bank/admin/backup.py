"""A whole bank to and from a SQLite file, row for row, whichever engine it lives in."""

from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, MetaData, Table, event, select
from sqlalchemy.exc import DataError, IntegrityError

from lampwright.bank import Bank, keys, tables
from lampwright.bank.admin.superseding import require_superseded
from lampwright.bank.database import Database, migrating
from lampwright.bank.database.urls import url_of_file
from lampwright.bank.errors import BankError
from lampwright.bank.schedule.series import has_only_weekly
from lampwright.files.drafts import draft_of
from lampwright.files.sinks import already_exists

_PAGE = 2000
_SQLITE_MAGIC = b"SQLite format 3\0"
_BOOKKEEPING = (tables.bank, tables.probe, tables.shelves, tables.timings)


def back_up(bank: Bank, path: Path, *, force: bool) -> Counter[str]:
    """The file appears only when it is complete. Gives the rows copied, by table.

    An older release's bank is copied without an upgrade, so that its backup is a way back.
    """
    revision = migrating.existing_revision(bank.database)
    if path.exists():
        if not path.is_file() or path.with_name(f"{path.name}-wal").exists():
            raise BankError(f"{path} is a folder, a device or a database in use; name another file")
        if not force:
            raise already_exists(path)
        if _is_sqlite_file(path):
            require_superseded(path, bank.database)
    with draft_of(path) as draft:
        # It gets no write-ahead log, so the backup is one file and opens on a read-only disk.
        copy = Database(url_of_file(draft), bank.database.timeout)
        try:
            with copy.writing() as connection:
                migrating.migrate_to(connection, revision)
                return _copy(bank.database, connection, _tables_of(revision, connection))
        finally:
            copy.engine.dispose()


def restore(bank: Bank, path: Path) -> Counter[str]:
    """All or nothing, and only into an empty bank. The file is left as it is.

    For an older release's backup, the bank is taken back to that release's tables, filled, and
    migrated again, all in one transaction. So restoring needs nothing that upgrading lacks.
    """
    if not _is_sqlite_file(path):
        raise BankError(f"{path} is not a backup; for a file of puzzles, use `bank import`")
    source = Database(url_of_file(path), bank.database.timeout)
    try:
        with source.reading() as connection:
            revision = migrating.revision_of(connection)
        if revision is None:
            raise BankError(f"{path} is not a Lampwright bank")
        if revision not in migrating.revisions():
            raise BankError(f"{path} is from a newer release; upgrade Lampwright to restore it")
        # Not sooner: after a mistyped name, an empty bank would pass for the restored one.
        bank.migrate(upgrade=False)
        with bank.database.writing(long=True) as connection:
            if held := _held(connection):
                raise BankError(
                    f"{bank.database} already holds {', '.join(held)}; restore into a new "
                    "database, before any server, worker or other command has used it"
                )
            if revision == migrating.revisions()[-1]:
                counts = _copy(source, connection, tables.metadata.sorted_tables)
            else:
                migrating.drop_tables(connection)
                migrating.migrate_to(connection, revision)
                counts = _copy(source, connection, _tables_of(revision, connection))
                migrating.migrate_to(connection, "head")
            keys.suspend_all(connection)
            return counts
    except (IntegrityError, DataError) as error:
        raise BankError(f"{path} is damaged, so nothing was restored") from error
    finally:
        source.engine.dispose()


def _held(connection: Connection) -> list[str]:
    """What a restore would destroy: the tables that hold more than a new bank's do."""
    spared = [*_BOOKKEEPING, *([tables.series] if has_only_weekly(connection) else [])]
    return [
        table.name.replace("_", " ")
        for table in tables.metadata.tables.values()
        if table not in spared and connection.execute(select(table).limit(1)).first()
    ]


def _copy(source: Database, target: Connection, schema: Sequence[Table]) -> Counter[str]:
    for table in reversed(schema):
        target.execute(table.delete())
    counts: Counter[str] = Counter()
    with closing(_pages(source, schema)) as pages:
        for table, rows in pages:
            target.execute(table.insert(), rows)
            counts[table.name] += len(rows)
    return counts


def _pages(
    source: Database, schema: Sequence[Table]
) -> Generator[tuple[Table, list[dict[Any, Any]]], None, None]:
    """A generator, so that each database's errors stay inside its own transaction."""
    with source.reading(long=True) as connection:
        for table in schema:
            with connection.execute(select(table).execution_options(yield_per=_PAGE)) as result:
                for rows in result.mappings().partitions(_PAGE):
                    yield table, [dict(row) for row in rows]


def _tables_of(revision: str, connection: Connection) -> Sequence[Table]:
    """An older release's are read from the database, with types that either engine can read."""
    if revision == migrating.revisions()[-1]:
        return tables.metadata.sorted_tables
    found = MetaData()

    @event.listens_for(found, "column_reflect")
    def generalise(_inspector: object, _table: Table, column: dict[str, Any]) -> None:
        column["type"] = column["type"].as_generic()

    ours = {*tables.metadata.tables, *tables.DROPPED}
    found.reflect(connection, only=lambda name, _: name in ours)
    return found.sorted_tables


def _is_sqlite_file(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC
    except OSError as error:
        raise BankError(f"cannot read {path}: {error.strerror}") from error
