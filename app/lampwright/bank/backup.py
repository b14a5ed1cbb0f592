"""A whole bank to and from a SQLite file, row for row, whichever engine it lives in."""

import os
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, Connection, Table, select
from sqlalchemy.exc import DataError, IntegrityError

from lampwright.bank import Bank, open_bank, tables
from lampwright.bank.database import BankError, Database
from lampwright.bank.puzzles import lock_additions
from lampwright.bank.snapshot import snapshot
from lampwright.files.sinks import already_exists, cannot_write

_PAGE = 2000
_SQLITE_MAGIC = b"SQLite format 3\0"


def back_up(bank: Bank, path: Path, *, force: bool) -> Counter[str]:
    """The file appears only when it is complete. Gives the rows copied, by table."""
    if path.exists():
        if not path.is_file() or path.with_name(f"{path.name}-wal").exists():
            raise BankError(f"{path} is a folder, a device or a database in use; name another file")
        if not force:
            raise already_exists(path)
    with _draft_of(path) as draft:
        settings = bank.settings.model_copy(update={"database_url": _url(draft)})
        with open_bank(settings) as copy:
            # Without a log beside it, the backup is one file and opens on a read-only disk.
            with copy.database.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = DELETE")
            with copy.database.writing() as connection:
                return _copy(bank.database, connection)


def restore(bank: Bank, path: Path) -> Counter[str]:
    """All or nothing, and only into a bank without puzzles. The file is left as it is."""
    _require_sqlite_file(path)
    source = Database(_url(path), bank.database.timeout)
    try:
        if (schema := _schema(source)) != _schema(bank.database):
            raise BankError(
                f"{path} is from another release; run `lampwright migrate` on a copy of it first"
                if schema
                else f"{path} is not a Lampwright bank"
            )
        with bank.database.writing() as connection:
            lock_additions(connection)
            if connection.execute(select(tables.puzzles.c.number).limit(1)).first():
                raise BankError(
                    f"{bank.database} already holds puzzles; restore into a new database, "
                    "before any server or worker has started on it"
                )
            return _copy(source, connection)
    except (IntegrityError, DataError) as error:
        raise BankError(f"{path} is damaged, so nothing was restored") from error
    finally:
        source.engine.dispose()


def _copy(source: Database, target: Connection) -> Counter[str]:
    for table in reversed(tables.metadata.sorted_tables):
        target.execute(table.delete())
    counts: Counter[str] = Counter()
    with closing(_pages(source)) as pages:
        for table, rows in pages:
            target.execute(table.insert(), rows)
            counts[table.name] += len(rows)
    return counts


def _pages(source: Database) -> Generator[tuple[Table, list[dict[Any, Any]]], None, None]:
    """A generator, so that each database's errors stay inside its own transaction."""
    with snapshot(source) as connection:
        for table in tables.metadata.sorted_tables:
            with connection.execute(select(table).execution_options(yield_per=_PAGE)) as result:
                for rows in result.mappings().partitions(_PAGE):
                    yield table, [dict(row) for row in rows]


def _schema(database: Database) -> tuple[str, ...]:
    with database.reading() as connection:
        return MigrationContext.configure(connection).get_current_heads()


def _url(path: Path) -> str:
    return URL.create("sqlite", database=str(path.absolute())).render_as_string()


def _require_sqlite_file(path: Path) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(len(_SQLITE_MAGIC))
    except OSError as error:
        raise BankError(f"cannot read {path}: {error.strerror}") from error
    if magic != _SQLITE_MAGIC:
        raise BankError(f"{path} is not a backup; for a file of puzzles, use `bank import`")


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        draft.touch(exist_ok=False)
        try:
            yield draft
            draft.replace(path)
        finally:
            for suffix in ("", "-wal", "-shm", "-journal"):
                draft.with_name(draft.name + suffix).unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error
