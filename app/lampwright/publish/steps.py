"""A picture of one step: the position before it, what it rests on, and what it decides.

Earlier steps have left plain bulbs and dots. The squares that this step rests on are outlined and
lettered. A bulb that it places has rays, and a square that it closes has a cross.
"""

from collections.abc import Iterable, Iterator, Sequence

from lampwright.publish.drawing import (
    SCREEN,
    Box,
    Disc,
    Drawing,
    Label,
    Palette,
    Point,
    Polygon,
    Shape,
    contents,
    grid,
    lightness,
    star,
)
from lampwright_solver.games import game_named
from lampwright_solver.values import Board, Step, Tile

_LETTER_SIZE, _TAB, _SHRUNK = 0.38, 0.39, 0.76
# Outlines and letters lie this far inside their square, so that those of neighbours stay apart.
_INSET = 0.04
_OUTLINE = 0.06


def draw_step(
    board: Board, step: Step, earlier: Sequence[Step] = (), palette: Palette = SCREEN
) -> Drawing:
    """`earlier` are the steps that lead from the bare board to this one."""
    game = game_named(board.game)
    answer = tuple(square for done in earlier for square in done.place)
    dots = {square for done in earlier for square in done.close}
    tiles, placed = game.position(board, answer), game.picture(board, step.place)
    letters = {square: letter for letter, square in step.labels}
    shapes: list[Shape] = [*grid(tiles, palette)]
    for row, line in enumerate(tiles):
        for column, tile in enumerate(line):
            square = row, column
            is_dark = lightness(palette[tile.shade]) < 0.5
            accent = palette["accent on dark" if is_dark else "accent"]
            x, y, ground = column + 0.5, row + 0.5, palette[tile.shade]
            marks: Iterable[Shape]
            if square in step.place:
                marks = _new_mark(placed[row][column], x, y, accent, ground)
            elif square in step.close:
                marks = [_cross(x, y, accent)]
            elif square in dots and tile.shade == "white":
                marks = [Disc(x, y, 0.08, palette["black"])]
            else:
                marks = contents(tile, x, y, palette)
            if square in step.because:
                shapes += _outline(column, row, accent)
            if square in letters:
                shapes += (_shrunk(mark, column + 1, row + 1) for mark in marks)
                shapes += _tab(letters[square], column, row, accent, palette)
            else:
                shapes += marks
    return Drawing(board.width, board.height, shapes)


def _outline(x: int, y: int, colour: str) -> Iterator[Box]:
    near, far, length = _INSET, 1 - _INSET - _OUTLINE, 1 - 2 * _INSET
    for offset in (near, far):
        yield Box(x + near, y + offset, length, _OUTLINE, colour)
        yield Box(x + offset, y + near, _OUTLINE, length, colour)


def _new_mark(tile: Tile, x: float, y: float, colour: str, ground: str) -> Iterator[Shape]:
    if tile.mark == "ring":
        yield Disc(x, y, 0.28, colour)
        yield Disc(x, y, 0.17, ground)
    else:
        yield Polygon(star(x, y, 0.39, points=12, waist=0.6), colour)
        yield Disc(x, y, 0.25, ground)
        yield Disc(x, y, 0.2, colour)


def _cross(x: float, y: float, colour: str) -> Polygon:
    reach, half = 0.19, 0.045
    arm = [(0, -2 * half), (reach - half, -reach - half), (reach + half, -reach + half)]
    corners = []
    for _ in range(4):
        corners += [(x + across, y + down) for across, down in arm]
        arm = [(-down, across) for across, down in arm]
    return Polygon(corners, colour)


def _shrunk(shape: Shape, right: int, bottom: int) -> Shape:
    """Moved towards the lower right corner of its square, out of the letter's way."""

    def moved(x: float, y: float) -> Point:
        return right + (x - right) * _SHRUNK, bottom + (y - bottom) * _SHRUNK

    if isinstance(shape, Polygon):
        return shape._replace(corners=[moved(*corner) for corner in shape.corners])
    if isinstance(shape, Disc):
        return Disc(*moved(shape.x, shape.y), shape.radius * _SHRUNK, shape.colour)
    assert isinstance(shape, Label)
    return Label(*moved(shape.x, shape.y), shape.text, shape.colour, shape.size * _SHRUNK)


def _tab(letter: str, x: int, y: int, colour: str, palette: Palette) -> Iterator[Shape]:
    """A letter in the top left corner of its square."""
    ink = palette["white" if lightness(colour) < 0.5 else "black"]
    yield Box(x + _INSET, y + _INSET, _TAB, _TAB, colour)
    yield Label(x + _INSET + _TAB / 2, y + _INSET + _TAB / 2, letter, ink, _LETTER_SIZE)
