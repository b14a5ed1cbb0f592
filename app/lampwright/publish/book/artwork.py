"""The picture on a cover: a half-solved board at night, whose light fades along its rows."""

from collections.abc import Iterator
from math import cos, pi, sin

from lampwright.publish.drawing import (
    Box,
    Disc,
    Drawing,
    Label,
    Point,
    Polygon,
    Shape,
    Tiles,
    blend,
    star,
)
from lampwright_solver.games import LEVELS, Game, best_spec, make_puzzle
from lampwright_solver.sampling import hash64

_SIDE, _BOARDS_TO_TRY = 10, 6
NIGHT, DUSK, AMBER, CREAM = "#101b3c", "#27407f", "#ffc23a", "#fff6dc"
_WALL, _EMBER = "#060b1d", "#e0701a"


def night_scene(game: Game, title: str) -> Drawing:
    """Each title gets a board of its own: of a few, the one with the brightest middle."""
    spec = best_spec(game.name, LEVELS[1], size=(_SIDE, _SIDE))
    puzzles = (make_puzzle(spec, hash64(f"{title}/{n}") % 2**62) for n in range(_BOARDS_TO_TRY))
    tiles = max(
        (game.position(puzzle.board, puzzle.solution[::2]) for puzzle in puzzles),
        key=_brightness,
    )
    bulbs = [(x, y) for y, row in enumerate(tiles) for x, tile in enumerate(row) if tile.mark]
    shapes: list[Shape] = []
    for y, row in enumerate(tiles):
        for x, tile in enumerate(row):
            colour = _WALL if tile.shade == "black" else DUSK
            if tile.shade == "yellow":
                in_line = [abs(x - u) + abs(y - v) for u, v in bulbs if u == x or v == y]
                colour = blend(AMBER, _EMBER, min(1, 0.24 * min(in_line, default=(x * y) % 3)))
            shapes.append(Polygon(_rounded(x, y), colour))
            if tile.label:
                shapes.append(Label(x + 0.5, y + 0.5, tile.label, CREAM, 0.6))
            if tile.mark:
                shapes += _bulb(x + 0.5, y + 0.46)
    return Drawing(len(tiles[0]), len(tiles), shapes)


def _brightness(tiles: Tiles) -> tuple[int, int]:
    middle = [tile for row in tiles[3:-3] for tile in row[2:-3]]
    return sum(bool(tile.mark) for tile in middle), sum(tile.shade == "yellow" for tile in middle)


def _rounded(x: int, y: int) -> list[Point]:
    """A square with round corners, a little smaller than its place."""
    radius, reach = 0.11, 0.355
    return [
        (
            x + 0.5 + across * reach + radius * cos(angle),
            y + 0.5 + down * reach + radius * sin(angle),
        )
        for quarter, (across, down) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1)))
        for angle in ((quarter + step / 8) * pi / 2 for step in range(9))
    ]


def _bulb(x: float, y: float) -> Iterator[Shape]:
    yield Polygon(star(x, y, 0.41, points=16, waist=0.74), blend(AMBER, CREAM, 0.55))
    for colour, grown in ((NIGHT, 0.028), ("#ffffff", 0)):
        yield Disc(x, y - 0.02, 0.2 + grown, colour)
        top, bottom = 0.15 + grown, 0.075 + grown
        neck = [(-top, 0.11), (top, 0.11), (bottom, 0.24), (-bottom, 0.24)]
        yield Polygon([(x + across, y + down) for across, down in neck], colour)
    yield Box(x - 0.103, y + 0.235, 0.206, 0.07, NIGHT)
    yield Box(x - 0.065, y + 0.32, 0.13, 0.04, NIGHT)
