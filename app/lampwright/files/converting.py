"""The record of a board that was read: what solving finds, and what its file already said."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from lampwright_solver.games import GAMES, at_stage, prove_and_grade
from lampwright_solver.reading import Entry
from lampwright_solver.values import Puzzle, PuzzleError, Record
from lampwright_solver.writing import EXTRA_COLUMNS


def converted(
    entry: Entry, *, solve: bool, columns: Sequence[str] | None = None
) -> tuple[Record, list[str]]:
    """The record, and warnings. `columns` are the extra ones of a csv, where that is the format."""
    board = entry.board
    record: Record = {"id": board.id, "game": board.game, "level": entry.record.get("level")}
    record |= {"width": board.width, "height": board.height, "rows": list(board.rows)}
    warnings = []
    if solve:
        try:
            record = puzzle_of(entry).record()
        except PuzzleError as error:
            status = GAMES[board.game].solve(board, grade=False).status
            record |= {"status": status, "solution": None}
            warnings.append(f"{error}, so no solution is written")
    given = [name for name in EXTRA_COLUMNS if name in entry.record]
    kept = given if columns is None else columns
    record |= {name: entry.record.get(name) for name in kept}
    warnings += [
        f"{name} is left out: the first record gave the csv no such column"
        for name in given
        if name not in kept
    ]
    return record, warnings


def puzzle_of(entry: Entry) -> Puzzle:
    """Prove and grade a board. The level and stage of its record stand, if it can have them."""
    stated = entry.record
    puzzle = replace(
        prove_and_grade(entry.board), generator=stated.get("generator"), seed=stated.get("seed")
    )
    with suppress(PuzzleError):
        levelled = replace(puzzle, level=stated.get("level", puzzle.level))
        return at_stage(levelled, stated.get("stage"))
    return puzzle
