"""A picture of one step: the position before it, what it rests on, and what it decides.

Earlier steps have left plain bulbs and dots. The squares that this step rests on are outlined and
lettered. A bulb that it places has rays, and a square that it closes has a cross.
"""

from collections.abc import Iterator, Sequence

from lampwright.publish.drawing import (
    SCREEN,
    Box,
    Disc,
    Drawing,
    Label,
    Palette,
    Polygon,
    Shape,
    contents,
    grid,
    lightness,
    star,
)
from lampwright_solver.games import game_named
from lampwright_solver.values import Board, Step, Tile

LETTER_SIZE = 0.38
_OUTLINE = 0.06
# A lettered square's contents move this far towards its lower right, out of the letter's way.
_ASIDE = 0.06


def draw_step(
    board: Board, step: Step, earlier: Sequence[Step] = (), palette: Palette = SCREEN
) -> Drawing:
    """`earlier` are the steps that lead from the bare board to this one."""
    game = game_named(board.game)
    answer = tuple(square for done in earlier for square in done.place)
    dots = {square for done in earlier for square in done.close}
    tiles, placed = game.picture(board, answer), game.picture(board, step.place)
    letters = {square: letter for letter, square in getattr(step, "labels", ())}
    shapes: list[Shape] = [*grid(tiles, palette)]
    for row, line in enumerate(tiles):
        for column, tile in enumerate(line):
            square = row, column
            is_dark = lightness(palette[tile.shade]) < 0.5
            accent = palette["accent on dark" if is_dark else "accent"]
            centre = 0.5 + _ASIDE * (square in letters)
            x, y = column + centre, row + centre
            if square in step.because:
                shapes += _outline(column, row, accent)
            if square in step.place:
                shapes += _new_mark(placed[row][column], x, y, accent, palette[tile.shade])
            elif square in step.close:
                shapes.append(_cross(x, y, accent))
            elif square in dots and tile.shade == "white":
                shapes.append(Disc(x, y, 0.08, palette["black"]))
            else:
                shapes += contents(tile, x, y, palette)
    for (row, column), letter in letters.items():
        shapes += _badge(letter, column + 0.17, row + 0.17, palette)
    return Drawing(board.width, board.height, shapes)


def _outline(x: int, y: int, colour: str) -> Iterator[Box]:
    # Inside the square, so that the outlines of neighbours stay apart.
    near, far, length = 0.04, 0.96 - _OUTLINE, 0.92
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


def _badge(letter: str, x: float, y: float, palette: Palette) -> Iterator[Shape]:
    yield Disc(x, y, 0.245, palette["accent"])
    yield Disc(x, y, 0.22, palette["white"])
    yield Label(x, y, letter, palette["accent"], LETTER_SIZE)
