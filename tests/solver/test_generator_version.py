"""Within a generator version, a seed gives the same puzzle on every machine and Python.

A release in which any of these changes must give that generator a new version.
"""

import pytest

from lampwright_solver import generate

SHAPE = "??????/?##???/??????/??????/????.?"


@pytest.mark.parametrize(
    ("options", "version", "id", "difficulty"),
    [
        ({"level": "easy"}, 3, "qq6gsgsjjkggxfjo", 18),
        ({"level": "medium"}, 3, "fkjtg7a4ibqd4xuk", 64),
        ({"level": "hard"}, 3, "x4ndjhcfldr3ot6p", 109),
        ({"level": "hard", "style": "scatter"}, 3, "37v3t7efubftbipj", 125),
        ({"stars": 1}, 3, "5prtsgggsepqesxk", 44),
        ({"stars": 5}, 3, "brivgcbzdfo2pkln", 228),
        ({"stars": 3, "size": (40, 30)}, 3, "vtbw7kn7er7hsjeb", 1083),
        ({"stars": "2-3", "numbers": "12", "walls": SHAPE}, 3, "h3fjuxphft3l5s2l", 15),
        ({"game": "lightsout", "level": "easy"}, 1, "h4bbqme7y3kxhnm4", 4),
        ({"game": "lightsout", "level": "hard"}, 1, "t26avq5pdobdsvdj", 14),
    ],
)
def test_seed_1_gives_the_pinned_puzzle(options, version, id, difficulty):
    [puzzle] = generate(seed=1, **options)
    assert (puzzle.generator, puzzle.board.id, puzzle.difficulty) == (version, id, difficulty)
