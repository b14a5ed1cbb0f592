"""Writes docs/techniques.md and its pictures: `python -m tests.manual.techniques`."""

from itertools import groupby
from pathlib import Path
from textwrap import fill

from lampwright.publish.pictures import step_svg
from lampwright_solver import Board, explain
from lampwright_solver.games import GAMES

DOCS = Path(__file__).parents[2] / "docs"

BOARDS = {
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
    "two_clues": "0.#..1/....2./..2.../...1../.2..../#..1.#",
    "counting": "..0#../....../1..2.1/1.#..#/....../..01..",
    "three_clues": "#...1./..1.../1...../.....1/...2../.1...#",
    "what_if": "......./.1...1./.11.11./......./.##.1#./.1...1./.......",
    "search": ".#......../#.......#./#...2...../.1.2....3./.....#.#../..2.1...../.#....2.#./"
    ".....#...#/.3.......2/........#.",
    "chase": "00000/01000/11100/01010/00111",
    "top_row": "11100/01000/00100/01110/00100",
}

HEADINGS = {
    1: "One star: one clue at a time",
    2: "Two stars: a bulb that would do harm at once",
    3: "Three stars: two clues together",
    4: "Four stars: three clues together",
    5: "Five stars: trials",
    None: "Lights Out",
}

OPENING = """\
# Techniques

Every step of a solution, and every hint, uses one of these techniques. An Akari has as many
[stars](rules-and-grades.md#stars) as the hardest technique that it needs.

Lampwright drew each picture from a real step, and the words below it are that step's own. A small
dot is a square that is already ruled out. The clues of the step are outlined, a bulb with rays is
one that it places, and a cross is a square that it rules out.
"""


def files():
    """The content of each file, by its path."""
    written, page = {}, [OPENING]
    for game in GAMES.values():
        for stars, techniques in groupby(game.techniques.items(), lambda item: item[1].stars):
            page.append(f"## {HEADINGS[stars]}\n")
            for name, (title, idea) in ((n, (t.title, t.idea)) for n, t in techniques):
                board = Board(game.name, tuple(BOARDS[name].split("/")))
                steps = explain(board)
                index = [step.technique for step in steps].index(name)
                picture = f"techniques/{name}.svg"
                written[DOCS / picture] = step_svg(board, steps[index], steps[:index])
                told = fill(
                    steps[index].labelled_text, 118, initial_indent="> ", subsequent_indent="> "
                )
                page.append(f"### {title}\n\n{fill(f'`{name}`: {idea}', 120)}\n")
                page.append(f"![{title}]({picture})\n\n{told}\n")
    return written | {DOCS / "techniques.md": "\n".join(page).encode()}


if __name__ == "__main__":
    for path, content in files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
