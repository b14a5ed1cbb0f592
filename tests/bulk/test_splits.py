from collections import Counter

import pytest

from lampwright_solver import generate
from lampwright_solver.splits import Split
from lampwright_solver.values import Board


def symmetries(rows):
    for _ in range(4):
        rows = tuple("".join(column) for column in zip(*rows[::-1], strict=True))
        yield from (rows, rows[::-1])


@pytest.mark.parametrize("game", ["akari", "lightsout"])
def test_turned_and_mirrored_boards_share_a_split(game):
    split = Split.parse("34/33/33")
    for puzzle in generate(game, "easy", 40, seed=1):
        assert len({split.label(Board(game, rows)) for rows in symmetries(puzzle.board.rows)}) == 1


@pytest.mark.parametrize("text", ["80/10/10", "90/0/10", "49.5/50/0.5"])
def test_the_shares_are_as_asked(text):
    split = Split.parse(text)
    labels = Counter(split.label(Board("lightsout", (f"1{n:014b}0",))) for n in range(10_000))
    for name, share in zip(["train", "validation", "test"], text.split("/"), strict=True):
        assert labels[name] == pytest.approx(100 * float(share), rel=0.05, abs=60 * (share != "0"))


def test_labels_never_change():
    """A model trained on last year's train split must not meet it in this year's test split."""
    split = Split.parse("34/33/33")
    labels = [split.label(Board("akari", (f".{number}.", "..#"))) for number in "01234#"]
    assert labels == ["test", "validation", "test", "test", "test", "train"]
