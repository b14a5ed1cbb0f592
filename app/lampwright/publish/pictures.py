"""A board as SVG or PNG, and a step of its solution as SVG."""

from collections.abc import Sequence
from functools import cache
from html import escape
from io import BytesIO
from math import floor
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from lampwright.publish.drawing import (
    FRAME,
    LABEL_SIZE,
    Box,
    Disc,
    Drawing,
    Glyph,
    Polygon,
    Shape,
    draw,
)
from lampwright.publish.steps import draw_step
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, Squares, Step

SQUARE_PIXELS = 80
# Larger boards get smaller squares, to keep the picture within this.
MAX_PIXELS = 4000
_DOTS_PER_INCH = 300
_BOLD = Path(__file__).parent / "templates" / "fonts" / "NotoSans-Bold.ttf"
# Pillow's discs have jagged edges, so they are drawn this much larger and shrunk.
_OVERSAMPLING = 8
# At this size every edge of a square and of the frame falls on a whole pixel.
_SQUARE = 40
_FONTS = "'Noto Sans', 'Helvetica Neue', Helvetica, Arial, sans-serif"


def svg(board: Board, solution: Squares | None = None) -> bytes:
    name = f"{GAMES[board.game].title}, {board.width}×{board.height}"
    return _svg(draw(board, solution), name if solution is None else f"{name}, solved")


def step_svg(board: Board, step: Step, earlier: Sequence[Step] = ()) -> bytes:
    return _svg(draw_step(board, step, earlier), step.text)


def _svg(drawing: Drawing, name: str) -> bytes:
    width, height = (_units(side + 2 * FRAME) for side in (drawing.width, drawing.height))
    corner = _units(-FRAME)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="{corner} {corner} {width} {height}" font-family="{_FONTS}" '
        f'font-size="{_units(LABEL_SIZE)}" font-weight="700" text-anchor="middle">',
        f"<title>{escape(name)}</title>",
        *map(_element, drawing.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _element(shape: Shape) -> str:
    fill = f'fill="{shape.colour}"'
    if isinstance(shape, Polygon):
        corners = " ".join(f"{_units(x)},{_units(y)}" for x, y in shape.corners)
        return f'<polygon points="{corners}" {fill}/>'
    x, y = _units(shape.x), _units(shape.y)
    if isinstance(shape, Box):
        size = f'width="{_units(shape.width)}" height="{_units(shape.height)}"'
        return f'<rect x="{x}" y="{y}" {size} {fill}/>'
    if isinstance(shape, Disc):
        return f'<circle cx="{x}" cy="{y}" r="{_units(shape.radius)}" {fill}/>'
    baseline = _units(shape.baseline)
    size = "" if shape.size == LABEL_SIZE else f' font-size="{_units(shape.size)}"'
    return f'<text x="{x}" y="{baseline}" {fill}{size}>{escape(shape.text)}</text>'


def _units(squares: float) -> str:
    return f"{round(squares * _SQUARE, 2):g}"


def png(board: Board, solution: Squares | None = None) -> bytes:
    scale = min(SQUARE_PIXELS, MAX_PIXELS // (max(board.width, board.height) + 1))
    frame = round(FRAME * scale)

    def pixel(squares: float) -> int:
        return floor(squares * scale + 0.5) + frame

    image = Image.new("RGB", (pixel(board.width) + frame, pixel(board.height) + frame))
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(_BOLD, round(LABEL_SIZE * scale))
    for shape in draw(board, solution).shapes:
        match shape:
            case Box(x, y, width, height, colour):
                left, top, right, bottom = map(pixel, (x, y, x + width, y + height))
                image.paste(colour, (left, top, max(right, left + 1), max(bottom, top + 1)))
            case Disc(x, y, radius, colour):
                reach = round(radius * scale)
                image.paste(colour, (pixel(x) - reach, pixel(y) - reach), _disc_mask(reach))
            case Glyph(x, _, text, colour):
                pen.text((pixel(x), pixel(shape.baseline)), text, colour, font, anchor="ms")
    file = BytesIO()
    image.save(file, "PNG", dpi=(_DOTS_PER_INCH, _DOTS_PER_INCH))
    return file.getvalue()


@cache
def _disc_mask(radius: int) -> Image.Image:
    side = 2 * radius * _OVERSAMPLING
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), fill=255)
    return mask.reduce(_OVERSAMPLING)
