"""The record of a board that was read: what solving finds, and what its file already said."""

from contextlib import suppress
from dataclasses import replace

from lampwright_solver.games import GAMES, at_stage, prove_and_grade
from lampwright_solver.reading import Entry
from lampwright_solver.values import Puzzle, PuzzleError, Record


def converted(entry: Entry, *, solve: bool) -> tuple[Record, list[str]]:
    """The record, and warnings."""
    board = entry.board
    record: Record = {"id": board.id, "game": board.game, "level": entry.record.get("level")}
    record |= {"width": board.width, "height": board.height, "rows": list(board.rows)}
    warnings = []
    if solve:
        try:
            record = puzzle_of(entry).record()
        except PuzzleError as error:
            status = GAMES[board.game].solve(board, grade=False).status
            record |= {"status": status, "solution": None} | entry.credits
            warnings.append(f"{error}, so no solution is written")
    record |= {name: entry.record[name] for name in ("split", "steps") if name in entry.record}
    return record, warnings


def puzzle_of(entry: Entry) -> Puzzle:
    """Prove and grade a board. The level and stage of its record stand, if it can have them."""
    stated = entry.record
    puzzle = entry.with_origin(prove_and_grade(entry.board))
    with suppress(PuzzleError):
        levelled = replace(puzzle, level=stated.get("level", puzzle.level))
        return at_stage(levelled, stated.get("stage"))
    return puzzle
