"""Labels a board train, validation or test, by nothing but the board."""

import re
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from lampwright_solver.games import Spec
from lampwright_solver.grid import symmetry_free_hash
from lampwright_solver.sampling import Exhausted, make_puzzles
from lampwright_solver.values import Board, Puzzle, PuzzleError

SPLITS = ("train", "validation", "test")
DEFAULT_SPLIT = "80/10/10"
_PARTS = 10_000
# A search gives up once it should have found this many boards of its split.
_EXPECTED_FINDS = 50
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


class Subset(NamedTuple):
    """The boards that have certain labels."""

    split: Split
    labels: tuple[str, ...] = SPLITS

    @classmethod
    def parse(cls, text: object) -> "Subset":
        """From a label or "all", with percentages if not the default: "test", "test:90/0/10"."""
        name, _, shares = str(text).strip().lower().partition(":")
        if name not in (*SPLITS, "all"):
            raise PuzzleError(
                f"{text!r:.40} is not a split; choose {', '.join(SPLITS)} or all, "
                "with any other percentages after a colon, as in test:90/0/10"
            )
        subset = cls(Split.parse(shares or DEFAULT_SPLIT), SPLITS if name == "all" else (name,))
        if not subset._parts():
            raise PuzzleError(f"the split {shares} gives no board to {name}")
        return subset

    def first_puzzle(self, spec: Spec, seed: int, excluded: frozenset[int] = frozenset()) -> Puzzle:
        """The first that `generate` makes from this seed, of those in the subset.

        `excluded` holds the `symmetry_free_hash` of each board to pass over.
        """
        tries = _EXPECTED_FINDS * _PARTS // self._parts() + 8 * len(excluded)  # 8 symmetries.
        with suppress(Exhausted):
            for puzzle in make_puzzles(spec, seed, tries):
                is_inside = self.split.label(puzzle.board) in self.labels
                if is_inside and symmetry_free_hash(puzzle.board) not in excluded:
                    return puzzle
        raise Exhausted(
            f"found no puzzle of this kind in {' or '.join(self.labels)}"
            f"{' that is not excluded' if excluded else ''}; ask for a larger size"
        )

    def _parts(self) -> int:
        parts = (*self.split, _PARTS - sum(self.split))
        return sum(parts[SPLITS.index(label)] for label in self.labels)
