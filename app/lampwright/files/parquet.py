"""Records as Parquet, written and read a part at a time. Import this only when it is needed."""

import io
import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lampwright.files.arguments import with_arguments
from lampwright.files.sinks import GzipSink, OutputError, ResumePoint, Sink, is_gzip, open_sink
from lampwright.system import uninterrupted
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

_TYPES = {
    "string": pa.string(),
    "integer": pa.int64(),
    "square": pa.list_(pa.int32()),
    "object": pa.string(),
}


def _columns(fields: Fields) -> dict[str, pa.DataType]:
    return {name: _type_of(field) for name, field in fields.items()}


def _type_of(field: Field) -> pa.DataType:
    name = field.item_type or field.type
    one = pa.struct(_columns(PARTS[name])) if name in PARTS else _TYPES[name]
    return pa.list_(one) if field.item_type else one


class Writer:
    """Takes lines of JSON, which any process can make and Arrow turns into columns quickly."""

    def __init__(self, sink: Sink | GzipSink, columns: Fields) -> None:
        self._sink = sink
        self._schema = pa.schema(_columns(columns))
        self._lines = bytearray()
        # Arrow writes here, so that the sink gets whole row groups and reports its own errors.
        self._encoded = io.BytesIO()
        self._file = pa.parquet.ParquetWriter(self._encoded, self._schema, compression="zstd")
        self.is_empty = True

    def write(self, line: bytes) -> None:
        self._lines += line
        self.is_empty = False
        if len(self._lines) >= GROUP_BYTES:
            with uninterrupted():
                self._encode_group()
                self._pass_on()

    def close(self) -> None:
        """Write the index, without which no row can be read."""
        with uninterrupted():
            try:
                self._encode_group()
            finally:
                self._file.close()
                self._pass_on()

    def _encode_group(self) -> None:
        lines, self._lines = self._lines, bytearray()
        if not lines:
            return
        try:
            table = pa.json.read_json(
                pa.BufferReader(lines),
                pa.json.ReadOptions(use_threads=False, block_size=len(lines)),
                pa.json.ParseOptions(self._schema, unexpected_field_behavior="ignore"),
            )
        except pa.ArrowInvalid as error:
            raise OutputError(f"a record does not fit Parquet's columns: {error}") from error
        self._file.write_table(table)

    def _pass_on(self) -> None:
        self._sink.write(self._encoded.getvalue())
        self._encoded.seek(0)
        self._encoded.truncate()


@contextmanager
def open_file(path: Path | None, columns: Fields = COLUMNS, *, force: bool) -> Iterator[Writer]:
    """A run that stops early leaves a valid file of the records so far, or nothing if none."""
    if path is None and sys.stdout is not None and sys.stdout.isatty():
        raise OutputError("Parquet cannot be shown on a terminal; give -o FILE.parquet")
    if path is not None and is_gzip(path):
        raise OutputError("Parquet is compressed already; give -o FILE.parquet")
    with open_sink(path, ResumePoint() if force else None) as sink:
        writer = Writer(sink, columns)
        try:
            yield writer
        except BaseException:
            if not writer.is_empty:
                writer.close()
            raise
        writer.close()


def json_lines(head: bytes, rest: io.BufferedIOBase) -> Iterator[str]:
    """A line of jsonl for each row of a file, of which `head` has been read already."""
    try:
        with _seekable(head, rest) as source:
            file = pa.parquet.ParquetFile(source, pre_buffer=False)
            columns = [name for name in file.schema_arrow.names if name in (*COLUMNS, "reply")]
            if "rows" not in columns:
                raise PuzzleError("the Parquet file has no column `rows`")
            for batch in file.iter_batches(_ROWS_READ_AT_ONCE, columns=columns, use_threads=False):
                for row in batch.to_pylist():
                    given = {n: v for n, v in row.items() if v is not None or n == "reply"}
                    yield json.dumps(with_arguments(given, _parsed), default=str) + "\n"
    except (pa.ArrowException, OSError, UnicodeError, OverflowError) as error:
        raise PuzzleError("the Parquet file is damaged or cut short") from error


def _parsed(arguments: Any) -> Any:
    try:
        return json.loads(arguments)
    except (TypeError, ValueError, RecursionError):
        return arguments


@contextmanager
def _seekable(head: bytes, rest: io.BufferedIOBase) -> Iterator[object]:
    """The index is at the end of the file, so a pipe is copied to disk first."""
    if rest.seekable():
        yield rest
        return
    with tempfile.TemporaryFile() as copy:
        copy.write(head)
        shutil.copyfileobj(rest, copy)
        yield copy
