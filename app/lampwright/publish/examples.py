"""Small boards that teach, in books and in the manual. Slashes part their rows."""

from collections.abc import Sequence

from lampwright_solver import explain
from lampwright_solver.values import Board, Step

# Each uses all of its game's plainest techniques in a few steps. The second is a spare.
_TUTORIALS = {
    "akari": ("..1.1/...../2.0.0/...../2.1..", "....1/.2.1./...../.2.1./0...."),
    "lightsout": ("11111/01011/00100/00111/00000", "10011/00110/00000/00000/01100"),
}
# For each technique, a board that needs it early on.
_EXAMPLES = {
    "finished_number": "....2./.#.#../#...../.....#/..2.2./.3....",
    "full_number": "..#1../.3###./....../....../.##11./..#1..",
    "one_source": ".2..1./....../#.1#.1/#.##.#/....../.0..#.",
    "corner_of_three": "..#.../#..3../....1./.3..../..2..#/...#..",
    "blocked_number": "#..#.#/....../...2#./.2#.../....../1.#..1",
    "blocked_square": ".#...#/...#../#...2./.1...1/..2.../#...1.",
    "diagonal_pair": "1...../.3..2./...#../..1.../.2..1./.....#",
    "shared_side": ".....#/1.2.../...3../..#.../...3.2/#.....",
    "facing_sides": "....1./.#..1./.#..../....#./.3..1./.#....",
    "shared_lines": "....../...3../2...#./.2...#/..2.../......",
    "squeezed_sides": "....../#.1..3/....../....../1..1.#/......",
    "number_and_square": ".1..1./....../.12.../...21./....../.0..#.",
    "two_squares": ".#..#./....../1.1.../...#.#/....../.0..1.",
    "two_clues": ".##.../..1..1/1...../.....1/#..1../...1#.",
    "counting": "..0#../....../1..2.1/1.#..#/....../..01..",
    "three_clues": "..10../....../#..#.1/1.2..0/....../..#0..",
    "what_if": "......./.1...1./.11.11./......./.##.1#./.1...1./.......",
    "search": ".#......../#.......#./#...2...../.1.2....3./.....#.#../..2.1...../.#....2.#./"
    ".....#...#/.3.......2/........#.",
    "chase": "00000/01000/11100/01010/00111",
    "top_row": "11100/01000/00100/01110/00100",
}


def tutorial_boards(game: str) -> list[Board]:
    return [Board(game, tuple(rows.split("/"))) for rows in _TUTORIALS[game]]


def example_of(game: str, technique: str, language: str) -> tuple[Board, Step, Sequence[Step]]:
    """A board, its first step with this technique, and the steps before that."""
    board = Board(game, tuple(_EXAMPLES[technique].split("/")))
    steps = explain(board, language=language)
    index = [step.technique for step in steps].index(technique)
    return board, steps[index], steps[:index]
