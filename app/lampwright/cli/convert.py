"""lampwright convert"""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import click

from lampwright.cli import BadInput, options
from lampwright.cli.legend import legend_options
from lampwright.cli.report import Report, refuse_to_overwrite_input, reporting
from lampwright.files.converting import converted
from lampwright.files.inputs import STDIN
from lampwright.files.output import FORMATS, format_of, require_format, save_in_folder
from lampwright.files.renderer import Renderer
from lampwright_solver.formats.reading import Entry, Legend
from lampwright_solver.games import GAMES, prove
from lampwright_solver.splits import Split
from lampwright_solver.values import PuzzleError, Record

_PROOF = "proof"


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@options.steps
@options.language
@options.split
@click.option(
    "--format",
    type=click.Choice([*FORMATS, _PROOF], case_sensitive=False),
    help="[default: by the extension of FILE, or else jsonl]",
)
@options.solution
@options.output
@options.force
@legend_options()
def convert(
    inputs: tuple[str, ...],
    steps: bool,
    language: str,
    split: Split | None,
    format: str | None,
    solution: bool,
    output: Path | None,
    force: bool,
    legend: Legend,
) -> None:
    """Rewrite puzzles in another format.

    An INPUT is a file of puzzles in any format, a game ID, a link, or - for standard input.
    Dimacs, svg and png take a file for each puzzle: for many, give -o FOLDER.
    Proof writes ID.cnf and ID.drup there, which show that a puzzle has no second solution.

    \b
    Examples:
      lampwright convert 3x2:a3cB --format puzzlink
      lampwright convert puzzles.txt --format svg --solution -o pictures
    """
    format = format or format_of(output)
    renderer = Renderer(format, steps, split, solution, language)
    refuse_to_overwrite_input(output, inputs or [STDIN])
    with reporting(uses_stdout=not output) as report:
        if format == _PROOF:
            _write_proofs(report, report.entries(inputs, legend), output, force)
            return
        records = _records(report, report.entries(inputs, legend), renderer)
        if first := next(records, None):
            with renderer.open(output, force=force) as file:
                for record in chain([first], records):
                    file.write(record)


def _write_proofs(
    report: Report, entries: Iterable[tuple[str, Entry]], folder: Path | None, force: bool
) -> None:
    if folder is None:
        raise BadInput("a proof is two files; give -o FOLDER")
    for place, entry in entries:
        try:
            verdict = prove(entry.board)
        except PuzzleError as error:
            report.unsound += 1
            report.warn(place, f"{error}, so no proof is written")
            continue
        try:
            files = GAMES[entry.board.game].proof(verdict)
        except PuzzleError as error:
            report.refuse(place, error)
            continue
        for extension, text in files.items():
            save_in_folder(folder, f"{entry.board.id}.{extension}", [text.encode()], force=force)


def _records(
    report: Report, entries: Iterable[tuple[str, Entry]], renderer: Renderer
) -> Iterator[Record]:
    for place, entry in entries:
        try:
            require_format(entry.board.game, renderer.format)
        except PuzzleError as error:
            report.refuse(place, error)
            continue
        record, warnings = converted(entry, renderer)
        for warning in warnings:
            report.warn(place, warning)
        yield record
