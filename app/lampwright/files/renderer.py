"""How `generate`, `convert` and `bank export` write each puzzle."""

from contextlib import AbstractContextManager
from pathlib import Path

import lampwright_solver
from lampwright.files.output import (
    PICTURE_FORMATS,
    RECORD_FORMATS,
    Output,
    Rendered,
    open_output,
    render,
)
from lampwright.files.sinks import ResumePoint
from lampwright_solver.splits import Split
from lampwright_solver.values import Board, Puzzle, PuzzleError, Record


class Renderer:
    def __init__(
        self,
        format: str,
        steps: bool = False,
        split: Split | None = None,
        solution: bool = False,
        language: str = "en",
    ) -> None:
        self.format, self.steps, self.split = format, steps, split
        self.solution, self.language = solution, language
        for flag, given, formats in (
            ("--steps", self.steps, RECORD_FORMATS),
            ("--split", self.split, RECORD_FORMATS),
            ("--solution", self.solution, PICTURE_FORMATS),
        ):
            if given and self.format not in formats:
                raise PuzzleError(
                    f"{flag} goes with --format {'|'.join(formats)}, not {self.format}"
                )

    def extras(self, board: Board) -> Record:
        extras: Record = {"split": self.split.label(board)} if self.split else {}
        if self.steps:
            extras["steps"] = self.steps_of(board)
        return extras

    def steps_of(self, board: Board) -> list[Record]:
        return [step.record() for step in lampwright_solver.explain(board, language=self.language)]

    def render(self, puzzle: Puzzle) -> Rendered:
        return render(puzzle.record() | self.extras(puzzle.board), self.format, self.solution)

    def open(
        self, path: Path | None, *, force: bool, resume_point: ResumePoint | None = None
    ) -> AbstractContextManager[Output]:
        return open_output(
            path, self.format, force=force, solution=self.solution, resume_point=resume_point
        )
