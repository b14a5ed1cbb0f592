"""A seed's puzzle is fixed for each generator version.

A change that fails here must give that generator a new version, and pin that version's puzzles.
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


@pytest.mark.parametrize(
    ("options", "pinned"),
    [
        ({"stars": 1}, ["zsevcu77osiz7g5j", "lqhe3etz4nechjgw"]),
        ({"stars": 2}, ["3gfbybox7vpc3db3", "pshfvyw6eey3ikq3"]),
        ({"stars": 3}, ["wol4q4fi76uqlvkq", "7klviexyhrevhrrd"]),
        ({"stars": 4}, ["q7ijdzowh7arefr2", "zzbucjkfdd47uyau"]),
        ({"stars": 5}, ["xi5tvtym57ji6u7t", "3n4bd34n4p4yurux"]),
        ({"level": "easy", "style": "crafted"}, ["46h5i5yvebggp5c2", "hyit5sdkgkertkvz"]),
        ({"level": "medium", "style": "crafted"}, ["fsaehg6jmb5z4vhl", "4qacue45gheggh7l"]),
        ({"level": "hard", "style": "crafted"}, ["jf3fqgxrz7rsi2e3", "6v2qrda6ejdojuyp"]),
        ({"stars": 3, "size": (40, 30)}, ["7wx4npuixqxnvabg"]),
        ({"stars": 2, "style": "scatter"}, ["qqa54ptwinshgkqh", "235guu4p2w32efbv"]),
        (
            {"stars": "2-3", "numbers": "12", "walls": "??????/?##???/??????/??????/????.?"},
            ["oui35qjfxnmkiu6u", "uv4v2d7vb3g5vagm"],
        ),
    ],
)
def test_seed_1_gives_the_pinned_puzzles_to_order(options, pinned):
    puzzles = generate(count=len(pinned), seed=1, **options)
    assert [(puzzle.generator, puzzle.board.id) for puzzle in puzzles] == [(2, id) for id in pinned]
