"""Lights Out behind the Game protocol. What generating does not need is imported when used."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import prod
from random import Random
from typing import Any

from lampwright_solver import protocol, records
from lampwright_solver.hashing import hash64
from lampwright_solver.lightsout.algebra import lights_of, panel
from lampwright_solver.lightsout.runs import Runs, facts_of
from lampwright_solver.lightsout.spec import LEVELS, MAX_SIDE, MIN_PAR, LightsOutSpec, spec_from
from lampwright_solver.values import (
    Board,
    Hint,
    Puzzle,
    PuzzleError,
    Squares,
    Step,
    Technique,
    Tile,
    Verdict,
    Violation,
)

GENERATOR_VERSION = 1
_MAX_SCRAMBLES = 1000


class LightsOut:
    name = "lightsout"
    title = "Lights Out"
    other_titles: Sequence[str] = ()
    symbols = "01"
    square_names: Mapping[str, str] = {"lit": "1", "dark": "0"}
    spelling: Mapping[str, str] = {"0": "0", "1": "1"}
    fact_names: Sequence[str] = records.fact_names(name)
    measure = 1
    max_side = MAX_SIDE
    formats: Sequence[str] = ("tatham", "dimacs")
    levels = LEVELS
    styles: Sequence[str] = ()
    supply: Mapping[str, int] = {"easy": 1927}
    runs: protocol.Runs | None = Runs()

    @cached_property
    def techniques(self) -> Mapping[str, Technique]:
        from lampwright_solver.wording import ENGLISH

        return {name: ENGLISH.technique(name, None) for name in ("chase", "top_row")}

    def spec(self, options: Mapping[str, Any]) -> LightsOutSpec:
        return spec_from(options)

    def generate(self, spec: LightsOutSpec, seed: int) -> Puzzle:
        tiles = panel(*spec.size)
        area = tiles.width * tiles.height
        random = Random(hash64(f"{self.name}/{spec.level}/{spec.stage}/{seed}") % 2**64)
        for _ in range(_MAX_SCRAMBLES):
            scramble = 0
            for _ in range(spec.scramble):
                scramble ^= 1 << int(random.random() * area)
            lights = tiles.flips(scramble)
            presses = tiles.squares(tiles.solve(lights) or 0)
            if (par := len(presses)) >= MIN_PAR:
                board, facts = Board(self.name, tiles.rows(lights)), facts_of(spec, par)
                return Puzzle(board, spec.level, presses, par, facts, GENERATOR_VERSION, seed)
        raise PuzzleError(
            f"no scramble of a {tiles.width}×{tiles.height} board needed {MIN_PAR} presses or "
            "more; choose a larger size"
        )

    def solve(self, board: Board, *, grade: bool = True) -> Verdict:
        tiles = panel(board.width, board.height)
        presses = tiles.solve(lights_of(board.rows))
        if presses is None:
            return Verdict(board, "unsolvable", facts={"par": None})
        solution = tiles.squares(presses)
        par = len(solution) if tiles.searchable else None
        return Verdict(board, "solvable", solution, difficulty=len(solution), facts={"par": par})

    def nearest_solution(self, board: Board, answer: Squares) -> Squares:
        """The answer's presses, changed by the fewest that clear what it leaves lit."""
        tiles, pressed = panel(board.width, board.height), 0
        for row, column in answer:
            pressed ^= 1 << row * board.width + column
        rest = tiles.solve(lights_of(board.rows) ^ tiles.flips(pressed))
        return () if rest is None else tiles.squares(pressed ^ rest)

    def repair(self, board: Board) -> Board:
        tiles = panel(board.width, board.height)
        return Board(self.name, tiles.rows(tiles.made_solvable(lights_of(board.rows))))

    def level_of(self, verdict: Verdict) -> str | None:
        board = verdict.board
        fitting = (
            name for name, spec in LEVELS.items() if (board.width, board.height) == spec.size
        )
        return next(fitting, None) if len(verdict.solution or ()) >= MIN_PAR else None

    def nearest_level(self, puzzle: Puzzle) -> str:
        area = puzzle.board.width * puzzle.board.height
        return puzzle.level or min(LEVELS, key=lambda name: abs(prod(LEVELS[name].size) - area))

    def fingerprint(self, board: Board) -> int:
        """Small boards are few, so turned and mirrored ones count as different."""
        return hash64("/".join((self.name, *board.rows)))

    def explain(self, verdict: Verdict) -> Sequence[Step]:
        from lampwright_solver.lightsout import chasing

        return list(chasing.steps(verdict.board, verdict.solution or ()))

    def hint(self, puzzle: Puzzle | Verdict, answer: Squares, dots: Squares) -> Hint:
        from lampwright_solver.lightsout import chasing, rules

        if dots:
            raise PuzzleError("Lights Out has no dots")
        board = rules.play(puzzle.board, answer)
        return chasing.hint(board, self.solve(board).solution or ())

    def clauses(self, board: Board) -> Iterable[Sequence[int]]:
        from lampwright_solver.lightsout import rules

        return rules.clauses(board)

    def proof(self, verdict: Verdict) -> Mapping[str, str]:
        raise PuzzleError("Lights Out has no proof format, as a board may have many solutions")

    def check(self, board: Board, answer: Squares) -> Sequence[Violation]:
        from lampwright_solver.lightsout import rules

        return rules.check(board, answer)

    def picture(self, board: Board, solution: Squares | None) -> Sequence[Sequence[Tile]]:
        pressed = set(solution or ())
        return [
            [
                Tile(
                    "yellow" if tile == "1" else "grey", mark="ring" if (r, c) in pressed else None
                )
                for c, tile in enumerate(row)
            ]
            for r, row in enumerate(board.rows)
        ]

    def position(self, board: Board, answer: Squares) -> Sequence[Sequence[Tile]]:
        from lampwright_solver.lightsout import rules

        return self.picture(rules.play(board, answer), None)
