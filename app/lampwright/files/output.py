"""Writes records in any format: many to a file or pipe, or a file to a puzzle."""

import filecmp
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple, Self

from lampwright.files import sinks
from lampwright.files.arguments import with_arguments
from lampwright.files.drafts import draft_of
from lampwright.files.sinks import OutputError, ResumePoint
from lampwright.system import uninterrupted
from lampwright_solver.formats import writing
from lampwright_solver.values import Board, Record

PICTURE_FORMATS = ("svg", "png")
ONE_TO_A_FILE = ("dimacs", *PICTURE_FORMATS)
PARQUET = "parquet"
RECORD_FORMATS = (*writing.RECORD_FORMATS, PARQUET)
FORMATS = (*writing.TEXT_FORMATS, PARQUET, *PICTURE_FORMATS)
_EXTENSIONS = {name: name for name in FORMATS} | {"txt": "text", "cnf": "dimacs"}
# A file with one of these would be taken for what it is not.
_FOREIGN = {"arrow", "bz2", "db", "html", "jpeg", "jpg", "pdf", "tsv", "xls", "xlsx"}
_FOREIGN |= {"xml", "xz", "zip", "zst"}

Rendered = tuple[str, bytes]
"""A record ready to be written: its id, where that names a file, and its bytes."""


def format_of(path: Path | None) -> str:
    """The format that a file's extension stands for."""
    extension = Path(path.name.lower().removesuffix(".gz")).suffix[1:] if path else ""
    if extension in _FOREIGN:
        raise OutputError(
            f"Lampwright does not write .{extension} here; the formats are {', '.join(FORMATS)}, "
            "and `lampwright book` makes a PDF"
        )
    return _EXTENSIONS.get(extension, "jsonl")


def require_format(game: str, format: str) -> None:
    if format not in (PARQUET, *PICTURE_FORMATS):
        writing.require_format(game, format)


def render(record: Record, format: str, solution: bool = False) -> Rendered:
    """The costly half of writing a record, which any process can do."""
    if format == PARQUET:
        record, format = with_arguments(record, json.dumps), "jsonl"
    if format not in ONE_TO_A_FILE:
        return "", writing.render(record, format).encode()
    board = Board(record["game"], tuple(record["rows"]))
    if format not in PICTURE_FORMATS:
        return board.id, writing.render(record, format).encode()
    from lampwright.publish import pictures

    squares = record.get("solution") if solution else None
    marks = None if squares is None else tuple((row, column) for row, column in squares)
    draw = pictures.svg if format == "svg" else pictures.png
    return board.id, draw(board, marks)


class _Stream:
    """The header waits for the first record, so that a run that fails at once writes nothing."""

    def __init__(self, write: Callable[[bytes], None], frame: writing.Frame) -> None:
        self._write = write
        self._header, self._separator, self._footer = map(str.encode, frame)
        self._begun = False

    def put(self, rendered: Rendered) -> None:
        if self._begun:
            self._write(self._separator + rendered[1])
            return
        with uninterrupted():
            self._write(self._header + rendered[1])
            self._begun = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, stopped: object, *_: object) -> None:
        """A run that stops early closes its JSON array too."""
        if not stopped and not self._begun:
            self._write(self._header + self._footer)
        elif self._begun and self._footer:
            with suppress(OutputError) if stopped else nullcontext():
                self._write(self._footer)


class _Files:
    """To NAME.svg, NAME-2.svg, …; or to PATH/ID.svg if the path is a folder or has no extension."""

    def __init__(self, path: Path | None, format: str, force: bool, resume: bool) -> None:
        if path is None and format == "png" and sys.stdout.isatty():
            raise OutputError("a png cannot be shown on a terminal; give -o FILE.png")
        if path is not None and sinks.is_gzip(path):
            raise OutputError(f"{format} is not written with gzip; give -o FILE.{format}")
        self._path = path
        self._format = format
        self._force = force
        self._resume = resume
        self._count = 0

    def put(self, rendered: Rendered) -> None:
        self.put_pieces(rendered[0], [rendered[1]])

    def put_pieces(self, name: str, pieces: Iterable[bytes]) -> None:
        path = self._path
        self._count += 1
        if path is None:
            if self._count > 1:
                raise OutputError(f"{self._format} holds one puzzle; for more, give -o FOLDER")
            sink = sinks.standard_output()
            for piece in pieces:
                sink.write(piece)
        elif path.suffix and not os.path.isdir(path):  # noqa: PTH112 (is_dir raises on a bad name)
            target = path.with_stem(f"{path.stem}-{self._count}") if self._count > 1 else path
            _save(target, pieces, force=self._force, may_be_there=self._resume)
        else:
            save_in_folder(path, f"{name}.{self._format}", pieces, force=self._force)


def save_in_folder(folder: Path, name: str, pieces: Iterable[bytes], *, force: bool) -> None:
    """A file that is there already, with the same content, is no error."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise sinks.cannot_write(folder, error) from error
    _save(folder / name, pieces, force=force, may_be_there=True)


def _save(target: Path, pieces: Iterable[bytes], *, force: bool, may_be_there: bool) -> None:
    with draft_of(target) as draft:
        is_kept = target.exists() and not force
        if is_kept and not may_be_there:
            raise sinks.already_exists(target)
        with draft.open("wb") as file:
            file.writelines(pieces)
        if is_kept:
            if not filecmp.cmp(draft, target, shallow=False):
                raise sinks.already_exists(target)
            draft.unlink()


class Output(NamedTuple):
    target: _Stream | _Files
    format: str
    solution: bool

    def write(self, record: Record) -> None:
        if isinstance(self.target, _Files) and self.format not in PICTURE_FORMATS:
            # The formula of an open board runs to hundreds of megabytes.
            board = Board(record["game"], tuple(record["rows"]))
            self.target.put_pieces(board.id, map(str.encode, writing.pieces(board, self.format)))
        else:
            self.put(render(record, self.format, self.solution))

    def put(self, rendered: Rendered) -> None:
        self.target.put(rendered)


@contextmanager
def open_output(
    path: Path | None,
    format: str,
    *,
    force: bool = False,
    solution: bool = False,
    resume_point: ResumePoint | None = None,
) -> Iterator[Output]:
    """None is standard output. `solution` goes into pictures; `resume_point` continues a file."""
    if format in ONE_TO_A_FILE:
        yield Output(_Files(path, format, force, resume=resume_point is not None), format, solution)
        return
    if format == PARQUET:
        from lampwright.files import parquet

        with parquet.open_file(path, force=force) as writer:
            yield Output(_Stream(writer.write, writing.Frame()), format, solution)
        return
    frame = writing.frame(format)
    if resume_point not in (None, ResumePoint()):
        frame = frame._replace(header="")
    with (
        sinks.open_sink(path, resume_point or (ResumePoint() if force else None)) as sink,
        _Stream(sink.write, frame) as stream,
    ):
        yield Output(stream, format, solution)
