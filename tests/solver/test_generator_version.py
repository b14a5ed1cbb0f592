"""A seed's puzzle is fixed for each generator version.

A change that fails here must raise the game's GENERATOR_VERSION, and pin that version's puzzles.
"""

import pytest

from lampwright_solver import generate

LARGE = {"size": (40, 45), "symmetry": "mirror", "black": 25}


@pytest.mark.parametrize(
    ("game", "level", "options", "version", "pinned"),
    [
        ("akari", "easy", {}, 1, [("cwuszdhkbbvsaqm7", 3), ("grmc33p5i4yc3hse", 4)]),
        ("akari", "medium", {}, 1, [("ukix5f2fiift4hjo", 19), ("tb2dmb3uyops5nhr", 39)]),
        ("akari", "hard", {}, 1, [("nwcnf7tcacd4xnfl", 266), ("ju2wz5m43oce7gps", 65)]),
        ("akari", "hard", LARGE, 1, [("57nadi5zkbedrc6y", 1111)]),
        ("lightsout", "easy", {}, 1, [("h4bbqme7y3kxhnm4", 4), ("4vahn5jjjil4w7nw", 4)]),
        ("lightsout", "medium", {}, 1, [("xnbknwvbillwbjdi", 8), ("xu64k5uxm5ghtdo3", 8)]),
        ("lightsout", "hard", {}, 1, [("t26avq5pdobdsvdj", 14), ("yqurglr56pmhkgnl", 12)]),
    ],
)
def test_seed_1_gives_the_pinned_puzzles(game, level, options, version, pinned):
    puzzles = generate(game, level, len(pinned), seed=1, **options)
    assert {puzzle.generator for puzzle in puzzles} == {version}
    assert [(puzzle.board.id, puzzle.difficulty) for puzzle in puzzles] == pinned
