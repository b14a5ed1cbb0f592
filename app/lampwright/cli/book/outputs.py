"""The files that `lampwright book` writes."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from lampwright.cli import BadInput
from lampwright.cli.report import refuse_to_overwrite_input
from lampwright.files import sinks
from lampwright.files.output import Renderer, format_of
from lampwright_solver.formats.writing import RECORD_FORMATS
from lampwright_solver.values import Puzzle


def require_free(
    output: Path, cover: Path | None, saved: Path | None, read: Sequence[str], force: bool
) -> None:
    """Refuse now what would otherwise fail after the work, or with only some files written."""
    for path, kind, flag in ((output, "book", "-o"), (cover, "cover", "--cover")):
        if path and path.suffix.lower() != ".pdf":
            raise BadInput(f"a {kind} is a PDF; give {flag} FILE.pdf, not {str(path)!r}")
    if saved and format_of(saved) not in (*RECORD_FORMATS, "text"):
        raise BadInput(f"--save-puzzles writes a file such as FILE.jsonl, not {str(saved)!r}")
    paths = list(filter(None, (output, cover, saved)))
    for path in paths:
        refuse_to_overwrite_input(path, read)
        with suppress(OSError):  # Writing the file will say what is wrong with its name.
            if not path.parent.is_dir():
                raise BadInput(f"cannot write to {path}: there is no folder {path.parent}")
            if path.exists() and not force:
                raise sinks.already_exists(path)
    if any(one.resolve() == other.resolve() for one, other in combinations(paths, 2)):
        raise BadInput("the book, its cover and its saved puzzles each need a file of their own")


def write_pdf(path: Path, content: bytes, force: bool) -> None:
    with sinks.open_sink(path, sinks.ResumePoint() if force else None) as file:
        file.write(content)


def save_puzzles(path: Path, puzzles: Sequence[Puzzle], force: bool) -> None:
    renderer = Renderer(format_of(path))
    with renderer.open(path, force=force) as output:
        for puzzle in puzzles:
            output.put(renderer.render(puzzle))
