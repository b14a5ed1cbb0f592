"""A shape: the squares of a board that a request fixes as black or as white."""

from collections.abc import Sequence
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import Bitboard, Layout
from lampwright_solver.akari.making.walls.symmetry import orbits
from lampwright_solver.values import PuzzleError, Rows, Squares

BLACK, WHITE, EITHER = "#", ".", "?"

_NUMBERS_AS_WALLS = str.maketrans("01234", BLACK * 5, " \t")
_MOST_SQUARES_NAMED = 12


class Shape(NamedTuple):
    black: Bitboard = 0
    white: Bitboard = 0

    @classmethod
    def of(cls, rows: Rows) -> "Shape":
        backwards = "/".join(rows)[::-1]
        black, white = ("".join("01"[s == kind] for s in backwards) for kind in (BLACK, WHITE))
        return cls(int(black, 2), int(white, 2))

    def made_symmetric(self, width: int, height: int, symmetry: str) -> "Shape":
        """Squares that the symmetry would make both black and white end up in both."""
        return Shape(*map(orbits(width, height, symmetry).with_images, self))


def shape_rows(value: object) -> Rows:
    """From a list of rows, or from text with a line or a "/" for each. Numbers are walls."""
    lines = value.replace("/", "\n").splitlines() if isinstance(value, str) else value
    if not isinstance(lines, Sequence) or not all(isinstance(line, str) for line in lines):
        raise PuzzleError("walls must be rows of # for black, . for white and ? for either")
    rows = tuple(filter(None, (line.translate(_NUMBERS_AS_WALLS) for line in lines)))
    if not rows:
        raise PuzzleError("walls has no rows")
    for number, row in enumerate(rows, 1):
        if strange := row.strip(BLACK + WHITE + EITHER):
            raise PuzzleError(
                f"row {number} of the walls has {strange[0]!r}; "
                "write # for black, . for white and ? for either"
            )
        if len(row) != len(rows[0]):
            raise PuzzleError(
                f"row {number} of the walls has {len(row)} squares, but row 1 has {len(rows[0])}"
            )
    if not "".join(rows).strip(BLACK):
        raise PuzzleError("the walls leave no white square")
    return rows


def require_symmetry(rows: Rows, symmetry: str) -> None:
    width, height, shape = len(rows[0]), len(rows), Shape.of(rows)
    if clashes := shape.white & shape.made_symmetric(width, height, symmetry).black:
        raise PuzzleError(
            f"the walls cannot have {symmetry} symmetry, as it would blacken "
            f"{named(Layout(width, height, 0).squares(clashes))}; leave out symmetry"
        )


def named(squares: Squares) -> str:
    more = len(squares) - _MOST_SQUARES_NAMED
    listed = "; ".join(f"row {r + 1}, column {c + 1}" for r, c in squares[:_MOST_SQUARES_NAMED])
    return f"{listed}; and {more} more" if more > 0 else listed
