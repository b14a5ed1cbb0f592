"""Puzzles as the Typst templates read them.

A picture, for `board` in common.typ, is a few layers, each of shapes that look alike.
Boxes become thick lines, and discs round dots, so that a layer is one curve. The numbers in the
squares become one paragraph, with a line for each row.
"""

from collections import defaultdict

from lampwright.publish.drawing import (
    FRAME,
    LABEL_SIZE,
    PRINT,
    Box,
    Disc,
    Drawing,
    Glyph,
    Polygon,
    Shape,
    draw,
)
from lampwright.publish.typesetting import Data
from lampwright_solver.values import Board, Puzzle, Squares
from lampwright_solver.wording import Language

_AS_WIDE_AS_A_DIGIT = "\u2007"


def stars_of(puzzle: Puzzle) -> int | None:
    stars = puzzle.facts.get("stars")
    return stars if isinstance(stars, int) else None


def par_of(puzzle: Puzzle, language: Language) -> str:
    return language.say("par", par=par) if (par := puzzle.facts.get("par")) else ""


def in_ink(board: Board, solution: Squares | None = None) -> Data:
    return picture(draw(board, solution, PRINT))


def picture(drawing: Drawing) -> Data:
    groups: dict[tuple[str, str, float], list[Shape]] = defaultdict(list)
    for shape in sorted(drawing.shapes, key=_depth):
        kind, size = _style(shape)
        groups[kind, shape.colour, round(size, 3)].append(shape)
    layers = []
    for (kind, colour, size), shapes in groups.items():
        written = _numbers(drawing, shapes) if kind == "numbers" else ",".join(map(_words, shapes))
        layers.append((kind, colour, size, written))
    return {"width": drawing.width, "height": drawing.height, "frame": FRAME, "layers": layers}


def _depth(shape: Shape) -> tuple[int, float]:
    kind = (Box, Polygon, Disc, Glyph).index(type(shape))
    return kind, -shape.radius if isinstance(shape, Disc) else 0


def _style(shape: Shape) -> tuple[str, float]:
    if isinstance(shape, Box):
        return "lines", min(shape.width, shape.height)
    if isinstance(shape, Disc):
        return "dots", 2 * shape.radius
    if isinstance(shape, Polygon):
        return "polygons", 0
    return "numbers" if shape.size == LABEL_SIZE else "labels", shape.size


def _words(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height) if width >= height:
            return _lengths(x, y + height / 2, x + width, y + height / 2)
        case Box(x, y, width, height):
            return _lengths(x + width / 2, y, x + width / 2, y + height)
        case Disc(x, y):
            return _lengths(x, y)
        case Polygon(corners):
            return " ".join(_lengths(x, y) for x, y in corners)
        case _:
            return f"{_lengths(shape.x, shape.y)} {shape.text}"


def _lengths(*lengths: float) -> str:
    return " ".join([f"{round(length, 3):g}" for length in lengths])


def _numbers(drawing: Drawing, labels: list[Shape]) -> str:
    rows = [[_AS_WIDE_AS_A_DIGIT] * drawing.width for _ in range(drawing.height)]
    for label in labels:
        assert isinstance(label, Glyph)
        rows[int(label.y)][int(label.x)] = label.text
    return "\n".join("".join(row).rstrip() for row in rows).rstrip()
