"""Writes records in any format: many to a file or pipe, or a file to a puzzle."""

import filecmp
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

import lampwright_solver
from lampwright.files import sinks
from lampwright.files.sinks import OutputError, ResumePoint
from lampwright.system import uninterrupted
from lampwright_solver.formats import writing
from lampwright_solver.splits import Split
from lampwright_solver.values import Board, Puzzle, PuzzleError, Record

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


@dataclass(frozen=True)
class Renderer:
    """How each puzzle is written. Rendering is the costly half, which any process can do."""

    format: str
    steps: bool = False
    split: Split | None = None
    solution: bool = False
    language: str = "en"

    def __post_init__(self) -> None:
        for flag, given, formats in (
            ("--steps", self.steps, RECORD_FORMATS),
            ("--split", self.split, RECORD_FORMATS),
            ("--solution", self.solution, PICTURE_FORMATS),
        ):
            if given and self.format not in formats:
                choices = "|".join(formats)
                raise PuzzleError(f"{flag} goes with --format {choices}, not {self.format}")

    def render(self, puzzle: Puzzle) -> Rendered:
        return self.render_record(puzzle.record(), puzzle.board)

    def render_record(self, record: Record, board: Board) -> Rendered:
        if self.format in PICTURE_FORMATS:
            from lampwright.publish import pictures

            squares = record.get("solution") if self.solution else None
            marks = None if squares is None else tuple((row, column) for row, column in squares)
            return board.id, (pictures.svg if self.format == "svg" else pictures.png)(board, marks)
        if self.split:
            record = record | {"split": self.split.label(board)}
        if self.steps:
            steps = lampwright_solver.explain(board, language=self.language)
            record = record | {"steps": [step.record() for step in steps]}
        if self.format == PARQUET:
            return "", parquet_line(record)
        return record["id"], writing.render(record, self.format).encode()

    @contextmanager
    def open(
        self, path: Path | None, *, force: bool, resume_point: ResumePoint | None = None
    ) -> Iterator["Stream | Files"]:
        """None is standard output. A `resume_point` continues a file."""
        if self.format in ONE_TO_A_FILE:
            yield Files(path, self.format, force, resume=resume_point is not None)
        elif self.format == PARQUET:
            from lampwright.files import parquet

            with parquet.open_file(path, force=force) as write:
                yield Stream(write, writing.Frame())
        else:
            frame = writing.frame(self.format)
            if resume_point not in (None, ResumePoint()):
                frame = frame._replace(header="")
            with (
                sinks.open_sink(path, resume_point or (ResumePoint() if force else None)) as sink,
                Stream(sink.write, frame) as stream,
            ):
                yield stream


def parquet_line(record: Record) -> bytes:
    return writing.render(writing.with_arguments(record, json.dumps), "jsonl").encode()


class Stream:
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

    def __enter__(self) -> "Stream":
        return self

    def __exit__(self, stopped: object, *_: object) -> None:
        """A run that stops early closes its JSON array too."""
        if not stopped and not self._begun:
            self._write(self._header + self._footer)
        elif self._begun and self._footer:
            with suppress(OutputError) if stopped else nullcontext():
                self._write(self._footer)


class Files:
    """To NAME.svg, NAME-2.svg, …; or to PATH/ID.svg if the path is a folder or has no extension."""

    def __init__(self, path: Path | None, format: str, force: bool, resume: bool) -> None:
        if path is None and format == "png" and sys.stdout.isatty():
            raise OutputError("a png cannot be shown on a terminal; give -o FILE.png")
        if path is not None and sinks.is_gzip(path):
            raise OutputError(f"{format} is not written with gzip; give -o FILE.{format}")
        self.path, self.format, self.force, self.resume = path, format, force, resume
        self.count = 0

    def put(self, rendered: Rendered) -> None:
        self.put_pieces(rendered[0], [rendered[1]])

    def put_pieces(self, name: str, pieces: Iterable[bytes]) -> None:
        path = self.path
        self.count += 1
        if path is None:
            if self.count > 1:
                raise OutputError(f"{self.format} holds one puzzle; for more, give -o FOLDER")
            for piece in pieces:
                sinks.standard_output().write(piece)
        elif path.suffix and not os.path.isdir(path):  # noqa: PTH112 (is_dir raises on a bad name)
            target = path.with_stem(f"{path.stem}-{self.count}") if self.count > 1 else path
            _save(target, pieces, force=self.force, may_be_there=self.resume)
        else:
            save_in_folder(path, f"{name}.{self.format}", pieces, force=self.force)


def save_in_folder(folder: Path, name: str, pieces: Iterable[bytes], *, force: bool) -> None:
    """A file that is there already, with the same content, is no error."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise sinks.cannot_write(folder, error) from error
    _save(folder / name, pieces, force=force, may_be_there=True)


def _save(target: Path, pieces: Iterable[bytes], *, force: bool, may_be_there: bool) -> None:
    with sinks.draft_of(target) as draft:
        with draft.open("wb") as file:
            file.writelines(pieces)
        if target.exists() and not force:
            if not (may_be_there and filecmp.cmp(draft, target, shallow=False)):
                raise sinks.already_exists(target)
            draft.unlink()
