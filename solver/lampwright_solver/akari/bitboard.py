"""A board as big integers, so that one operation works on every square at once.

The square at (row, column) is bit `row * stride + column` of a bitboard. The stride is one more
than the width. That spare column is always empty, so a shift by 1 moves every square sideways
without wrapping into the next row, and a shift by the stride moves every square up or down.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import compress, count
from typing import NamedTuple

from lampwright_solver.values import Rows, Square, Squares

Bitboard = int
"""A set of squares. One square is often passed as a set of one."""
Cell = int
"""One square as a number: its bit's position plus 1. That is also its SAT variable."""
Tally = tuple[Bitboard, Bitboard, Bitboard, Bitboard]
"""The squares that have at least 1, 2, 3 and 4 neighbours in some set."""
_Jumps = list[tuple[int, Bitboard]]

_SPARSE, _LONG = 6, 3000
_BITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")
_ONLY = {kept: str.maketrans({s: "01"[s == kept] for s in ".#01234?/"}) for kept in ".#01234"}
_HEX_AS_SYMBOLS = str.maketrans("0123456", "#01234.")


def cells(squares: Bitboard) -> list[Cell]:
    """In reading order."""
    # With many squares, reading the binary digits is quicker than clearing one bit at a time.
    if squares.bit_count() * _SPARSE > min(squares.bit_length(), _LONG):
        return list(compress(count(1), bin(squares)[:1:-1].encode().translate(_BITS_AS_BYTES)))
    found = []
    while cell := squares.bit_length():
        found.append(cell)
        squares ^= 1 << cell - 1
    return found[::-1]


def each(squares: Bitboard) -> Iterator[Bitboard]:
    """One square at a time, in reading order."""
    while squares:
        square = squares & -squares
        yield square
        squares ^= square


def bit(cell: Cell) -> Bitboard:
    return 1 << cell - 1


def mask_of(cells: Iterable[Cell]) -> Bitboard:
    """The cells must be distinct."""
    return sum([1 << cell for cell in cells]) >> 1


def first(squares: Bitboard) -> Bitboard:
    """The first square in reading order."""
    return squares & -squares


@lru_cache(maxsize=64)
def all_squares(width: int, height: int) -> Bitboard:
    """Every square of a board."""
    stride = width + 1
    first_column = ((1 << stride * height) - 1) // ((1 << stride) - 1)
    return first_column * ((1 << width) - 1)


class Layout:
    """Which squares are white, and what follows from that alone."""

    def __init__(self, width: int, height: int, white: Bitboard) -> None:
        self.width, self.height, self.stride = width, height, width + 1
        self.white, self.board = white, all_squares(width, height)
        self._axes = (_jumps(white, 1), _jumps(white, self.stride))
        self._sights: dict[Cell, Bitboard] = {}

    def around(self, squares: Bitboard) -> Bitboard:
        """The neighbours of these squares. Some may lie off the board, so intersect the result."""
        return squares << 1 | squares >> 1 | squares << self.stride | squares >> self.stride

    def tally(self, squares: Bitboard) -> Tally:
        """Counts each square's neighbours in this set: first by axis, and then both together."""
        left, right = squares << 1, squares >> 1
        above, below = squares << self.stride, squares >> self.stride
        one_across, two_across = left | right, left & right
        one_down, two_down = above | below, above & below
        return (
            one_across | one_down,
            two_across | two_down | (one_across & one_down),
            (two_across & one_down) | (one_across & two_down),
            two_across & two_down,
        )

    def light(self, bulbs: Bitboard) -> Bitboard:
        """The squares that bulbs on these white squares light, their own included.

        Light spreads by jumps of 1, 2, 4… squares, each made only where no wall is in the way.
        Every jump doubles how far it has got, so a run of n squares takes about log n of them.
        """
        across = down = bulbs
        for shift, clear in self._axes[0]:
            across |= ((across << shift) & clear) | ((across & clear) >> shift)
        for shift, clear in self._axes[1]:
            down |= ((down << shift) & clear) | ((down & clear) >> shift)
        return across | down

    def sight(self, cell: Cell) -> Bitboard:
        """`light` for one square, cached."""
        if (seen := self._sights.get(cell)) is None:
            seen = self._sights[cell] = self.light(bit(cell))
        return seen

    def runs_through(self, square: Bitboard) -> tuple[Bitboard, Bitboard]:
        """A white square's run across, and its run down."""
        seen, row = self.sight(square.bit_length()), self.row(self.square(square)[0])
        return seen & row, (seen & ~row) | square

    def row(self, row: int) -> Bitboard:
        """A row's white squares."""
        return self.white & (((1 << self.width) - 1) << row * self.stride)

    def lit_twice(self, bulbs: Bitboard) -> Bitboard:
        return self.coverage(bulbs)[1]

    def coverage(self, bulbs: Bitboard) -> tuple[Bitboard, Bitboard]:
        """The squares that at least one of these bulbs would light, and at least two.

        A square without a bulb is lit twice if it is lit both across and down. And if a run holds
        two bulbs, all of it is. To find those runs, light is sent forwards only: a bulb whose
        previous square is lit that way is the run's second.
        """
        twice, lit = 0, []
        for jumps in self._axes:
            ahead = behind = bulbs
            for shift, clear in jumps:
                ahead |= (ahead << shift) & clear
                behind |= (behind & clear) >> shift
            lit.append(ahead | behind)
            if jumps and (crowded := bulbs & (ahead << jumps[0][0]) & jumps[0][1]):
                for shift, clear in jumps:
                    crowded |= ((crowded << shift) & clear) | ((crowded & clear) >> shift)
                twice |= crowded
        across, down = lit
        lit_both_ways = (across & down) ^ bulbs
        return across | down, twice | lit_both_ways

    def nearest(self, squares: Bitboard, start: Bitboard) -> Bitboard:
        """The first that `outward` would give."""
        if start and squares.bit_count() > 1:
            stride, board = self.stride, self.board
            while not start & squares:
                start |= (start << 1 | start >> 1 | start << stride | start >> stride) & board
            squares &= start
        return squares & -squares

    def outward(self, squares: Bitboard, start: Bitboard) -> Iterator[Bitboard]:
        """One square at a time, those nearest to `start` first. Without one, in reading order."""
        reached = start or squares
        while squares:
            if ring := squares & reached:
                yield from each(ring)
                squares ^= ring
            reached |= self.around(reached) & self.board

    @cached_property
    def runs(self) -> tuple[dict[Cell, list[Cell]], dict[Cell, list[Cell]]]:
        """Each white cell's run across, and its run down."""
        across: dict[Cell, list[Cell]] = {}
        down: dict[Cell, list[Cell]] = {}
        for cell in cells(self.white):
            run = across[cell] = across.get(cell - 1) or []
            run.append(cell)
            run = down[cell] = down.get(cell - self.stride) or []
            run.append(cell)
        return across, down

    def square(self, square: Bitboard) -> Square:
        return divmod(square.bit_length() - 1, self.stride)

    def squares(self, squares: Bitboard) -> Squares:
        return tuple([divmod(cell - 1, self.stride) for cell in cells(squares)])

    def mask(self, squares: Squares) -> Bitboard:
        return sum(1 << row * self.stride + column for row, column in set(squares))


