"""Labels a board train, validation or test, by nothing but the board."""

import re
from decimal import Decimal
from typing import NamedTuple

from lampwright_solver.sampling import symmetry_free_hash
from lampwright_solver.values import Board, PuzzleError

SPLITS = ("train", "validation", "test")
_PARTS = 10_000
_PERCENT = r"\s*(\d{1,3}(?:\.\d{1,2})?)\s*"


class Split(NamedTuple):
    """The shares of train and validation, in hundredths of a percent. Test takes the rest."""

    train: int
    validation: int

    @classmethod
    def parse(cls, text: str) -> "Split":
        match = re.fullmatch("/".join([_PERCENT] * 3), text)
        parts = [int(Decimal(share) * 100) for share in match.groups()] if match else []
        if sum(parts) != _PARTS:
            raise PuzzleError(
                f"{text!r} is not a split; give the percentages of train, validation and test, "
                "adding up to 100, such as 80/10/10 or 90/0/10"
            )
        return cls(parts[0], parts[1])

    def label(self, board: Board) -> str:
        place = symmetry_free_hash(board) % _PARTS
        if place < self.train:
            return "train"
        return "validation" if place < self.train + self.validation else "test"


def data_file(split: str) -> str:
    """Where a split lies in a dataset's folder."""
    return f"data/{split}.parquet"
