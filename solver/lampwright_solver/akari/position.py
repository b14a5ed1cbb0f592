"""A board part-way through solving."""

from dataclasses import dataclass
from typing import Self

from lampwright_solver.akari.bitboard import Bitboard, Layout, Numbers


@dataclass(slots=True)
class Position:
    layout: Layout
    numbers: Numbers
    bulbs: Bitboard
    open: Bitboard
    unlit: Bitboard

    @classmethod
    def start(cls, layout: Layout, numbers: Numbers) -> Self:
        return cls(layout, numbers, 0, layout.white, layout.white)

    def copy(self) -> "Position":
        return Position(self.layout, self.numbers, self.bulbs, self.open, self.unlit)

    def play(self, place: Bitboard, close: Bitboard) -> None:
        if place:
            light = self.layout.light(place)
            self.bulbs |= place
            self.unlit &= ~light
            close |= light
        self.open &= ~close

    def needed(self, clue: Bitboard) -> int:
        """How many more bulbs a number or a white square needs."""
        if clue & self.layout.white:
            return 1 if clue & self.unlit else 0
        return self.numbers.at(clue) - (self.layout.around(clue) & self.bulbs).bit_count()

    def reach(self, clue: Bitboard) -> Bitboard:
        """A number's sides, or what a white square sees."""
        layout = self.layout
        return layout.sight(clue.bit_length()) if clue & layout.white else layout.around(clue)

    def spots(self, clue: Bitboard) -> Bitboard:
        """Where a clue's bulbs can go: a number's open sides, or an unlit square's sources."""
        return self.reach(clue) & self.open

    def finished(self) -> Bitboard:
        """The numbers that have their bulbs, and open sides left over."""
        layout = self.layout
        return layout.around(self.open) & self.numbers.reached(layout.tally(self.bulbs))

    def full(self) -> Bitboard:
        """The numbers that need every one of their open sides."""
        layout, numbers = self.layout, self.numbers
        have_spare_sides = numbers.exceeded(layout.tally(self.bulbs | self.open))
        return layout.around(self.open) & numbers.all & ~have_spare_sides

    def with_one_source(self) -> Bitboard:
        return self.unlit & ~self.layout.lit_twice(self.open)

    def broken(self) -> tuple[Bitboard, Bitboard, Bitboard]:
        """Numbers with too many bulbs, numbers with too few sides, and squares with no source."""
        layout, numbers = self.layout, self.numbers
        return (
            numbers.exceeded(layout.tally(self.bulbs)),
            numbers.all & ~numbers.reached(layout.tally(self.bulbs | self.open)),
            self.unlit & ~layout.light(self.open),
        )
