"""A lesson for each technique: the solver's own steps and words, on small example boards."""

from collections.abc import Mapping
from functools import cache
from itertools import takewhile

from lampwright_solver import explain
from lampwright_solver.games import Game
from lampwright_solver.values import Board, Record, Step
from lampwright_solver.wording import Language


def lessons(game: Game, examples: Mapping[str, Record], words: Language) -> list[Record]:
    """`examples` has for each technique its `boards`, and the `practice` that follows them."""
    return [
        {
            "name": name,
            "title": words.technique(name).title,
            "stars": technique.stars,
            "moral": words.technique(name).idea,
            "practice": examples[name]["practice"],
            "boards": [_worked(game, name, board, words) for board in examples[name]["boards"]],
        }
        for name, technique in game.techniques.items()
    ]


def _worked(game: Game, technique: str, example: Record, words: Language) -> Record:
    """The board as it stands when the technique is first needed, and up to `steps` uses of it."""
    board = Board(game.name, tuple(example["rows"]))
    steps = _steps(board)
    before = list(takewhile(lambda step: step.technique != technique, steps))
    uses = list(takewhile(lambda step: step.technique == technique, steps[len(before) :]))
    shown = map(words.step, uses[: example.get("steps", 1)])
    return {
        "rows": board.rows,
        "start": {
            "answer": [square for step in before for square in step.place],
            "dots": [square for step in before for square in step.close],
        },
        "steps": [step.record() for step in shown],
    }


@cache
def _steps(board: Board) -> list[Step]:
    """Each language tells the same steps."""
    return explain(board)
