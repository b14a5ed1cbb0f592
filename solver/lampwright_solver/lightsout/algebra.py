"""Lights Out as linear algebra over GF(2).

A set of tiles is an int whose bit `row * width + column` is set for each. Presses in the top
row force all the others ("chasing" the lights down), so the system has only `width` unknowns.
A *quiet* set of presses changes nothing; all solutions differ by quiet sets.
"""

from functools import lru_cache

from lampwright_solver.values import Rows, Squares

# 2**22 candidate solutions take about a second.
MAX_NULLITY = 22


class Panel:
    """What all boards of one size have in common."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._top_row = (1 << width) - 1
        self._tiles = (1 << width * height) - 1
        self._left_edge = self._tiles // self._top_row
        self._right_edge = self._left_edge << width - 1
        self._pivots: list[tuple[int, int]] = []
        self.quiet: list[int] = []
        for column in range(width):
            lights, presses = self._reduce(self.flips(1 << column), 1 << column)
            if lights:
                self._pivots.append((lights, presses))
            else:
                self.quiet.append(presses)
        self.searchable = len(self.quiet) <= MAX_NULLITY

    def flips(self, presses: int) -> int:
        sideways = ((presses & ~self._right_edge) << 1) ^ ((presses & ~self._left_edge) >> 1)
        up_and_down = (presses << self.width) ^ (presses >> self.width)
        return (presses ^ sideways ^ up_and_down) & self._tiles

    def solve(self, lights: int) -> int | None:
        """Presses that clear the lights: the fewest there are, if the panel is searchable."""
        lights, best = self._reduce(lights, 0)
        if lights:
            return None
        if not self.searchable:
            for quiet in self.quiet:
                best = min(best, best ^ quiet, key=int.bit_count)
            return best
        presses, fewest = best, best.bit_count()
        for step in range(1, 1 << len(self.quiet)):  # Gray code: one XOR for each solution
            presses ^= self.quiet[(step & -step).bit_length() - 1]
            if presses.bit_count() < fewest:
                best, fewest = presses, presses.bit_count()
        return best

    def made_solvable(self, lights: int) -> int:
        """With one tile flipped if that is enough, and else those that no presses can clear."""
        stuck, _ = self._reduce(lights, 0)
        tiles = (1 << index for index in range(self.width * self.height))
        return lights ^ next((tile for tile in tiles if self._reduce(tile, 0)[0] == stuck), stuck)

    def chase(self, lights: int) -> tuple[int, int]:
        """Press below every lit tile, row by row. Gives the lights left, and the presses."""
        presses = 0
        for row in range(self.height - 1):
            below = (lights & self._top_row << row * self.width) << self.width
            lights ^= self.flips(below)
            presses ^= below
        return lights, presses

    def _reduce(self, lights: int, presses: int) -> tuple[int, int]:
        """Chase the lights into the bottom row, then cancel what the pivots can of them.

        This is Gaussian elimination. Each pivot is a set of presses with the bottom row that it
        leaves, and is added in if that clears the pivot's highest light.
        """
        lights, chased = self.chase(lights)
        presses ^= chased
        for pivot_lights, pivot_presses in self._pivots:
            if lights ^ pivot_lights < lights:
                lights ^= pivot_lights
                presses ^= pivot_presses
        return lights, presses

    def rows(self, lights: int) -> Rows:
        text = f"{lights:0{self.width * self.height}b}"[::-1]
        return tuple(text[start : start + self.width] for start in range(0, len(text), self.width))

    def squares(self, tiles: int) -> Squares:
        return tuple(divmod(i, self.width) for i in range(tiles.bit_length()) if tiles >> i & 1)


panel = lru_cache(maxsize=64)(Panel)


def lights_of(rows: Rows) -> int:
    return int("".join(rows)[::-1], 2)
