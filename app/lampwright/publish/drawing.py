"""The one description of a board that SVG, PNG and PDF all draw.

Lengths are in squares, from the top left corner of the board; later shapes cover earlier ones.
Where they overlap, they come in this order: boxes, polygons, discs from the largest, labels.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from lampwright_solver.games import game_named
from lampwright_solver.values import Board, Squares, Tile

Palette = Mapping[str, str]
SCREEN: Palette = {
    "white": "#ffffff",
    "yellow": "#ffe68a",
    "grey": "#66707d",
    "black": "#1b1e23",
    "line": "#9aa0a8",
    "disc": "#ffffff",
    "accent": "#1560d4",
    "accent on dark": "#7db7ff",
}
# Greys only, so that a book prints in black ink and costs what a black-and-white book costs.
PRINT: Palette = {
    "white": "#ffffff",
    "yellow": "#ffffff",
    "grey": "#b3b3b3",
    "black": "#000000",
    "line": "#4d4d4d",
    "disc": "#000000",
    "accent": "#000000",
    "accent on dark": "#ffffff",
}

FRAME = 0.075
LINE = 0.025
LABEL_SIZE = 0.66
CAPITAL_HEIGHT = 0.714
"""Of capitals and digits, as a share of the size of type."""

Point = tuple[float, float]
Tiles = Sequence[Sequence[Tile]]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Glyph(NamedTuple):
    """Bold capitals or digits, placed by their centre."""

    x: float
    y: float
    text: str
    colour: str
    size: float = LABEL_SIZE

    @property
    def baseline(self) -> float:
        return self.y + CAPITAL_HEIGHT * self.size / 2


class Polygon(NamedTuple):
    corners: Sequence[Point]
    colour: str


Shape = Box | Disc | Glyph | Polygon


@dataclass(frozen=True)
class Drawing:
    """The frame lies outside the squares, so shapes reach FRAME beyond the width and height."""

    width: int
    height: int
    shapes: Sequence[Shape]


def draw(board: Board, solution: Squares | None = None, palette: Palette = SCREEN) -> Drawing:
    tiles = game_named(board.game).picture(board, solution)
    shapes: list[Shape] = [*grid(tiles, palette)]
    for y, row in enumerate(tiles):
        for x, tile in enumerate(row):
            shapes += contents(tile, x + 0.5, y + 0.5, palette)
    return Drawing(board.width, board.height, shapes)


def grid(tiles: Tiles, palette: Palette) -> list[Box]:
    """The squares in their shades, the lines between them, and the frame."""
    width, height = len(tiles[0]), len(tiles)
    lines = [
        *[Box(x - LINE / 2, 0, LINE, height, palette["line"]) for x in range(1, width)],
        *[Box(0, y - LINE / 2, width, LINE, palette["line"]) for y in range(1, height)],
    ]
    return [
        Box(0, 0, width, height, palette["white"]),
        *_shades(tiles, palette),
        *lines,
        *[Box(-FRAME, y, width + 2 * FRAME, FRAME, palette["black"]) for y in (-FRAME, height)],
        *[Box(x, -FRAME, FRAME, height + 2 * FRAME, palette["black"]) for x in (-FRAME, width)],
    ]


def blend(colour: str, other: str, share: float) -> str:
    """The colour with that share of the other mixed in."""
    parts = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in parts).hex()


def lightness(colour: str) -> float:
    return sum(bytes.fromhex(colour[1:])) / (3 * 255)


def _shades(tiles: Tiles, palette: Palette) -> Iterator[Box]:
    for y, row in enumerate(tiles):
        x = 0
        for colour, run in groupby(palette[tile.shade] for tile in row):
            length = len(list(run))
            if colour != palette["white"]:
                yield Box(x, y, length, 1, colour)
            x += length


def contents(tile: Tile, x: float, y: float, palette: Palette) -> Iterator[Shape]:
    """A square's mark and number, around the centre `x`, `y`."""
    ink = palette["white" if lightness(palette[tile.shade]) < 0.5 else "black"]
    if tile.mark:
        yield Disc(x, y, 0.3, ink)
    if tile.mark == "disc" and palette["disc"] != ink:
        yield Disc(x, y, 0.25, palette["disc"])
    if tile.mark == "ring":
        yield Disc(x, y, 0.2, palette[tile.shade])
    if tile.label:
        yield Glyph(x, y, tile.label, ink)
