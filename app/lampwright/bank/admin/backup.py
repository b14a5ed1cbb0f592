"""A whole bank to and from a SQLite file, row for row, whichever engine and release it is of."""

from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, MetaData, Table, event, func, inspect, select
from sqlalchemy.exc import DataError, IntegrityError

from lampwright.bank import Bank, keys, migrating, tables
from lampwright.bank.database import Database, pages, stream
from lampwright.bank.errors import BankError
from lampwright.bank.schedule.series import has_only_weekly
from lampwright.files.sinks import already_exists, draft_of

_SQLITE_MAGIC = b"SQLite format 3\0"
_BOOKKEEPING = (tables.bank, tables.probe, tables.shelves, tables.timings)
_OF_ANY_RELEASE = {*tables.metadata.tables, "first_solves"}


def back_up(bank: Bank, path: Path, *, force: bool) -> Counter[str]:
    """The file appears only when it is complete. Gives the rows copied, by table.

    An older release's bank is copied without an upgrade, so that its backup is a way back.
    """
    revision = migrating.require_bank(bank.database, of_any_release=True)
    if path.exists():
        if not path.is_file() or path.with_name(f"{path.name}-wal").exists():
            raise BankError(f"{path} is a folder, a device or a database in use; name another file")
        if not force:
            raise already_exists(path)
        if _is_sqlite_file(path) and (fault := _why_kept(path, bank.database)):
            raise BankError(
                f"{path} {fault}, so it was kept. Name another file, or move that one away"
            )
    # It gets no write-ahead log, so the backup is one file and opens on a read-only disk.
    with draft_of(path) as draft, _open(draft) as copy, copy.writing() as connection:
        return copy_bank(bank.database, connection, revision)


def restore(bank: Bank, path: Path) -> Counter[str]:
    """All or nothing, and only into an empty bank. The file is left as it is.

    The bank is given the tables of the backup's release, filled, and upgraded, all in one
    transaction. So restoring needs nothing that upgrading lacks.
    """
    if not _is_sqlite_file(path):
        raise BankError(f"{path} is not a backup; for a file of puzzles, use `bank import`")
    with _open(path) as source:
        if not (revision := migrating.usable_revision(source)):
            raise BankError(f"{path} is not a Lampwright bank")
        # Not sooner: after a mistyped name, an empty bank would pass for the restored one.
        bank.migrate(upgrade=False)
        try:
            with bank.database.writing(long=True) as connection:
                _require_empty(bank.database, connection)
                tables.metadata.drop_all(connection)
                connection.exec_driver_sql("DROP TABLE alembic_version")
                counts = copy_bank(source, connection, revision)
                if revision != migrating.revisions()[-1]:
                    migrating.upgrade_tables(connection)
                keys.suspend_all(connection)
        except (IntegrityError, DataError) as error:
            raise BankError(f"{path} is damaged, so nothing was restored") from error
    return counts


def copy_bank(source: Database, target: Connection, revision: str) -> Counter[str]:
    """Make the tables of the source's `revision` in an empty database, and fill them."""
    migrating.migrate_to(target, revision)
    schema = MetaData()

    @event.listens_for(schema, "column_reflect")
    def for_either_engine(_inspector: object, _table: Table, column: dict[str, Any]) -> None:
        column["type"] = column["type"].as_generic()

    schema.reflect(target, only=lambda name, _: name in _OF_ANY_RELEASE)
    counts: Counter[str] = Counter()
    with closing(_pages(source, schema.sorted_tables)) as found:
        for table, rows in found:
            target.execute(table.insert(), rows)
            counts[table.name] += len(rows)
    return counts


def _pages(
    source: Database, schema: Sequence[Table]
) -> Generator[tuple[Table, list[dict[str, Any]]], None, None]:
    """A generator, so that each database's errors stay inside its own transaction."""
    with source.reading(long=True) as connection:
        for table in schema:
            for rows in pages(stream(connection, select(table))):
                yield table, [row._asdict() for row in rows]


def _require_empty(database: Database, connection: Connection) -> None:
    spared = [*_BOOKKEEPING, *([tables.series] if has_only_weekly(connection) else [])]
    if held := [
        table.name.replace("_", " ")
        for table in tables.metadata.tables.values()
        if table not in spared and connection.execute(select(table).limit(1)).first()
    ]:
        raise BankError(
            f"{database} already holds {', '.join(held)}; restore into a new "
            "database, before any server, worker or other command has used it"
        )


def _why_kept(path: Path, database: Database) -> str | None:
    """Keeps a nightly `backup --force` from replacing a good backup with that of the wrong bank."""
    with _open(path) as backup:
        if not migrating.usable_revision(backup):
            return None
        old, new = _outline(backup), _outline(database)
    if "identity" in old and "identity" in new:
        is_same = old["identity"] == new["identity"]
    else:  # Banks had none before release 2.0.
        is_same = old["first_day"] == new["first_day"] and old["first"] in (None, new["first"])
    if not is_same:
        return f"is the backup of another bank than {database}"
    if old["size"] > new["size"]:
        return (
            f"holds {old['size']:,} puzzles, solves and players, "
            f"and {database} only {new['size']:,}"
        )
    return None


def _outline(database: Database) -> dict[str, Any]:
    """The row of `bank`, with the id of its first puzzle and its size."""
    with database.reading(long=True) as connection:
        row = connection.exec_driver_sql("SELECT * FROM bank").one()
        first = connection.scalar(select(tables.puzzles.c.id).order_by("number").limit(1))
        size = sum(
            connection.execute(select(func.count()).select_from(table)).scalar_one()
            for table in (tables.puzzles, tables.solves, tables.players)
            if inspect(connection).has_table(table.name)
        )
    return row._asdict() | {"first_day": str(row.first_day), "first": first, "size": size}


def _open(path: Path) -> closing[Database]:
    url = URL.create("sqlite", database=str(path.absolute()))
    return closing(Database(url.render_as_string(), timeout=30))


def _is_sqlite_file(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC
    except OSError as error:
        raise BankError(f"cannot read {path}: {error.strerror}") from error
