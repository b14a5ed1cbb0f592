"""Records as Parquet, written and read a part at a time. Import this only when it is needed."""

import io
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Any

from lampwright.files.sinks import OutputError, ResumePoint, is_gzip, open_sink
from lampwright.system import uninterrupted
from lampwright_solver.formats.writing import with_arguments
from lampwright_solver.records import COLUMNS, PARTS, Field, Fields
from lampwright_solver.values import PuzzleError

try:
    with uninterrupted():  # The import starts threads, which must not be handed Ctrl-C.
        import pyarrow as pa
        import pyarrow.json
        import pyarrow.parquet
except ImportError:
    raise PuzzleError(
        "Parquet needs the extra `parquet`: in a clone, pip install '.[parquet]'"
    ) from None

# A row group ends with the record that brings its JSON to this size, which bounds the memory.
GROUP_BYTES = 4 * 2**20
_ROWS_READ_AT_ONCE = 64

_TYPES = {"integer": pa.int64(), "square": pa.list_(pa.int32())}
"""Strings and objects are text."""


def _columns(fields: Fields) -> dict[str, pa.DataType]:
    return {name: _type_of(field) for name, field in fields.items()}


def _type_of(field: Field) -> pa.DataType:
    name = field.item_type or field.type
    one = pa.struct(_columns(PARTS[name])) if name in PARTS else _TYPES.get(name, pa.string())
    return pa.list_(one) if field.item_type else one


@contextmanager
def open_file(
    path: Path | None, columns: Fields = COLUMNS, *, force: bool
) -> Iterator[Callable[[bytes], None]]:
    """Gives a function that takes a line of JSON, which Arrow turns into columns quickly.

    A run that stops early leaves a valid file of the records so far, or nothing if none.
    """
    if path is None and sys.stdout is not None and sys.stdout.isatty():
        raise OutputError("Parquet cannot be shown on a terminal; give -o FILE.parquet")
    if path is not None and is_gzip(path):
        raise OutputError("Parquet is compressed already; give -o FILE.parquet")
    # Arrow writes to a buffer, so that the sink gets whole row groups and reports its own errors.
    schema, lines, encoded = pa.schema(_columns(columns)), io.BytesIO(), io.BytesIO()
    writer = pa.parquet.ParquetWriter(encoded, schema, compression="zstd")
    is_wanted = False

    def write(line: bytes) -> None:
        nonlocal is_wanted
        is_wanted = True
        lines.write(line)
        if lines.tell() >= GROUP_BYTES:
            write_group(is_last=False)

    def write_group(*, is_last: bool) -> None:
        with uninterrupted():
            try:
                if group := _drain(lines):
                    writer.write_table(_table(group, schema))
            finally:
                if is_last:
                    writer.close()  # Writes the index, without which no row can be read.
                sink.write(_drain(encoded))

    with open_sink(path, ResumePoint() if force else None) as sink:
        try:
            yield write
            is_wanted = True
        finally:
            if is_wanted:
                write_group(is_last=True)


def _drain(buffer: io.BytesIO) -> bytes:
    content = buffer.getvalue()
    buffer.seek(0)
    buffer.truncate()
    return content


def _table(lines: bytes, schema: pa.Schema) -> pa.Table:
    try:
        return pa.json.read_json(
            pa.BufferReader(lines),
            pa.json.ReadOptions(use_threads=False, block_size=len(lines)),
            pa.json.ParseOptions(schema, unexpected_field_behavior="ignore"),
        )
    except pa.ArrowInvalid as error:
        raise OutputError(f"a record does not fit Parquet's columns: {error}") from error


def json_lines(stream: IO[bytes]) -> Iterator[str]:
    """A line of jsonl for each row of a file."""
    try:
        with nullcontext(stream) if stream.seekable() else tempfile.TemporaryFile() as source:
            if source is not stream:  # The index is at the end, so a pipe is copied to disk.
                shutil.copyfileobj(stream, source)
            file = pa.parquet.ParquetFile(source, pre_buffer=False)
            columns = [name for name in file.schema_arrow.names if name in (*COLUMNS, "reply")]
            if "rows" not in columns:
                raise PuzzleError("the Parquet file has no column `rows`")
            for batch in file.iter_batches(_ROWS_READ_AT_ONCE, columns=columns, use_threads=False):
                for row in batch.to_pylist():
                    yield json.dumps(with_arguments(row, _parsed), default=str) + "\n"
    except (pa.ArrowException, OSError, UnicodeError, OverflowError) as error:
        raise PuzzleError("the Parquet file is damaged or cut short") from error


def _parsed(arguments: Any) -> Any:
    with suppress(TypeError, ValueError, RecursionError):
        return json.loads(arguments)
    return arguments
