"""A board as SVG or PNG, with its solution if one is given."""

from html import escape

from lampwright.publish.drawing import FRAME, LABEL_SIZE, Box, Disc, Shape, draw
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, Squares

# At this size every edge of a square and of the frame falls on a whole pixel.
_SQUARE = 40
_FONTS = "'Noto Sans', 'Helvetica Neue', Helvetica, Arial, sans-serif"


def svg(board: Board, solution: Squares | None = None) -> bytes:
    drawing = draw(board, solution)
    width, height = (_units(side + 2 * FRAME) for side in (board.width, board.height))
    corner = _units(-FRAME)
    name = f"{GAMES[board.game].title}, {board.width}×{board.height}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="{corner} {corner} {width} {height}" font-family="{_FONTS}" '
        f'font-size="{_units(LABEL_SIZE)}" font-weight="700" text-anchor="middle">',
        f"<title>{escape(name)}{'' if solution is None else ', solved'}</title>",
        *map(_element, drawing.shapes),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def png(board: Board, solution: Squares | None = None) -> bytes:
    from lampwright.publish.raster import paint  # Pillow is slow to import, and SVG needs none.

    return paint(draw(board, solution))


def _element(shape: Shape) -> str:
    x, y, fill = _units(shape.x), _units(shape.y), f'fill="{shape.colour}"'
    if isinstance(shape, Box):
        size = f'width="{_units(shape.width)}" height="{_units(shape.height)}"'
        return f'<rect x="{x}" y="{y}" {size} {fill}/>'
    if isinstance(shape, Disc):
        return f'<circle cx="{x}" cy="{y}" r="{_units(shape.radius)}" {fill}/>'
    return f'<text x="{x}" y="{y}" {fill}>{escape(shape.text)}</text>'


def _units(squares: float) -> str:
    return f"{round(squares * _SQUARE, 2):g}"
