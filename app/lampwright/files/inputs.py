"""Reads what a command is given: files, gzipped or not, datasets, standard input, IDs and links."""

import codecs
import errno
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from lampwright.files.splits import SPLITS, data_file
from lampwright_solver.reading import (
    NO_LEGEND,
    Entry,
    Legend,
    Refusal,
    excerpt,
    is_code,
    read,
    read_text,
    split_lines,
)
from lampwright_solver.values import PuzzleError

STDIN = "-"
_CHUNK_BYTES = 64 * 1024
_GZIP = b"\x1f\x8b"
_PARQUET = b"PAR1"
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# A byte that is not UTF-8 is read as Windows would. Squares are ASCII, so a wrong guess only
# garbles a title.
_LEGACY = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_UNDECODED = re.compile("[\udc80-\udcff]")
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip file; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook; save the sheet as CSV",
    b"%PDF-": "a PDF, not text",
    b"\x89PNG": "a picture, not text",
    b"\xff\xd8\xff": "a picture, not text",
    b"<svg": "a picture, not text",
    b"{\\rtf": "rich text; save it as plain text",
}


def read_inputs(
    sources: Sequence[str], legend: Legend = NO_LEGEND
) -> Iterator[tuple[str, Entry | Refusal]]:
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
            for item in read_text(source, legend=legend) if is_puzzle else _read(source, legend):
                yield name, item
        except (EOFError, zlib.error, gzip.BadGzipFile):
            yield name, Refusal(0, "the gzip file is damaged or cut short")
        except FileNotFoundError:
            yield name, Refusal(0, "no such file")
        except OSError as error:
            yield name, Refusal(0, f"cannot be read: {(error.strerror or str(error)).lower()}")
        except PuzzleError as error:
            yield name, Refusal(0, str(error))


def whole_text(path: Path, most: int) -> str:
    """A whole file of at most so many characters, in any encoding that puzzles may be in."""
    text = ""
    try:
        with path.open("rb") as stream:
            for chunk in decoded(stream):
                if len(text := text + chunk) > most:
                    raise PuzzleError(f"it is over the limit of {most:,} characters")
    except (OSError, EOFError, zlib.error, PuzzleError) as error:
        reason = getattr(error, "strerror", None) or error
        raise PuzzleError(f"cannot read {path}: {reason}") from None
    return text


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


def _read(source: str, legend: Legend) -> Iterator[Entry | Refusal]:
    if source == STDIN:
        if sys.stdin is None:
            raise PuzzleError("it is closed")
        yield from read(split_lines(decoded(sys.stdin.buffer)), legend=legend)  # type: ignore[arg-type]
    elif re.match(r"https?://", source):
        raise PuzzleError("the link holds no board, and Lampwright does not fetch pages")
    else:
        with Path(source).open("rb") as file:
            yield from read(split_lines(decoded(file)), legend=legend)


def _is_puzzle(source: str) -> bool:
    """A name such as "1" or "x" is a mistyped file, although it is also a row of squares."""
    try:
        if source == STDIN or (source and Path(source).exists()):
            return False
    except OSError as error:
        return error.errno == errno.ENAMETOOLONG
    if re.search(r"\.(?:txt|csv|tsv|jsonl?|gz|cnf|parquet)$", source) and "\n" not in source:
        return False
    return not source or "\n" in source or is_code(source)


def decoded(stream: io.BufferedIOBase) -> Iterator[str]:
    """A stream's text in pieces, whatever its packing and its encoding."""
    head = _head(stream)
    if head.startswith(_PARQUET):
        from lampwright.files import parquet

        yield from parquet.json_lines(head, stream)
        return
    if head.startswith(_GZIP):
        stream = gzip.GzipFile(fileobj=io.BufferedReader(_Rejoined(head, stream)))
        head = _head(stream)
    encoding = _encoding(head)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    for chunk in chain([head], iter(partial(stream.read1, _CHUNK_BYTES), b"")):
        text = decoder.decode(chunk)
        if "\0" in text:
            raise PuzzleError("it is not text in UTF-8 or UTF-16")
        yield text.translate(_LEGACY) if not text.isascii() and _UNDECODED.search(text) else text
    yield decoder.decode(b"", final=True).translate(_LEGACY)


def _head(stream: io.BufferedIOBase) -> bytes:
    """Enough to tell the encoding by, without waiting for more than a pipe has sent."""
    head = b""
    while len(head) < 4 and (more := stream.read1(_CHUNK_BYTES)):
        head += more
    return head


def _encoding(head: bytes) -> str:
    for mark, kind in _NOT_TEXT.items():
        if head.startswith(mark):
            raise PuzzleError(f"it is {kind}")
    for mark, encoding in _WIDE_MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) * 8 > len(head):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were read off it put back, since a pipe cannot rewind."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)
