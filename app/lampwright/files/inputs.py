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
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any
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
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Western text has its accents one or two at a time. Japanese pairs a high byte with any other.
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{3}|(?:[\x81-\x9f].){2}")
# How Polish or Czech looks in the Western code page, and no Western language does.
_GARBLED = "[£¥¯³¹¾ŒœŸìŠšŽž][a-zà-ÿ]|È[a-u]|[aeiouy][³¿œŸ]|[aeiouy]ñ(?![aeiouà-ü])|è[aeiouáí]|ø[áí]"
_CENTRAL_EUROPEAN = re.compile(_GARBLED.encode("cp1252"))
_FILE_NAME = re.compile(r".*\.(?:txt|csv|tsv|jsonl?|gz|cnf|parquet|xlsx|ods)")


def read_inputs(sources: Sequence[str], legend: Legend = NO_LEGEND) -> Iterator[tuple[str, Item]]:
    """Each puzzle with the name of its source. No sources means standard input.

    A refusal of a source as a whole has the line 0.
    """
    if not sources and sys.stdin is not None and sys.stdin.isatty():
        raise PuzzleError("give a file, an ID or a link, or - to type a puzzle in")
    for position, given in enumerate(sources or [STDIN], 1):
        if _is_puzzle(given):
            yield from ((f"input {position}", item) for item in read_text(given, legend))
            continue
        for source in _files_of(given):
            name = source if len(source) <= 200 and source.isprintable() else excerpt(source)
            name = "standard input" if source == STDIN else name
            try:
                with opened(source) as file:
                    yield from read_stream(file, name, legend)
            except FileNotFoundError:
                yield name, Refusal(0, "no such file")
            except OSError as error:
                yield name, Refusal(0, f"cannot be read: {(error.strerror or str(error)).lower()}")
            except PuzzleError as error:
                yield name, Refusal(0, str(error))


def opened(source: str) -> AbstractContextManager[Any]:
    if source == STDIN and sys.stdin is None:
        raise PuzzleError("it is closed")
    if re.match(r"https?://", source):
        raise PuzzleError("the link holds no board, and Lampwright does not fetch pages")
    return nullcontext(sys.stdin.buffer) if source == STDIN else Path(source).open("rb")


def read_stream(
    file: io.BufferedReader | io.BytesIO, name: str, legend: Legend
) -> Iterator[tuple[str, Item]]:
    """Each puzzle with the name of the file, or of its sheet in a workbook."""
    head = file.getvalue() if isinstance(file, io.BytesIO) else file.peek()
    if head.startswith(b"PK\x03\x04"):
        from lampwright.files.workbooks import read_workbook

        return read_workbook(file, name, legend)
    if head.startswith(b"{\\rtf"):
        raise PuzzleError("it is rich text (RTF); save it as plain text")
    if head.startswith(b"PAR1"):
        from lampwright.files import parquet

        chunks = parquet.json_lines(file)
    else:
        chunks = _decoded(gzip.GzipFile(fileobj=file) if head.startswith(b"\x1f\x8b") else file)
    return ((name, item) for item in read(chunks, legend))


def whole_text(path: Path, most: int) -> str:
    """A whole file of at most so many characters, decoded as puzzles are."""
    text = ""
    try:
        with path.open("rb") as stream:
            for chunk in _decoded(stream):
                if len(text := text + chunk) > most:
                    raise PuzzleError(f"it is over the limit of {most:,} characters")
    except (OSError, PuzzleError) as error:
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
        return bool(source) and any(map(path.samefile, _files_of(source))) and path.is_file()
    except (OSError, ValueError, AttributeError):
        return False


def data_file(split: str) -> str:
    """Where a split lies in a dataset's folder."""
    return f"data/{split}.parquet"


def _files_of(source: str) -> list[str]:
    """A dataset's folder stands for the files of its splits, and any other source for itself."""
    paths = [Path(source, data_file(split)) for split in SPLITS]
    # Path.is_file raises on a name that is too long, as an ID may be.
    return list(filter(os.path.isfile, map(str, paths))) or [source]


def _is_puzzle(source: str) -> bool:
    """A name such as "1" or "x" is a mistyped file, although it is also a row of squares."""
    try:
        if source == STDIN or (source and Path(source).exists()):
            return False
    except OSError as error:
        return error.errno == errno.ENAMETOOLONG
    return not source or "\n" in source or (is_code(source) and not _FILE_NAME.fullmatch(source))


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
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise PuzzleError("the gzip file is damaged or cut short") from None


def _encoding(data: bytes) -> str:
    """A title or two are too little for chardet, so it is told what to look at and to expect.

    Another code page than the Western one is a candidate only if some words speak for it.
    """
    import chardet

    words = [] if b"\0" in data else re.split(rb"[\s,;]", data)
    candidates = [*_UNICODE, "cp1252"]
    if other_script := list(filter(_OTHER_SCRIPT.search, words)):
        candidates += ["cp1251", "cp932", "cp949", "gb18030"]
    if central_european := list(filter(_CENTRAL_EUROPEAN.search, words)):
        candidates.append("cp1250")
    sample = b"\n".join([*(other_script or central_european), b""])
    found = chardet.detect(sample or data, include_encodings=candidates)
    if not found["encoding"]:
        raise PuzzleError(f"it is not text, but {found['mime_type']}")
    return found["encoding"]
