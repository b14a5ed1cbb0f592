"""SVG and PNG show the board that they were given."""

from io import BytesIO
from itertools import product
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor

from lampwright.publish.drawing import SCREEN
from lampwright.publish.pictures import MAX_PIXELS, png, step_svg, svg
from lampwright_solver.values import Board, Line, Step

AKARI = Board("akari", (".3.", "..#"))
BULBS = ((0, 0), (0, 2), (1, 1))
LIGHTS = Board("lightsout", ("110", "100"))
NAMES = {ImageColor.getrgb(SCREEN[name]): name[0] for name in ("white", "yellow", "grey", "black")}


def elements(picture, tag):
    return list(ElementTree.fromstring(picture).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def square_of(element, x, y):
    return float(element.get(y)) // 40, float(element.get(x)) // 40


def fill_at(picture, square, offset=20):
    """Of the uppermost rectangle at one spot of a square."""
    x, y = 40 * square[1] + offset, 40 * square[0] + 20
    for box in reversed(elements(picture, "rect")):
        left, top, width, height = (float(box.get(name)) for name in ("x", "y", "width", "height"))
        if left < x < left + width and top < y < top + height:
            return box.get("fill")
    return None


def sampled(picture, board, offset):
    """The initial of the colour at one spot of each square."""
    image = Image.open(BytesIO(picture))
    assert image.size == (80 * board.width + 12, 80 * board.height + 12)
    return [
        "".join(
            NAMES[image.getpixel((6 + 80 * column + offset, 6 + 80 * row + 40))]
            for column in range(board.width)
        )
        for row in range(board.height)
    ]


def test_svg_has_the_numbers_and_shows_bulbs_only_when_given():
    plain, solved = svg(AKARI), svg(AKARI, BULBS)
    assert [(square_of(t, "x", "y"), t.text) for t in elements(plain, "text")] == [((0, 1), "3")]
    assert elements(plain, "circle") == []
    assert {square_of(circle, "cx", "cy") for circle in elements(solved, "circle")} == set(BULBS)
    assert elements(solved, "title")[0].text == "Akari, 3×2, solved"


@pytest.mark.parametrize(
    ("board", "solution", "shades", "at_rim_of_mark"),
    [
        (AKARI, None, ["wbw", "wwb"], ["wbw", "wwb"]),
        (AKARI, BULBS, ["yby", "yyb"], ["bbb", "ybb"]),
        (LIGHTS, None, ["yyg", "ygg"], ["yyg", "ygg"]),
        (LIGHTS, ((0, 0), (1, 2)), ["yyg", "ygg"], ["byg", "ygw"]),
    ],
)
def test_png_has_each_square_and_mark_in_its_place(board, solution, shades, at_rim_of_mark):
    picture = png(board, solution)
    assert sampled(picture, board, offset=5) == shades
    assert sampled(picture, board, offset=18) == at_rim_of_mark


def test_png_draws_each_number_differently():
    assert len({png(Board("akari", (symbol,))) for symbol in "#01234"}) == 6


def test_a_large_png_keeps_within_its_limit():
    image = Image.open(BytesIO(png(Board("akari", (".1" * 100,) * 2))))
    assert 0.9 * MAX_PIXELS < image.width <= MAX_PIXELS


def test_a_line_is_a_bar_through_its_squares():
    step = Step("a", "", lines=(Line((0, 0), (0, 2)), Line((1, 1), (2, 1))))
    picture = step_svg(Board("akari", ("...",) * 3), step)
    squares = product(range(3), repeat=2)
    barred = {square for square in squares if fill_at(picture, square) != "#ffffff"}
    assert barred == {(0, 0), (0, 1), (0, 2), (1, 1), (2, 1)}


def test_a_step_shows_the_position_before_it_and_what_it_decides():
    earlier = [Step("a", "", place=((0, 0),)), Step("b", "", close=((2, 2),))]
    step = Step("c", "x < y", place=((2, 1),), close=((1, 2),), because=((1, 1),))
    board = Board("akari", ("...", ".1.", "..."))
    picture = step_svg(board, step, earlier)
    corners = [p.get("points").split()[0].split(",") for p in elements(picture, "polygon")]
    assert [(float(y) // 40, float(x) // 40) for x, y in corners] == [(1, 2), (2, 1)]
    assert {square_of(c, "cx", "cy") for c in elements(picture, "circle")} == {
        (0, 0),
        (2, 1),
        (2, 2),
    }
    outline = [r for r in elements(picture, "rect") if r.get("fill") == SCREEN["accent on dark"]]
    assert [square_of(side, "x", "y") for side in outline] == [(1, 1)] * 4
    assert elements(picture, "title")[0].text == "x < y"
    fills = [fill_at(picture, square, offset=1) for square in product(range(3), repeat=2)]
    assert "".join(NAMES[ImageColor.getrgb(fill)] for fill in fills) == "yyyybwyww"
