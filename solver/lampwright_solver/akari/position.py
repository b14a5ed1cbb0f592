"""A board part-way through solving.

open     a white square that may still take a bulb
dark     a white square that no bulb lights yet
source   an open square that could light a given dark one
"""

from dataclasses import dataclass
from typing import Self

from lampwright_solver.akari.bitboard import Layout, Numbers, bit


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

    def assuming(self, literal: int) -> "Position":
        """A copy with a bulb on this cell, or with none if the cell is negated."""
        trial = self.copy()
        if literal > 0:
            trial.play(bit(literal), 0)
        else:
            trial.play(0, bit(-literal))
        return trial

    def finished_and_full(self) -> tuple[int, int]:
        """Of the numbers with open sides, those that need none of them and those that need all."""
        layout, numbers = self.layout, self.numbers
        live = layout.around(self.open) & numbers.all
        if not live:
            return 0, 0
        finished = numbers.reached(layout.tally(self.bulbs))
        has_spare_sides = numbers.exceeded(layout.tally(self.bulbs | self.open))
        return live & finished, live & ~has_spare_sides

    def with_one_source(self) -> int:
        return self.dark & ~self.layout.coverage(self.open)[1]

    def broken(self) -> tuple[int, int, int]:
        """Numbers with too many bulbs, numbers with too few sides, and squares with no source."""
        layout, numbers = self.layout, self.numbers
        return (
            numbers.exceeded(layout.tally(self.bulbs)),
            numbers.all & ~numbers.reached(layout.tally(self.bulbs | self.open)),
            self.dark & ~layout.light(self.open),
        )
