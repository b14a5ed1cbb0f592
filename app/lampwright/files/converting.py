"""The record of a board that was read: what solving finds, and what its file already said."""

from lampwright.files.output import RECORD_FORMATS
from lampwright.files.renderer import Renderer
from lampwright_solver.formats.reading import Entry
from lampwright_solver.games import GAMES
from lampwright_solver.records import STEP
from lampwright_solver.values import PuzzleError, Record, board_record


def converted(entry: Entry, renderer: Renderer) -> tuple[Record, list[str]]:
    """The record, and warnings."""
    board, stated = entry.board, entry.record
    record = board_record(board) | {"level": stated.get("level")} | entry.credits
    if not (renderer.solution or renderer.format in RECORD_FORMATS):
        return record, []
    warnings = []
    try:
        record = entry.puzzle().record()
    except PuzzleError as error:
        record["status"] = GAMES[board.game].solve(board, grade=False).status
        warnings.append(f"{error}, so no solution is written")
    record |= {name: stated[name] for name in ("teaches", "split", "steps") if name in stated}
    if "steps" in record and not renderer.steps and _has_outdated_steps(record):
        record["steps"] = renderer.steps_of(board)
    return record | renderer.extras(board), warnings


def _has_outdated_steps(record: Record) -> bool:
    """Another release's steps may lack fields, or add up to a difficulty on another scale."""
    steps = record["steps"]
    if not all(step.keys() >= STEP.keys() and type(step["effort"]) is int for step in steps):
        return True
    return record["difficulty"] not in (None, sum(step["effort"] for step in steps))
