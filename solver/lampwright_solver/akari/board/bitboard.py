"""A board as big integers, so that one operation works on every square at once.

mask     a set of squares: bit `row * stride + column` for each. The stride is one more than the
         width; that spare column keeps a shift from wrapping into the next row
cell     one square, named by its bit's position plus 1, which is also its SAT variable
run      white squares in a line between walls or edges; a square lies in one across and one down
tally    four masks: the squares with at least 1, 2, 3 and 4 neighbours in some mask
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

from lampwright_solver.values import Rows, Squares

Bitboard = int
Cell = int
Tally = tuple[Bitboard, Bitboard, Bitboard, Bitboard]
_Hops = list[tuple[int, int]]

_SPARSE, _LONG = 6, 3000
_BITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")
_SYMBOLS = ".#01234"
_ONLY = {
    symbol: str.maketrans({s: "01"[s == symbol] for s in _SYMBOLS + "/"}) for symbol in _SYMBOLS
}
_HEX_AS_SYMBOLS = str.maketrans("0123456", "#01234.")


def cells(mask: int) -> list[int]:
    """In reading order. A few are quickest to peel off, and many to read from the digits."""
    if mask.bit_count() * _SPARSE > min(mask.bit_length(), _LONG):
        return list(compress(count(1), bin(mask)[:1:-1].encode().translate(_BITS_AS_BYTES)))
    found = []
    while cell := mask.bit_length():
        found.append(cell)
        mask ^= 1 << cell - 1
    return found[::-1]


def bit(cell: int) -> int:
    return 1 << cell - 1


def mask_of(cells: Iterable[int]) -> int:
    """The cells must be distinct."""
    return sum([1 << cell for cell in cells]) >> 1


def first(mask: int) -> int:
    """The mask's first square in reading order, as a mask."""
    return mask & -mask


def whole(width: int, height: int) -> int:
    """Every square of a board."""
    stride = width + 1
    return ((1 << stride * height) - 1) // ((1 << stride) - 1) * ((1 << width) - 1)


class Layout:
    """Which squares are white, and what follows from that alone."""

    def __init__(self, width: int, height: int, white: int) -> None:
        self.width, self.height, self.stride = width, height, width + 1
        self.white = white
        self._axes = (_hops(white, 1), _hops(white, self.stride))
        self._sights: dict[int, int] = {}

    def around(self, mask: int) -> int:
        """The squares beside any in the mask. Spills off the board, so intersect the result."""
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def tally(self, mask: int) -> Tally:
        left, right, above, below = mask << 1, mask >> 1, mask << self.stride, mask >> self.stride
        one_across, two_across = left | right, left & right
        one_down, two_down = above | below, above & below
        return (
            one_across | one_down,
            two_across | two_down | one_across & one_down,
            two_across & one_down | one_across & two_down,
            two_across & two_down,
        )

    def light(self, bulbs: int) -> int:
        """The squares that bulbs on these white squares light, their own included."""
        across = down = bulbs
        for shift, clear in self._axes[0]:
            across |= across << shift & clear | (across & clear) >> shift
        for shift, clear in self._axes[1]:
            down |= down << shift & clear | (down & clear) >> shift
        return across | down

    def sight(self, cell: int) -> int:
        """`light` for one square, remembered."""
        if (seen := self._sights.get(cell)) is None:
            seen = self._sights[cell] = self.light(bit(cell))
        return seen

    def lit_twice(self, bulbs: int) -> int:
        """The squares that two or more of these bulbs would light."""
        twice, on_both_axes = 0, ~bulbs
        for hops in self._axes:
            ahead = behind = bulbs
            for shift, clear in hops:
                ahead |= ahead << shift & clear
                behind |= (behind & clear) >> shift
            on_both_axes &= ahead | behind
            if hops and (crowded := bulbs & ahead << hops[0][0] & hops[0][1]):
                for shift, clear in hops:
                    crowded |= crowded << shift & clear | (crowded & clear) >> shift
                twice |= crowded
        return twice | on_both_axes

    @cached_property
    def runs(self) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
        """Each white cell's run across, and its run down."""
        across: dict[int, list[int]] = {}
        down: dict[int, list[int]] = {}
        for cell in cells(self.white):
            run = across[cell] = across.get(cell - 1) or []
            run.append(cell)
            run = down[cell] = down.get(cell - self.stride) or []
            run.append(cell)
        return across, down

    def squares(self, mask: int) -> Squares:
        return tuple([divmod(cell - 1, self.stride) for cell in cells(mask)])

    def mask(self, squares: Squares) -> int:
        return sum(1 << row * self.stride + column for row, column in set(squares))


def _hops(white: int, shift: int) -> _Hops:
    """Doubling distances along one axis, each with the squares whose view back is that long."""
    hops = []
    clear = white & white << shift
    while clear:
        hops.append((shift, clear))
        clear &= clear << shift
        shift *= 2
    return hops


class Numbers(NamedTuple):
    """The black squares that show each number."""

    zero: int
    one: int
    two: int
    three: int
    four: int

    @classmethod
    def counting(cls, tally: Tally, walls: int) -> "Numbers":
        """Number these walls by the bulbs of a tally."""
        one, two, three, four = tally
        return cls(
            walls & ~one,
            walls & (one ^ two),
            walls & (two ^ three),
            walls & (three ^ four),
            walls & four,
        )

    @property
    def all(self) -> int:
        return self.zero | self.one | self.two | self.three | self.four

    def only(self, mask: int) -> "Numbers":
        return Numbers(*[shown & mask for shown in self])

    def at(self, square: int) -> int:
        """The number on a one-square mask."""
        _, one, two, three, four = self
        return (
            1
            if square & one
            else 2
            if square & two
            else 3
            if square & three
            else 4 * bool(square & four)
        )

    def reached(self, tally: Tally) -> int:
        zero, one, two, three, four = self
        return zero | one & tally[0] | two & tally[1] | three & tally[2] | four & tally[3]

    def exceeded(self, tally: Tally) -> int:
        zero, one, two, three, _ = self
        return zero & tally[0] | one & tally[1] | two & tally[2] | three & tally[3]

    def one_short(self, tally: Tally) -> int:
        _, one, two, three, four = self
        return (one | two & tally[0] | three & tally[1] | four & tally[2]) & ~self.reached(tally)


def from_rows(rows: Rows) -> tuple[Layout, Numbers]:
    text = "/".join(rows)[::-1]
    white, *numbers = (int(text.translate(_ONLY[symbol]), 2) for symbol in ".01234")
    return Layout(len(rows[0]), len(rows), white), Numbers(*numbers)


def to_rows(layout: Layout, numbers: Numbers) -> Rows:
    # Reading a mask's binary digits as hexadecimal gives each square a digit of its own to add to.
    digits = sum(code * int(f"{m:b}", 16) for code, m in enumerate((*numbers, layout.white), 1))
    size = layout.stride * layout.height
    text = f"{digits:0{size}x}"[::-1].translate(_HEX_AS_SYMBOLS)
    return tuple([text[start : start + layout.width] for start in range(0, size, layout.stride)])
