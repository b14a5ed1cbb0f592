"""Lights Out as a Game: making, solving and explaining a board."""

from collections import Counter
from collections.abc import Iterator
from math import prod
from random import Random

from lampwright_solver.lightsout import rules, spec
from lampwright_solver.lightsout.algebra import lights_of, panel
from lampwright_solver.lightsout.spec import LEVELS, MIN_PAR, LightsOutSpec, facts_of
from lampwright_solver.protocol import Game, Runs
from lampwright_solver.values import (
    Board,
    Message,
    Puzzle,
    PuzzleError,
    Squares,
    Step,
    Verdict,
    hash64,
    message,
)

GENERATOR_VERSION = 1
_MAX_SCRAMBLES = 1000


def _generate(wanted: LightsOutSpec, seed: int) -> Puzzle:
    tiles = panel(*wanted.size)
    area = tiles.width * tiles.height
    random = Random(hash64(f"{wanted.game}/{wanted.level}/{wanted.stage}/{seed}") % 2**64)
    for _ in range(_MAX_SCRAMBLES):
        scramble = 0
        for _ in range(wanted.scramble):
            scramble ^= 1 << int(random.random() * area)
        lights = tiles.flips(scramble)
        presses = tiles.squares(tiles.solve(lights) or 0)
        if (par := len(presses)) >= MIN_PAR:
            board, facts = Board(wanted.game, tiles.rows(lights)), facts_of(wanted, par)
            return Puzzle(board, wanted.level, presses, par, facts, GENERATOR_VERSION, seed)
    raise PuzzleError(
        f"no scramble of a {tiles.width}×{tiles.height} board needed {MIN_PAR} presses or "
        "more; choose a larger size"
    )


def _solve(board: Board, *, grade: bool = True) -> Verdict:
    tiles = panel(board.width, board.height)
    presses = tiles.solve(lights_of(board.rows))
    if presses is None:
        return Verdict(board, "unsolvable", facts={"par": None})
    solution = tiles.squares(presses)
    par = len(solution) if tiles.searchable else None
    return Verdict(board, "solvable", solution, difficulty=len(solution), facts={"par": par})


def _nearest_solution(board: Board, answer: Squares) -> Squares:
    """The answer's presses, changed by the fewest that clear what it leaves lit."""
    if (rest := _solve(rules.play(board, answer)).solution) is None:
        return ()
    return tuple(square for square, times in Counter(answer + rest).items() if times % 2)


def _repair(board: Board) -> Board:
    tiles = panel(board.width, board.height)
    return Board(board.game, tiles.rows(tiles.made_solvable(lights_of(board.rows))))


def _level_of(verdict: Verdict) -> str | None:
    size = verdict.board.width, verdict.board.height
    fitting = (name for name, level in LEVELS.items() if level.size == size)
    return next(fitting, None) if len(verdict.solution or ()) >= MIN_PAR else None


def _nearest_level(puzzle: Puzzle) -> str:
    area = puzzle.board.width * puzzle.board.height
    return puzzle.level or min(LEVELS, key=lambda name: abs(prod(LEVELS[name].size) - area))


def _explain(verdict: Verdict) -> Iterator[Step]:
    """As light chasing: set the top row, and then press below every tile that is lit.

    Once the top row's presses are made, only the tile below can still darken a lit one. So any
    solution, taken in reading order, is such a chase.
    """
    board, presses = verdict.board, verdict.solution or ()
    on_top = sum(row == 0 for row, _ in presses)
    for done, press in enumerate(presses):
        row, left = max(press[0] - 1, 0), len(presses) - done - 1
        if done < on_top:
            why, nudge = _why_not_chase(rules.play(board, presses[:done]))
            told = [why, message("top_row", place=[press], count=on_top - done)]
            because = rules.flipped_by(board, press)
        else:
            because, nudge = [(row, press[1])], message("nudge.chase", row=row + 1)
            told = [message("chase", lit=because, place=[press])]
        ending = message("presses_left" if left else "cleared", count=left, presses=left)
        yield Step(
            told[-1].key,
            place=(press,),
            because=tuple(because),
            effort=1,
            look=tuple([(row, column) for column in range(board.width)]),
            messages=(*told, ending),
            nudge_message=nudge,
        )


def _why_not_chase(board: Board) -> tuple[Message, Message]:
    """The reason, and the nudge."""
    lights, chase = panel(board.width, board.height).chase(lights_of(board.rows))
    if lights:
        return message("top_row.stuck", count=lights.bit_count()), message("nudge.top_row_stuck")
    return message("top_row.longer", presses=chase.bit_count()), message("nudge.top_row")


def _hint(puzzle: Puzzle | Verdict, answer: Squares, dots: Squares) -> Step:
    if dots:
        raise PuzzleError("Lights Out has no dots")
    step = next(_explain(_solve(rules.play(puzzle.board, answer))), None)
    solved = message("solved.lightsout")
    return step or Step("solved", messages=(solved,), nudge_message=solved)


def _proof(verdict: Verdict) -> dict[str, str]:
    raise PuzzleError("Lights Out has no proof format, as a board may have many solutions")


LIGHTS_OUT = Game(
    name="lightsout",
    title="Lights Out",
    symbols="01",
    square_names={"lit": "1", "dark": "0"},
    spelling={"0": "0", "1": "1"},
    measure=1,
    max_side=spec.MAX_SIDE,
    formats=("tatham", "dimacs"),
    levels=LEVELS,
    supply={"easy": 1927},
    technique_stars={"chase": None, "top_row": None},
    runs=Runs(spec.at_stage, spec.score),
    spec=spec.spec_from,
    generate=_generate,
    solve=_solve,
    nearest_solution=_nearest_solution,
    repair=_repair,
    level_of=_level_of,
    nearest_level=_nearest_level,
    # Small boards are few, so turned and mirrored ones count as different.
    fingerprint=lambda board: hash64("/".join((board.game, *board.rows))),
    explain=_explain,
    hint=_hint,
    clauses=rules.clauses,
    proof=_proof,
    check=rules.check,
    picture=rules.picture,
    position=lambda board, answer: rules.picture(rules.play(board, answer), None),
)