def _jumps(white: Bitboard, shift: int) -> _Jumps:
    """For n = 1, 2, 4…, the shift for n squares, and the whites with n white squares behind."""
    jumps = []
    clear = white & white << shift
    while clear:
        jumps.append((shift, clear))
        clear &= clear << shift
        shift *= 2
    return jumps


class Numbers(NamedTuple):
    """The black squares that show each number."""

    zero: Bitboard
    one: Bitboard
    two: Bitboard
    three: Bitboard
    four: Bitboard

    @classmethod
    def counting(cls, tally: Tally, walls: Bitboard) -> "Numbers":
        """Number these walls by the bulbs of a tally."""
        one, two, three, four = tally
        return cls(~one, one ^ two, two ^ three, three ^ four, four).only(walls)

    @property
    def all(self) -> Bitboard:
        return self.zero | self.one | self.two | self.three | self.four

    def only(self, mask: Bitboard) -> "Numbers":
        return Numbers(*[shown & mask for shown in self])

    def at(self, square: Bitboard) -> int:
        """The number that this square shows."""
        for number, shown in enumerate(self):
            if square & shown:
                return number
        raise AssertionError("the square has no number")

    def reached(self, tally: Tally) -> Bitboard:
        """The numbers with at least as many tallied neighbours as they show."""
        zero, one, two, three, four = self
        return zero | one & tally[0] | two & tally[1] | three & tally[2] | four & tally[3]

    def exceeded(self, tally: Tally) -> Bitboard:
        zero, one, two, three, _ = self
        return zero & tally[0] | one & tally[1] | two & tally[2] | three & tally[3]

    def one_short(self, tally: Tally) -> Bitboard:
        _, one, two, three, four = self
        return (one | two & tally[0] | three & tally[1] | four & tally[2]) & ~self.reached(tally)


def squares_with(symbol: str, rows: Rows) -> Bitboard:
    return int("/".join(rows)[::-1].translate(_ONLY[symbol]), 2)


def from_rows(rows: Rows) -> tuple[Layout, Numbers]:
    white, *numbers = (squares_with(symbol, rows) for symbol in ".01234")
    return Layout(len(rows[0]), len(rows), white), Numbers(*numbers)


def to_rows(layout: Layout, numbers: Numbers) -> Rows:
    # Each bitboard's binary digits are read as hexadecimal, which gives every square a digit of
    # its own. Multiplied by a code for its symbol and added up, they spell the board.
    digits = sum(code * int(f"{m:b}", 16) for code, m in enumerate((*numbers, layout.white), 1))
    size = layout.stride * layout.height
    text = f"{digits:0{size}x}"[::-1].translate(_HEX_AS_SYMBOLS)
    return tuple([text[start : start + layout.width] for start in range(0, size, layout.stride)])
