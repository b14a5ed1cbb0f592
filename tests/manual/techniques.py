"""Writes docs/techniques.md and its pictures: `python -m tests.manual.techniques`."""

from itertools import groupby
from pathlib import Path
from textwrap import fill

from lampwright.publish.examples import example_of
from lampwright.publish.pictures import step_svg
from lampwright_solver.games import GAMES

DOCS = Path(__file__).parents[2] / "docs"

HEADINGS = {
    1: "One star: one clue at a time",
    2: "Two stars: a bulb that would do harm at once",
    3: "Three stars: two clues together",
    4: "Four stars: three clues together",
    5: "Five stars: large counts, and trials",
    None: "Lights Out",
}

OPENING = """\
# Techniques

Every step of a solution, and every hint, uses one of these techniques. An Akari has as many
[stars](rules.md#stars) as the hardest technique that it needs.

Lampwright drew each picture from a real step, and the words below it are that step's own. A small
dot is a square that is already ruled out. The clues of the step are outlined, a bulb with rays is
one that it places, and a cross is a square that it rules out. A bar joins squares that see each
other.
"""


def files():
    """The content of each file, by its path."""
    written, page = {}, [OPENING]
    for game in GAMES.values():
        for stars, techniques in groupby(game.techniques.items(), lambda item: item[1].stars):
            page.append(f"## {HEADINGS[stars]}\n")
            for name, (title, idea) in ((n, (t.title, t.idea)) for n, t in techniques):
                board, step, earlier = example_of(game.name, name, "en")
                picture = f"techniques/{name}.svg"
                written[DOCS / picture] = step_svg(board, step, earlier)
                told = fill(step.labelled_text, 118, initial_indent="> ", subsequent_indent="> ")
                page.append(f"### {title}\n\n{fill(f'`{name}`: {idea}', 120)}\n")
                page.append(f"![{title}]({picture})\n\n{told}\n")
    return written | {DOCS / "techniques.md": "\n".join(page).encode()}


if __name__ == "__main__":
    for path, content in files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
