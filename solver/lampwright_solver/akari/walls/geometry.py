"""Questions about where squares lie, each answered for a whole board at once."""

from enum import IntEnum
from functools import lru_cache

from lampwright_solver.akari.bitboard import Bitboard, Layout, all_squares


class Spacing(IntEnum):
    """How far a new wall keeps from the others. Each rule includes those before it."""

    ANYWHERE = 0
    NOT_SIDE_BY_SIDE = 1
    NO_LONG_CHAINS = 2
    NOT_CORNER_TO_CORNER = 3
    NO_NARROW_GAPS = 4


class Geometry:
    def __init__(self, width: int, height: int) -> None:
        self.squares, self._stride = all_squares(width, height), width + 1
        self._first_row = (1 << width) - 1
        self._first_column = self.squares // self._first_row
        self._tally = Layout(width, height, 0).tally
        self.edge = self.squares & ~self._tally(self.squares)[3]

    def beside(self, squares: Bitboard) -> Bitboard:
        return self._sideways(squares) | self._up_and_down(squares)

    def near(self, squares: Bitboard, steps: int = 1) -> Bitboard:
        """The squares that a king in chess could reach in this many steps, or fewer."""
        for _ in range(steps):
            squares |= self._sideways(squares)
            squares |= self._up_and_down(squares)
        return squares

    def knight_moves(self, squares: Bitboard) -> Bitboard:
        wide = self._up_and_down(self._two_sideways(squares))
        return wide | self._sideways(self._up_and_down(squares, 2))

    def too_close(self, walls: Bitboard, spacing: Spacing) -> Bitboard:
        """The squares where a new wall would break the rule."""
        if spacing == Spacing.ANYWHERE:
            return walls
        beside = self.beside(walls)
        if spacing == Spacing.NOT_SIDE_BY_SIDE:
            return walls | beside
        if spacing == Spacing.NO_LONG_CHAINS:
            in_chains = walls & (beside | self._up_and_down(self._sideways(walls)))
            return walls | beside | self.near(in_chains)
        if spacing == Spacing.NOT_CORNER_TO_CORNER:
            return self.near(walls)
        return self.near(walls) | self._two_sideways(walls) | self._up_and_down(walls, 2)

    def in_long_runs(self, white: Bitboard) -> tuple[Bitboard, Bitboard]:
        """The squares with three white squares on either side in a line, and those with four."""
        across = down = white
        for _ in range(4):
            long = across | down
            across &= across << 1 & across >> 1
            down &= down << self._stride & down >> self._stride
        return long, across | down

    def in_voids(self, white: Bitboard) -> Bitboard:
        """The squares of every 3×3 window that is all white."""
        across = white & white << 1 & white >> 1
        return self.near(across & across << self._stride & across >> self._stride)

    def narrow_gaps(self, walls: Bitboard) -> Bitboard:
        """The white squares with a wall on two opposite sides."""
        stride, white = self._stride, self.squares ^ walls
        return ((walls << 1 & walls >> 1) | (walls << stride & walls >> stride)) & white

    def crowds_a_line(self, square: Bitboard, walls: Bitboard) -> bool:
        """Whether over two fifths of this square's row, or of its column, is walls."""
        row, column = divmod(square.bit_length() - 1, self._stride)
        lines = self._first_row << row * self._stride, self._first_column << column
        return any(5 * (line & walls).bit_count() > 2 * line.bit_count() for line in lines)

    def has_a_slab(self, walls: Bitboard) -> bool:
        """Whether some window of 2×3 squares, either way up, is all walls."""
        pairs = walls & walls >> 1
        blocks = pairs & pairs >> self._stride
        return bool(blocks & (blocks >> 1 | blocks >> self._stride))

    def dead_ends(self, white: Bitboard) -> Bitboard:
        return white & ~self._tally(white)[1]

    def connected(self, squares: Bitboard, white: Bitboard) -> bool:
        """Whether white paths link all these squares."""
        reached, stride = squares & -squares, self._stride
        while squares & ~reached:
            grown = reached | reached << 1 | reached >> 1 | reached << stride | reached >> stride
            if grown & white == reached:
                return False
            reached = grown & white
        return True

    def _sideways(self, squares: Bitboard) -> Bitboard:
        return (squares << 1 | squares >> 1) & self.squares

    def _two_sideways(self, squares: Bitboard) -> Bitboard:
        """A step at a time, since a shift by two would jump the spare column."""
        board = self.squares
        return ((squares << 1 & board) << 1 | (squares >> 1 & board) >> 1) & board

    def _up_and_down(self, squares: Bitboard, rows: int = 1) -> Bitboard:
        return (squares << rows * self._stride | squares >> rows * self._stride) & self.squares


geometry = lru_cache(maxsize=16)(Geometry)
