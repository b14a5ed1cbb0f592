"""Laying one design's motifs on a board.

A stamp is one copy of a motif together with its images under the symmetry. It keeps its distance
from the others, and never cuts the white squares in two. When no more stamps fit, the design's
rules are dropped one by one, and single walls make up the count.
"""

from collections.abc import Iterable, Iterator
from random import Random

from lampwright_solver.akari.board.bitboard import Bitboard
from lampwright_solver.akari.making.chance import any_square, one_of
from lampwright_solver.akari.making.walls.design import Design
from lampwright_solver.akari.making.walls.geometry import Geometry, Spacing
from lampwright_solver.akari.making.walls.motifs import DOT, Pose, guide_squares, poses
from lampwright_solver.akari.making.walls.shape import Shape
from lampwright_solver.akari.making.walls.symmetry import orbits

_MISSES_PER_MOTIF = 5
# How far the last stamp may go past the design's own count of walls.
_OVERSHOOT = 3
# How often a copy is let through in spite of each blemish. Only a neat design minds the last two.
_ALONG_THE_EDGE, _CROWDED_LINE, _ON_THE_EDGE, _DEAD_END = 0.5, 0.25, 0.6, 0.12


class WallBuilder:
    """`black` is a percentage that was asked for, which binds. The design's own does not."""

    def __init__(
        self,
        size: tuple[int, int],
        design: Design,
        symmetry: str,
        shape: Shape,
        black: float | None,
        random: Random,
    ) -> None:
        self._design, self._random, self._stride = design, random, size[0] + 1
        self._board, self._orbits = Geometry(*size), orbits(*size, symmetry)
        self._fixed = shape.made_symmetric(*size, symmetry)
        self._guide = guide_squares(design.guide, *size, symmetry)
        self._dot = poses(DOT, *size)
        self._motifs = [poses(motif, *size) or self._dot for motif in design.motifs]
        self._ornaments = [poses(motif, *size) or self._dot for motif in design.ornaments]
        if design.one_way:
            self._motifs = [[one_of(ways, random)] for ways in self._motifs]
        self._counts = self._orbits.counts_near(black) if black else []
        self._wanted = self._counts[0] if black else round(size[0] * size[1] * design.black / 100)
        self._stamps: list[Bitboard] = []
        self.walls = self._fixed.black

    def has_its_count(self) -> bool:
        return not self._counts or self.walls.bit_count() in self._counts

    def fill(self) -> None:
        anywhere, spacing = self._board.squares, self._design.spacing
        for ways in self._ornaments:
            inside = self._free(Spacing.NOT_CORNER_TO_CORNER) & ~self._board.edge
            self._stamp(one_of(ways, self._random), inside, [inside])
        self._ornaments = []
        for motifs, allowed, rule in (
            (self._motifs, self._guide, spacing),
            (self._motifs, anywhere, spacing),
            ([*self._motifs, self._dot], anywhere, min(spacing, Spacing.NOT_CORNER_TO_CORNER)),
            ([self._dot], anywhere, min(spacing, Spacing.NO_LONG_CHAINS)),
        ):
            misses = 0
            while misses < _MISSES_PER_MOTIF * len(motifs) and self._wants_more():
                stamped = self._stamp_freely(one_of(motifs, self._random), allowed, rule)
                misses = 0 if stamped else misses + 1
        if self._counts:
            self._crowd()
        elif self._design.neat:
            self._break_long_runs()

    def restamp(self, stuck: Bitboard) -> None:
        """In each stuck area, lift a stamp and put another there."""
        board, count = self._board, self.walls.bit_count()
        while stuck:
            spot = any_square(stuck, self._random)
            stuck &= ~self._orbits.with_images(board.near(spot, 3))
            close_by, lifted = board.near(spot, 2), 0
            # Lifting a wall that has no white side could leave a square that is cut off.
            enclosed = self.walls & ~board.beside(board.squares ^ self.walls)
            if stamps := [s for s in self._stamps if s & close_by and not s & enclosed]:
                self._stamps.remove(lifted := one_of(stamps, self._random))
                self.walls ^= lifted
            free = self._free(Spacing.NOT_SIDE_BY_SIDE) & ~lifted
            self._wanted = max(self._wanted, self.walls.bit_count() + 1)
            stamped = any(
                self._stamp(one_of(ways, self._random), free, [board.near(spot)])
                for ways in (self._motifs[0], self._dot)
            )
            if not stamped and not lifted and (free := close_by & self._free(Spacing.ANYWHERE)):
                self._add(any_square(free & board.near(spot) or free, self._random))
        if self.walls.bit_count() < count:
            self.fill()

    def _wants_more(self) -> bool:
        return self.walls.bit_count() < self._wanted

    def _stamp_freely(self, ways: list[Pose], allowed: Bitboard, spacing: Spacing) -> bool:
        """Stamp once where a wall is wanted, and then again in the design's rhythm."""
        pose, design = one_of(ways, self._random), self._design
        start = self._stamp(pose, self._free(spacing) & allowed, self._wanting_a_wall())
        if start and design.rhythm:
            step = design.rhythm[0] * self._stride + design.rhythm[1]
            for forwards in (True, False):
                copy = start
                while copy and self._wants_more():
                    echo = copy << step if forwards else copy >> step
                    copy = self._stamp(pose, self._free(spacing) & allowed & echo, [echo])
        return bool(start)

    def _break_long_runs(self) -> None:
        for _ in range(len(self._stamps) // 3):
            _, very_long = self._board.in_long_runs(self._board.squares ^ self.walls)
            self._wanted = max(self._wanted, self.walls.bit_count() + 1)
            self._stamp(self._dot[0], self._free(Spacing.NO_LONG_CHAINS), [very_long])

    def _crowd(self) -> None:
        """Reach the count with single walls: corner to corner first, and then side by side."""
        for spacing in (Spacing.NOT_SIDE_BY_SIDE, Spacing.ANYWHERE):
            untried = self._board.squares
            while self._wants_more():
                untried &= self._free(spacing)
                if not untried:
                    break
                square = any_square(untried, self._random)
                untried &= ~self._orbits.with_images(square)
                self._add(square)

    def _stamp(self, pose: Pose, free: Bitboard, targets: Iterable[Bitboard]) -> Bitboard:
        """Try a copy on free squares, with a wall on the first target that allows it."""
        corners = pose.corners
        for offset in pose.offsets:
            corners &= free >> offset
        for target in targets if corners else ():
            covering = 0
            for offset in pose.offsets:
                covering |= target >> offset
            if covering & corners:
                copy = pose.squares * any_square(covering & corners, self._random)
                return copy if self._looks_right(copy) and self._add(copy) else 0
        return 0

    def _looks_right(self, copy: Bitboard) -> bool:
        board, design = self._board, self._design
        stamp = self._orbits.with_images(copy)
        # Only a very small motif may join up with its own image. If none could, the two lines
        # beside a mirror would stay empty.
        if self._joins_its_image(copy, stamp) and copy.bit_count() > (1 if design.airy else 2):
            return False
        walls = self.walls | stamp
        # A slab elsewhere, as in a given shape, is not this stamp's fault.
        if board.has_a_slab(walls & board.near(stamp, 2)):
            return False
        white = board.squares ^ walls
        blemishes = (
            (_ALONG_THE_EDGE, (copy & board.edge).bit_count() > 1),
            (_CROWDED_LINE, board.crowds_a_line(copy, walls)),
            (_ON_THE_EDGE, design.neat and copy & board.edge),
            (_DEAD_END, design.neat and board.beside(copy) & board.dead_ends(white)),
        )
        return all(self._random.random() < chance for chance, has in blemishes if has)

    def _add(self, copy: Bitboard) -> bool:
        board, stamp = self._board, self._orbits.with_images(copy)
        walls = self.walls | stamp
        if walls.bit_count() > (max(self._counts) if self._counts else self._wanted + _OVERSHOOT):
            return False
        # The white stays in one piece if the squares around the stamp stay linked. By symmetry,
        # it is enough to check one copy, if the copies are apart and have the same surroundings.
        white = board.squares ^ walls
        one_will_do = self._orbits.same_surroundings and not self._joins_its_image(copy, stamp)
        around = board.beside(copy if one_will_do else stamp)
        if not white or not board.connected(around & white, white):
            return False
        self._stamps.append(stamp)
        self.walls = walls
        return True

    def _joins_its_image(self, copy: Bitboard, stamp: Bitboard) -> bool:
        return bool(stamp & ~copy & self._board.beside(copy))

    def _free(self, spacing: Spacing) -> Bitboard:
        board = self._board
        return board.squares & ~(board.too_close(self.walls, spacing) | self._fixed.white)

    def _wanting_a_wall(self) -> Iterator[Bitboard]:
        """The squares that could do with a wall, the neediest first, and in the end all."""
        board = self._board
        white = board.squares ^ self.walls
        if self._design.even:
            lonely = white & ~board.near(self.walls)
            voids, (long, very_long) = board.in_voids(white) & lonely, board.in_long_runs(white)
            leaps = board.knight_moves(self.walls) if self._design.knights else 0
            for needy in (very_long & lonely, voids & long, voids, long & lonely, long, lonely):
                yield from filter(None, (needy & leaps, needy))
        yield white
