"""Akari behind the Game protocol. What generating does not need is imported when it is used."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from lampwright_solver import records
from lampwright_solver.akari.making import generation
from lampwright_solver.akari.making.levels import level_of
from lampwright_solver.akari.making.spec import LEVELS, STYLES, AkariSpec, spec_from
from lampwright_solver.akari.reasoning.analysis import GRADES, MEASURE
from lampwright_solver.akari.reasoning.moves import TECHNIQUES
from lampwright_solver.grid import require_on_board, symmetry_free_hash
from lampwright_solver.protocol import Runs
from lampwright_solver.values import (
    Board,
    Hint,
    Puzzle,
    Squares,
    Step,
    Technique,
    Tile,
    Verdict,
    Violation,
)

_NUMBERS = {number: number for number in "01234"}


class Akari:
    name = "akari"
    title = "Akari"
    other_titles: Sequence[str] = ("Light Up", "Bijutsukan")
    symbols = ".#01234"
    square_names: Mapping[str, str] = {"white": ".", "black": "#", **_NUMBERS}
    spelling: Mapping[str, str] = {
        **dict.fromkeys((*".-_・□⬜", ""), "."),
        **dict.fromkeys("#xX*B■⬛", "#"),
        **_NUMBERS,
    }
    fact_names: Sequence[str] = records.fact_names(name)
    measure = MEASURE
    max_side = 200
    formats: Sequence[str] = ("puzzlink", "tatham", "pzprv3", "dimacs")
    levels = LEVELS
    styles: Sequence[str] = STYLES
    supply: Mapping[str, int] = {}
    runs: Runs | None = None

    @cached_property
    def techniques(self) -> Mapping[str, Technique]:
        from lampwright_solver.wording import ENGLISH

        return {name: ENGLISH.technique(name, stars) for name, stars in TECHNIQUES.items()}

    def spec(self, options: Mapping[str, Any]) -> AkariSpec:
        return spec_from(options)

    def generate(self, spec: AkariSpec, seed: int) -> Puzzle:
        return generation.generate(spec, seed)

    def solve(self, board: Board, *, grade: bool = True) -> Verdict:
        from lampwright_solver.akari import solving

        return solving.solve(board, grade=grade)

    def nearest_solution(self, board: Board, answer: Squares) -> Squares:
        """A sound board has only one."""
        return self.solve(board, grade=False).solution or ()

    def repair(self, board: Board) -> Board:
        from lampwright_solver.akari.repairing.drafts import repaired

        return repaired(board)

    def level_of(self, verdict: Verdict) -> str | None:
        return level_of(verdict)

    def nearest_level(self, puzzle: Puzzle) -> str:
        by_grade = dict(zip(GRADES, LEVELS, strict=False))
        return puzzle.level or by_grade.get(str(puzzle.facts["grade"]), "hard")

    def fingerprint(self, board: Board) -> int:
        return symmetry_free_hash(board)

    def explain(self, verdict: Verdict) -> Sequence[Step]:
        from lampwright_solver.akari.reasoning import explaining

        return explaining.explain(verdict)

    def hint(self, puzzle: Puzzle | Verdict, answer: Squares, dots: Squares) -> Hint:
        from lampwright_solver.akari.reasoning import explaining

        require_on_board(puzzle.board, (*answer, *dots))
        return explaining.hint(puzzle.board, puzzle.solution or (), answer, dots)

    def clauses(self, board: Board) -> Iterable[Sequence[int]]:
        from lampwright_solver.akari.sat.cnf import plain_clauses

        return plain_clauses(board)

    def proof(self, verdict: Verdict) -> Mapping[str, str]:
        from lampwright_solver.akari.sat.certificates import certificate

        return certificate(verdict.board, verdict.solution or ())

    def check(self, board: Board, answer: Squares) -> Sequence[Violation]:
        from lampwright_solver.akari.board import rules

        return rules.check(board, answer)

    def picture(self, board: Board, solution: Squares | None) -> Sequence[Sequence[Tile]]:
        from lampwright_solver.akari.board import rules

        bulbs, lit = set(solution or ()), rules.lit_by(board, solution or ())

        def tile(square: tuple[int, int], symbol: str) -> Tile:
            if symbol != rules.WHITE:
                return Tile("black", symbol.replace(rules.BLANK, ""))
            return Tile(
                "yellow" if square in lit else "white", mark="disc" if square in bulbs else None
            )

        return [[tile((r, c), s) for c, s in enumerate(row)] for r, row in enumerate(board.rows)]

    def position(self, board: Board, answer: Squares) -> Sequence[Sequence[Tile]]:
        return self.picture(board, answer)
