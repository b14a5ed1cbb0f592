"""The picture that chat apps and social sites show beside a shared link."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from lampwright.publish.difficulty import MOST_STARS
from lampwright.publish.drawing import blend, draw, lightness, square_to_fit, star
from lampwright.publish.fonts import font_file, japanese_font_path
from lampwright.publish.lettering import Lettering, Type, built_in
from lampwright.publish.raster import fill_polygon, image_of
from lampwright_solver.values import Board

SIZE = 1200, 630
_NIGHT, _AMBER, _PALE, _WHITE = "#111c3a", "#ffc53d", "#c9d3ee", "#ffffff"
_CARD = (615, 45, 1155, 585)
_BOARD_SIDE = 492
_LEFT, _TEXT_WIDTH = 64, 510
_LONGEST_TEXT = 120


def link_preview(
    board: Board,
    *,
    site: str,
    heading: str,
    detail: str = "",
    stars: int | None = None,
    accent: str | None = None,
) -> bytes:
    """A PNG of the unsolved board beside a few words. `accent` is a colour such as "#ffc53d"."""
    accent = accent or _AMBER
    while lightness(accent) < 0.55:  # It has to stand out from the night sky.
        accent = blend(accent, _WHITE, 0.15)
    image = Image.new("RGB", SIZE, _NIGHT)
    ImageDraw.Draw(image).rounded_rectangle(_CARD, 14, _WHITE)
    _paste_board(image, board)
    image.paste(accent, (_LEFT, 64, _LEFT + 72, 72))
    _write(image, site, Type(36, "bold", accent), top=90, height=90)
    y = _write(image, heading, Type(76, "bold", _WHITE), top=200, height=200)
    _write(image, detail, Type(34, "regular", _PALE), top=y + 14, height=86)
    for index in range(MOST_STARS if stars else 0):
        colour = accent if index < (stars or 0) else blend(_NIGHT, _WHITE, 0.18)
        fill_polygon(image, star(_LEFT + 28 + 66 * index, 552, 30), colour)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _paste_board(image: Image.Image, board: Board) -> None:
    # Painted at twice the size and shrunk, so that the lines of a large board stay even.
    square = square_to_fit(board, _BOARD_SIDE, _BOARD_SIDE)
    picture = image_of(draw(board), max(8, round(2 * square)))
    picture.thumbnail((_BOARD_SIDE, _BOARD_SIDE), Image.Resampling.LANCZOS)
    left, top, right, bottom = _CARD
    image.paste(
        picture, ((left + right - picture.width) // 2, (top + bottom - picture.height) // 2)
    )


def _write(image: Image.Image, text: str, type: Type, top: float, height: float) -> float:
    """Returns where the text ends."""
    lettering = Lettering()
    lines, type = lettering.fit(lettering.lenient(text[:_LONGEST_TEXT]), type, _TEXT_WIDTH, height)
    pen = ImageDraw.Draw(image)
    for line in lines:
        x = float(_LEFT)
        for set_in, run in lettering.runs(line, type.face):
            is_latin = set_in is built_in(type.face)
            file = BytesIO(font_file(type.face)) if is_latin else japanese_font_path(type.face)
            font = ImageFont.truetype(file, type.size)
            pen.text((x, top + 0.95 * type.size), run, type.colour, font, anchor="ls")
            x += font.getlength(run)
        top += 1.2 * type.size
    return top
