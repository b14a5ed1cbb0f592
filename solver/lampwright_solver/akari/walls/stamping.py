"""Laying one design's motifs on a board.

A stamp is one copy of a motif together with its images under the symmetry. It keeps its distance
from the others, and never cuts the white squares in two. When no more stamps fit, the design's
rules are dropped one by one, and single walls make up the count.
"""

from collections.abc import Iterable, Iterator
from random import Random

from lampwright_solver.akari.bitboard import Bitboard
from lampwright_solver.akari.chance import any_square, one_of
from lampwright_solver.akari.walls.design import (
    DOT,
    TURNS,
    Brush,
    Motif,
    Pose,
    WallDesign,
    guide_squares,
    pose_of,
)
from lampwright_solver.akari.walls.geometry import Spacing, geometry
from lampwright_solver.akari.walls.symmetry import FixedSquares, orbits

_MOST_MISSES = 8
# How far the last stamp may go past the design's own count of walls.
_OVERSHOOT = 3
# How often a copy is let through in spite of each blemish. Only a neat design minds the last two.
_ALONG_THE_EDGE, _CROWDED_LINE, _ON_THE_EDGE, _DEAD_END = 0.7, 0.25, 0.6, 0.12


class WallBuilder:
    """`black` is a percentage that was asked for, which binds. The design's own does not."""

    def __init__(
        self,
        size: tuple[int, int],
        design: WallDesign,
        symmetry: str,
        fixed: FixedSquares,
        black: float | None,
        random: Random,
    ) -> None:
        self._design, self._random, self._stride = design, random, size[0] + 1
        self._board, self._orbits = geometry(*size), orbits(*size, symmetry)
        self._fixed = fixed.made_symmetric(*size, symmetry)
        self._guide = guide_squares(design.guide, *size, symmetry)
        self._size, self._ornaments = size, design.ornaments
        self._turns = [one_of(TURNS, random)] if design.one_way else TURNS
        self._free_squares: dict[Spacing, Bitboard] = {}
        self._counts = self._orbits.counts_near(black) if black else []
        self._wanted = self._counts[0] if black else round(size[0] * size[1] * design.black / 100)
        self._stamps: list[Bitboard] = []
        self.walls = self._fixed.black

    def has_its_count(self) -> bool:
        return not self._counts or self.walls.bit_count() in self._counts

    def unevenness(self) -> int:
        """How many squares lie in voids, in very long runs, or in narrow gaps."""
        board, white = self._board, self._board.squares ^ self.walls
        faults = board.in_voids(white), board.in_long_runs(white)[1], board.narrow_gaps(self.walls)
        return sum([squares.bit_count() for squares in faults]) + 2 * faults[2].bit_count()

    def fill(self) -> None:
        design = self._design
        anywhere, spacing, own = self._board.squares, design.spacing, design.motifs
        loose = min(spacing, Spacing.NO_LONG_CHAINS)
        for motif in self._ornaments:
            inside = self._free(Spacing.NOT_CORNER_TO_CORNER) & ~self._board.edge
            self._stamp(self._pose(motif), inside, [inside])
        self._ornaments = ()
        # Each stage drops a rule, and is begun only if too few of the wanted walls are there.
        stages = [
            (own, self._guide, spacing, 1),
            (own, anywhere, spacing, 1 if self._guide == anywhere else 0.7),
            (own, anywhere, min(spacing, Spacing.NOT_CORNER_TO_CORNER), 0.9),
            ((*own, DOT), anywhere, loose, 0.95 if design.neat else 0.8),
            ((DOT,), anywhere, loose, 0.7),
        ]
        for motifs, allowed, rule, enough in stages:
            if self.walls.bit_count() >= enough * self._wanted:
                break
            misses = 0
            while misses < _MOST_MISSES and self._wants_more():
                if not (free := self._free(rule) & allowed):
                    break
                pose = self._pose(one_of(motifs, self._random))
                if copy := self._stamp(pose, free, self._wanting_a_wall()):
                    self._repeat(pose, copy, allowed, rule)
                misses = 0 if copy else misses + 1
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
                self._set_walls(self.walls ^ lifted)
            free = self._free(Spacing.NOT_SIDE_BY_SIDE) & ~lifted
            self._wanted = max(self._wanted, self.walls.bit_count() + 1)
            stamped = any(
                self._stamp(self._pose(motif), free, [board.near(spot), close_by])
                for motif in (*self._design.motifs * 2, DOT)
            )
            if not stamped and not lifted and (free := close_by & self._free(Spacing.ANYWHERE)):
                self._add(any_square(free & board.near(spot) or free, self._random))
        if self.walls.bit_count() < count:
            self.fill()

    def _wants_more(self) -> bool:
        return self.walls.bit_count() < self._wanted

    def _pose(self, motif: Motif | Brush) -> Pose:
        squares = motif.stroke(self._random) if isinstance(motif, Brush) else motif
        return pose_of(squares, one_of(self._turns, self._random), *self._size)

    def _repeat(self, pose: Pose, start: Bitboard, allowed: Bitboard, spacing: Spacing) -> None:
        """Stamp again in the design's rhythm, both ways from the first copy."""
        if not (rhythm := self._design.rhythm):
            return
        step = rhythm[0] * self._stride + rhythm[1]
        for forwards in (True, False):
            copy = start
            while copy and self._wants_more():
                echo = copy << step if forwards else copy >> step
                copy = self._stamp(pose, self._free(spacing) & allowed & echo, [echo])

    def _break_long_runs(self) -> None:
        for _ in range(len(self._stamps) // 3):
            _, very_long = self._board.in_long_runs(self._board.squares ^ self.walls)
            self._wanted = max(self._wanted, self.walls.bit_count() + 1)
            pose = self._pose(self._design.motifs[-1])
            self._stamp(pose, self._free(Spacing.NO_LONG_CHAINS), [very_long])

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
        if self._joins_its_image(copy, stamp) and copy.bit_count() > design.joins:
            return False
        walls = self.walls | stamp
        # A slab elsewhere, as among the fixed squares, is not this stamp's fault.
        if board.has_a_slab(walls & board.near(stamp, 2)):
            return False
        if design.anywhere:
            return True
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
        self._set_walls(walls)
        return True

    def _set_walls(self, walls: Bitboard) -> None:
        self.walls = walls
        self._free_squares.clear()

    def _joins_its_image(self, copy: Bitboard, stamp: Bitboard) -> bool:
        return bool(stamp & ~copy & self._board.beside(copy))

    def _free(self, spacing: Spacing) -> Bitboard:
        if spacing not in self._free_squares:
            taken = self._board.too_close(self.walls, spacing) | self._fixed.white
            self._free_squares[spacing] = self._board.squares & ~taken
        return self._free_squares[spacing]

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
