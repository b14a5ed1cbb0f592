"""A board, or one step of its solution, as SVG or PNG."""

from collections.abc import Sequence
from html import escape

from lampwright.publish.drawing import (
    CAPITAL_HEIGHT,
    FRAME,
    LABEL_SIZE,
    Box,
    Disc,
    Drawing,
    Polygon,
    Shape,
    draw,
)
from lampwright.publish.steps import draw_step
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, Squares, Step

# At this size every edge of a square and of the frame falls on a whole pixel.
_SQUARE = 40
_FONTS = "'Noto Sans', 'Helvetica Neue', Helvetica, Arial, sans-serif"


def svg(board: Board, solution: Squares | None = None) -> bytes:
    name = f"{GAMES[board.game].title}, {board.width}×{board.height}"
    return _svg(draw(board, solution), name if solution is None else f"{name}, solved")


def png(board: Board, solution: Squares | None = None) -> bytes:
    return _png(draw(board, solution))


def step_svg(board: Board, step: Step, earlier: Sequence[Step] = ()) -> bytes:
    return _svg(draw_step(board, step, earlier), step.text)


def step_png(board: Board, step: Step, earlier: Sequence[Step] = ()) -> bytes:
    return _png(draw_step(board, step, earlier))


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


def _png(drawing: Drawing) -> bytes:
    from lampwright.publish.raster import paint  # Pillow is slow to import, and SVG needs none.

    return paint(drawing)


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
    baseline = _units(shape.y + CAPITAL_HEIGHT * shape.size / 2)
    size = "" if shape.size == LABEL_SIZE else f' font-size="{_units(shape.size)}"'
    return f'<text x="{x}" y="{baseline}" {fill}{size}>{escape(shape.text)}</text>'


def _units(squares: float) -> str:
    return f"{round(squares * _SQUARE, 2):g}"
