"""lampwright convert"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import click

from lampwright.cli import BadInput, options
from lampwright.cli.report import Report, legend_options, refuse_to_overwrite_input, reporting
from lampwright.files import output
from lampwright.files.inputs import STDIN
from lampwright_solver.formats.reading import Entry, Legend
from lampwright_solver.formats.writing import pieces, require_format
from lampwright_solver.games import GAMES, prove
from lampwright_solver.records import STEP
from lampwright_solver.values import PuzzleError, Record, board_record

_Entries = Iterator[tuple[str, Entry]]


@click.command()
@options.inputs
@options.destination(format=options.format_option("proof"))
@legend_options()
def convert(inputs: tuple[str, ...], destination: options.Destination, legend: Legend) -> None:
    """Rewrite puzzles in another format.

    An INPUT is a file of puzzles in any format, a game ID, a link, or - for standard input.
    Dimacs, svg and png take a file for each puzzle: for many, give -o FOLDER.
    Proof writes ID.cnf and ID.drup there, which show that a puzzle has no second solution.

    \b
    Examples:
      lampwright convert 3x2:a3cB --format puzzlink
      lampwright convert puzzles.txt --format svg --solution -o pictures
    """
    renderer, path, force = destination
    refuse_to_overwrite_input(path, inputs or [STDIN])
    with reporting(uses_stdout=not path) as report:
        if renderer.format == "proof":
            _write_proofs(report, report.entries(inputs, legend), destination)
            return
        entries = _writable(report, report.entries(inputs, legend), renderer.format)
        if not (first := next(entries, None)):
            return
        with renderer.open(path, force=force) as file:
            for place, entry in chain([first], entries):
                if isinstance(file, output.Files) and renderer.format == "dimacs":
                    # The formula of an open board runs to hundreds of megabytes.
                    file.put_pieces(entry.board.id, map(str.encode, pieces(entry.board, "dimacs")))
                else:
                    file.put(_converted(report, place, entry, renderer))


def _writable(report: Report, entries: _Entries, format: str) -> _Entries:
    for place, entry in entries:
        try:
            require_format(entry.board.game, format)
            yield place, entry
        except PuzzleError as error:
            report.refuse(place, error)


def _converted(
    report: Report, place: str, entry: Entry, renderer: output.Renderer
) -> output.Rendered:
    """The record has what solving finds, and what the input already said."""
    board, stated = entry.board, entry.record
    record = board_record(board) | {"level": stated.get("level")} | entry.credits
    if renderer.solution or renderer.format in output.RECORD_FORMATS:
        try:
            record = entry.puzzle().record()
        except PuzzleError as error:
            record["status"] = GAMES[board.game].solve(board, grade=False).status
            report.warn(place, f"{error}, so no solution is written")
    if renderer.format in output.RECORD_FORMATS:
        record |= {name: stated[name] for name in ("teaches", "split", "steps") if name in stated}
        if "steps" in record and _has_outdated_steps(record):
            renderer = replace(renderer, steps=True)
    return renderer.render_record(record, board)


def _has_outdated_steps(record: Record) -> bool:
    """Another release's steps may lack fields, or add up to a difficulty on another scale."""
    for step in record["steps"]:
        if any(step.get(name) is None for name, field in STEP.items() if not field.nullable):
            return True
    efforts = [step["effort"] for step in record["steps"] if type(step["effort"]) is int]
    return record["difficulty"] not in (None, sum(efforts))


def _write_proofs(report: Report, entries: _Entries, destination: options.Destination) -> None:
    if (folder := destination.path) is None:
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
            name = f"{entry.board.id}.{extension}"
            output.save_in_folder(folder, name, [text.encode()], force=destination.force)
