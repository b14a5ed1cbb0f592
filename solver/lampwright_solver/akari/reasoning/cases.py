"""Two or three clues without a named shape: a bulb somewhere leaves them no cases that fit."""

from collections.abc import Iterable

from lampwright_solver.akari.board.bitboard import Bitboard, each
from lampwright_solver.akari.reasoning.clues import Clue, Finding
from lampwright_solver.akari.reasoning.moves import Move


def move_by_cases(findings: Iterable[Finding]) -> Move | None:
    """Of these findings' squares, closes the one that leaves the fewest cases to go through."""
    choices = [(clues, square) for clues, closed in findings for square in each(closed)]
    if not choices:
        return None
    clues, square = min(choices, key=lambda choice: _count_cases(*choice))
    fewest_first = sorted(clues, key=lambda clue: len(cases_left(clue, square)))
    technique = "two_clues" if len(clues) == 2 else "three_clues"
    return Move(technique, tuple([clue.square for clue in fewest_first]), close=square)


def cases_left(clue: Clue, bulb: Bitboard) -> list[Bitboard]:
    """Where the clue's bulbs could still go, with one on that square."""
    return [bulbs for bulbs, closes in clue.ways if not closes & bulb]


def _count_cases(clues: Iterable[Clue], bulb: Bitboard) -> int:
    return sum([len(cases_left(clue, bulb)) for clue in clues])
