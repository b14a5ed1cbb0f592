"""Reads what a command is given: files of any kind, datasets, standard input, IDs and links."""

import codecs
import errno
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from lampwright_solver.formats.reading import (
    NO_LEGEND,
    Item,
    Legend,
    Refusal,
    excerpt,
    is_code,
    read,
    read_text,
)
from lampwright_solver.splits import SPLITS
from lampwright_solver.values import PuzzleError

STDIN = "-"
_CHUNK_BYTES = 64 * 1024
_GZIP = b"\x1f\x8b"
_PARQUET = b"PAR1"
_ZIP = b"PK\x03\x04"
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp932", "cp949", "gb18030"),
)


def read_inputs(sources: Sequence[str], legend: Legend = NO_LEGEND) -> Iterator[tuple[str, Item]]:
    """Each puzzle with the name of its source. No sources means standard input.

    A refusal of a source as a whole has the line 0.
    """
    if not sources and sys.stdin is not None and sys.stdin.isatty():
        raise PuzzleError("give a file, an ID or a link, or - to type a puzzle in")
    numbered = enumerate(sources or [STDIN], 1)
    for position, source in [(n, file) for n, given in numbered for file in _files_of(given)]:
        is_puzzle = _is_puzzle(source)
        name = f"input {position}" if is_puzzle else _name(source)
        try:
            if is_puzzle:
                yield from ((name, item) for item in read_text(source, legend))
            else:
                yield from ((name + sheet, item) for sheet, item in _read(source, legend))
        except (EOFError, zlib.error, gzip.BadGzipFile):
            yield name, Refusal(0, "the gzip file is damaged or cut short")
        except FileNotFoundError:
            yield name, Refusal(0, "no such file")
        except OSError as error:
            yield name, Refusal(0, f"cannot be read: {(error.strerror or str(error)).lower()}")
        except PuzzleError as error:
            yield name, Refusal(0, str(error))


def whole_text(path: Path, most: int) -> str:
    """A whole file of at most so many characters, decoded as puzzles are."""
    text = ""
    try:
        with path.open("rb") as stream:
            for chunk in _decoded(stream):
                if len(text := text + chunk) > most:
                    raise PuzzleError(f"it is over the limit of {most:,} characters")
    except (OSError, EOFError, zlib.error, PuzzleError) as error:
        reason = getattr(error, "strerror", None) or error
        raise PuzzleError(f"cannot read {path}: {reason}") from None
    return normalize("NFC", re.sub("\r\n?", "\n", text))


def where(source: str, line: int) -> str:
    """A place in an input, as messages name it."""
    return f"{source}, line {line}" if line else source


def is_same_file(source: str, path: Path) -> bool:
    try:
        if source == STDIN:
            return os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat()) and path.is_file()
        return any(map(path.samefile, _files_of(source))) and path.is_file()
    except (OSError, ValueError, AttributeError):
        return False


def data_file(split: str) -> str:
    """Where a split lies in a dataset's folder."""
    return f"data/{split}.parquet"


def _files_of(source: str) -> list[str]:
    """A dataset's folder stands for the files of its splits, and any other source for itself."""
    paths = [Path(source, data_file(split)) for split in SPLITS if source]
    # Path.is_file raises on a name that is too long, as an ID may be.
    return list(filter(os.path.isfile, map(str, paths))) or [source]


def _name(source: str) -> str:
    if source == STDIN:
        return "standard input"
    is_short = 0 < len(source) <= 200 and source.isprintable()
    return source if is_short else excerpt(source)


def _read(source: str, legend: Legend) -> Iterator[tuple[str, Item]]:
    if source == STDIN:
        if sys.stdin is None:
            raise PuzzleError("it is closed")
        yield from read_stream(sys.stdin.buffer, legend)  # type: ignore[arg-type]
    elif re.match(r"https?://", source):
        raise PuzzleError("the link holds no board, and Lampwright does not fetch pages")
    else:
        with Path(source).open("rb") as file:
            yield from read_stream(file, legend)


def read_stream(stream: io.BufferedIOBase, legend: Legend) -> Iterator[tuple[str, Item]]:
    """Each puzzle, with the words for its sheet if the stream is a workbook."""
    head = stream.read(len(_ZIP))
    if head == _ZIP:
        from lampwright.files import workbooks

        yield from workbooks.read_workbook(head + stream.read(workbooks.MAX_BYTES), legend)
        return
    if head == _PARQUET:
        from lampwright.files import parquet

        chunks = parquet.json_lines(head, stream)
    else:
        whole = io.BufferedReader(_Rejoined(head, stream))
        chunks = _decoded(gzip.GzipFile(fileobj=whole) if head.startswith(_GZIP) else whole)
    yield from (("", item) for item in read(chunks, legend))


def _is_puzzle(source: str) -> bool:
    """A name such as "1" or "x" is a mistyped file, although it is also a row of squares."""
    try:
        if source == STDIN or (source and Path(source).exists()):
            return False
    except OSError as error:
        return error.errno == errno.ENAMETOOLONG
    if (
        re.search(r"\.(?:txt|csv|tsv|jsonl?|gz|cnf|parquet|xlsx|ods)$", source)
        and "\n" not in source
    ):
        return False
    return not source or "\n" in source or is_code(source)


def _decoded(stream: io.BufferedIOBase) -> Iterator[str]:
    """A stream's text in pieces. ASCII says nothing of the encoding, so the rest decides it."""
    decoder = None
    try:
        while chunk := stream.read1(_CHUNK_BYTES):
            if not chunk.endswith(b"\n"):  # Half a character would mislead chardet.
                chunk += stream.readline(_CHUNK_BYTES)
            if not decoder and (not chunk.isascii() or b"\0" in chunk):
                decoder = codecs.getincrementaldecoder(_encoding(chunk))()
            yield decoder.decode(chunk) if decoder else chunk.decode()
        yield decoder.decode(b"", final=True) if decoder else ""
    except UnicodeError:
        raise PuzzleError("it mixes encodings or is cut short; save it as UTF-8") from None


def _encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding=None)
    if not found["encoding"]:
        raise PuzzleError(f"it is not text, but {found['mime_type']}")
    return found["encoding"]


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were read off it put back, since a pipe cannot rewind."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        length = self._head.readinto(buffer)
        return length + self._rest.readinto1(memoryview(buffer)[length:])
