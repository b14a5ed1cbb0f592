"""A board part-way through solving.

open     a white square that may still take a bulb
dark     a white square that no bulb lights yet
source   an open square that could light a given dark one
"""

from dataclasses import dataclass
from typing import Self

from lampwright_solver.akari.board.bitboard import Layout, Numbers


@dataclass(slots=True)
class Position:
    layout: Layout
    numbers: Numbers
    bulbs: int
    open: int
    dark: int

    @classmethod
    def start(cls, layout: Layout, numbers: Numbers) -> Self:
        return cls(layout, numbers, 0, layout.white, layout.white)

    def copy(self) -> "Position":
        return Position(self.layout, self.numbers, self.bulbs, self.open, self.dark)

    def play(self, place: int, close: int) -> None:
        if place:
            light = self.layout.light(place)
            self.bulbs |= place
            self.dark &= ~light
            close |= light
        self.open &= ~close

    def finished(self) -> int:
        """The numbers that have their bulbs, and open sides left over."""
        layout = self.layout
        return layout.around(self.open) & self.numbers.reached(layout.tally(self.bulbs))

    def full(self) -> int:
        """The numbers that need every one of their open sides."""
        layout, numbers = self.layout, self.numbers
        have_spare_sides = numbers.exceeded(layout.tally(self.bulbs | self.open))
        return layout.around(self.open) & numbers.all & ~have_spare_sides

    def with_one_source(self) -> int:
        return self.dark & ~self.layout.lit_twice(self.open)

    def broken(self) -> tuple[int, int, int]:
        """Numbers with too many bulbs, numbers with too few sides, and squares with no source."""
        layout, numbers = self.layout, self.numbers
        return (
            numbers.exceeded(layout.tally(self.bulbs)),
            numbers.all & ~numbers.reached(layout.tally(self.bulbs | self.open)),
            self.dark & ~layout.light(self.open),
        )
