"""A picture of one step: the position before it, what it rests on, and what it decides.

Earlier steps have left plain bulbs and dots. The squares that this step rests on are outlined and
lettered. A bulb that it places has rays, a square that it closes has a cross, and a line is a bar.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import cos, pi, sin

from lampwright.publish.drawing import (
    SCREEN,
    Box,
    Disc,
    Drawing,
    Glyph,
    Palette,
    Point,
    Polygon,
    Shape,
    blend,
    contents,
    grid,
    lightness,
)
from lampwright_solver.games import game_named
from lampwright_solver.values import Board, Line, Step, Tile

# A letter's centre lies this far from the top left corner of its square.
_LETTER_SIZE, _LETTER_OFFSET = 0.34, 0.25
# Whatever else the square holds shrinks by this much, and moves this far the other way.
_SHRUNK, _MOVED = 0.8, 0.1
_OUTLINE, _BAR = 0.045, 0.2
_RAYS = 10


def draw_step(
    board: Board,
    step: Step,
    earlier: Sequence[Step] = (),
    palette: Palette = SCREEN,
    background: Palette | None = None,
) -> Drawing:
    """`earlier` are the steps that lead from the bare board to this one.

    A paler `background` sets back the squares that the step does not involve.
    """
    game, background = game_named(board.game), background or palette
    answer = tuple(square for done in earlier for square in done.place)
    dots = {square for done in earlier for square in done.close}
    tiles, placed = game.position(board, answer), game.picture(board, step.place)
    letters = {square: letter for letter, square in step.labels}
    involved = {*step.because, *step.place, *step.close}
    shapes: list[Shape] = [*grid(tiles, background)]
    shapes += (_bar(line, blend(palette["accent"], palette["white"], 0.65)) for line in step.lines)
    for row, in_row in enumerate(tiles):
        for column, tile in enumerate(in_row):
            square = row, column
            colours = palette if square in involved else background
            x, y, ground = column + 0.5, row + 0.5, colours[tile.shade]
            is_dark = lightness(ground) < 0.5
            accent = palette["accent on dark" if is_dark else "accent"]
            if ground != background[tile.shade]:
                shapes.append(Box(column, row, 1, 1, ground))
            marks: Iterable[Shape]
            if square in step.place:
                marks = _new_mark(placed[row][column], x, y, accent, ground)
            elif square in step.close:
                marks = [_cross(x, y, accent)]
            elif square in dots and tile.shade == "white":
                marks = [Disc(x, y, 0.08, colours["black"])]
            else:
                marks = contents(tile, x, y, colours)
            # A wall that is blacker than the rest stands out already.
            if square in step.because and ground == background[tile.shade]:
                shapes += _outline(column, row, accent, inset=0.035 if is_dark else 0)
            if square in letters:
                shapes += (_made_way(mark, x, y) for mark in marks)
                corner = column + _LETTER_OFFSET, row + _LETTER_OFFSET
                shapes.append(Glyph(*corner, letters[square], accent, _LETTER_SIZE))
            else:
                shapes += marks
    return Drawing(board.width, board.height, shapes)


def _bar(line: Line, colour: str) -> Box:
    (top, left), (bottom, right), inset = *line, (1 - _BAR) / 2
    return Box(left + inset, top + inset, right - left + _BAR, bottom - top + _BAR, colour)


def _outline(x: int, y: int, colour: str, inset: float) -> Iterator[Box]:
    length = 1 - 2 * inset
    thickness = _OUTLINE if inset else 1.6 * _OUTLINE
    for offset in (inset, 1 - inset - thickness):
        yield Box(x + inset, y + offset, length, thickness, colour)
        yield Box(x + offset, y + inset, thickness, length, colour)


def _new_mark(tile: Tile, x: float, y: float, colour: str, ground: str) -> Iterator[Shape]:
    if tile.mark == "ring":
        yield Disc(x, y, 0.28, colour)
        yield Disc(x, y, 0.17, ground)
    else:
        tips_and_notches = enumerate([0.42, 0.42 * 0.56] * _RAYS)
        turn = pi / _RAYS
        rays = [(x + r * sin(i * turn), y - r * cos(i * turn)) for i, r in tips_and_notches]
        yield Polygon(rays, colour)
        yield Disc(x, y, 0.25, ground)
        yield Disc(x, y, 0.18, colour)


def _cross(x: float, y: float, colour: str) -> Polygon:
    reach, half = 0.19, 0.045
    arm = [(0, -2 * half), (reach - half, -reach - half), (reach + half, -reach + half)]
    corners = []
    for _ in range(4):
        corners += [(x + across, y + down) for across, down in arm]
        arm = [(-down, across) for across, down in arm]
    return Polygon(corners, colour)


def _made_way(shape: Shape, centre_x: float, centre_y: float) -> Shape:
    """Smaller, and out of the letter's way."""

    def moved(x: float, y: float) -> Point:
        return (
            centre_x + _MOVED + (x - centre_x) * _SHRUNK,
            centre_y + _MOVED + (y - centre_y) * _SHRUNK,
        )

    if isinstance(shape, Polygon):
        return shape._replace(corners=[moved(*corner) for corner in shape.corners])
    if isinstance(shape, Disc):
        return Disc(*moved(shape.x, shape.y), shape.radius * _SHRUNK, shape.colour)
    assert isinstance(shape, Glyph)
    return Glyph(*moved(shape.x, shape.y), shape.text, shape.colour, shape.size * _SHRUNK)
