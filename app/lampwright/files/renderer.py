"""How `generate`, `convert` and `bank export` write each puzzle."""

from contextlib import AbstractContextManager
from pathlib import Path

from lampwright.files.output import (
    PICTURE_FORMATS,
    RECORD_FORMATS,
    Output,
    Rendered,
    open_output,
    render,
)
from lampwright.files.sinks import ResumePoint
from lampwright.files.splits import Split
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, Puzzle, PuzzleError, Record
from lampwright_solver.writing import fitted, header


class Renderer:
    def __init__(
        self,
        format: str,
        steps: bool = False,
        split: Split | None = None,
        solution: bool = False,
        fields: tuple[str, ...] = (),
        language: str = "en",
    ) -> None:
        """`fields` says which of stars, style, title and author a csv needs a column for."""
        self.format, self.steps, self.split = format, steps, split
        self.solution, self.fields, self.language = solution, fields, language
        for flag, given, formats in (
            ("--steps", self.steps, RECORD_FORMATS),
            ("--split", self.split, RECORD_FORMATS),
            ("--solution", self.solution, PICTURE_FORMATS),
        ):
            if given and self.format not in formats:
                raise PuzzleError(
                    f"{flag} goes with --format {'|'.join(formats)}, not {self.format}"
                )

    @property
    def extra_columns(self) -> list[str]:
        flags = {"split": self.split, "steps": self.steps}
        return [*[name for name, given in flags.items() if given], *self.fields]

    @property
    def header(self) -> bytes:
        return header(self.format, self.extra_columns).encode()

    def extras(self, board: Board) -> Record:
        extras: Record = {"split": self.split.label(board)} if self.split else {}
        if self.steps:
            from lampwright_solver.wording import language_named

            game = GAMES[board.game]
            steps = game.explain(game.solve(board, grade=False))
            extras["steps"] = [language_named(self.language).step(step).record() for step in steps]
        return extras

    def render(self, puzzle: Puzzle) -> Rendered:
        record = puzzle.record() | self.extras(puzzle.board)
        if self.format == "csv":
            record = fitted(record, self.extra_columns)
        return render(record, self.format, self.solution)

    def open(
        self, path: Path | None, *, force: bool, resume_point: ResumePoint | None = None
    ) -> AbstractContextManager[Output]:
        return open_output(
            path,
            self.format,
            force=force,
            extra_columns=self.extra_columns,
            resume_point=resume_point,
        )
