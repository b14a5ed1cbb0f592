"""Within a generator version, a seed gives the same puzzle on every machine and Python.

A release in which any of these changes must give that generator a new version.
"""

import pytest

from lampwright_solver import generate

SHAPE = "??????/?##???/??????/??????/????.?"


@pytest.mark.parametrize(
    ("options", "version", "id", "difficulty"),
    [
        ({"level": "easy"}, 3, "cwj2arutrwksz5mv", 18),
        ({"level": "medium"}, 3, "cew6w3st5pequ5o2", 44),
        ({"level": "hard"}, 3, "st2to4bryuyskmtp", 76),
        ({"level": "hard", "style": "scatter"}, 3, "mfvbxqvghie2op4n", 80),
        ({"stars": 1}, 3, "sfe6rbr57y2nv7em", 44),
        ({"stars": 5}, 3, "b4bqwztvx2wg3lqr", 179),
        ({"stars": 3, "size": (40, 30)}, 3, "f3d35vcyv7c7qcrk", 563),
        ({"stars": "2-3", "numbers": "12", "walls": SHAPE}, 3, "qm6hbasch57ftme6", 17),
        ({"game": "lightsout", "level": "easy"}, 1, "h4bbqme7y3kxhnm4", 4),
        ({"game": "lightsout", "level": "hard"}, 1, "t26avq5pdobdsvdj", 14),
    ],
)
def test_seed_1_gives_the_pinned_puzzle(options, version, id, difficulty):
    [puzzle] = generate(seed=1, **options)
    assert (puzzle.generator, puzzle.board.id, puzzle.difficulty) == (version, id, difficulty)
