"""Paints a drawing as a PNG."""

from functools import cache
from io import BytesIO
from math import ceil, floor
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from lampwright.publish.drawing import CAPITAL_HEIGHT, FRAME, Box, Disc, Drawing, Point, Polygon

SQUARE_PIXELS = 80
# Larger boards get smaller squares, to keep the picture within this.
MAX_PIXELS = 4000
_DOTS_PER_INCH = 300
_BOLD = Path(__file__).parent / "templates" / "fonts" / "NotoSans-Bold.ttf"
# Pillow's shapes have jagged edges, so they are drawn this much larger and shrunk.
_OVERSAMPLING = 8


def paint(drawing: Drawing) -> bytes:
    scale = min(SQUARE_PIXELS, MAX_PIXELS // (max(drawing.width, drawing.height) + 1))
    file = BytesIO()
    _image_of(drawing, scale).save(file, "PNG", dpi=(_DOTS_PER_INCH, _DOTS_PER_INCH))
    return file.getvalue()


def _image_of(drawing: Drawing, scale: int) -> Image.Image:
    """`scale` is the side of a square, in pixels."""
    frame = round(FRAME * scale)

    def pixel(squares: float) -> int:
        return floor(squares * scale + 0.5) + frame

    size = (drawing.width * scale + 2 * frame, drawing.height * scale + 2 * frame)
    image = Image.new("RGB", size)
    pen = ImageDraw.Draw(image)
    for shape in drawing.shapes:
        if isinstance(shape, Polygon):
            corners = [(x * scale + frame, y * scale + frame) for x, y in shape.corners]
            _fill_polygon(image, corners, shape.colour)
            continue
        x, y = pixel(shape.x), pixel(shape.y)
        if isinstance(shape, Box):
            right, bottom = pixel(shape.x + shape.width), pixel(shape.y + shape.height)
            image.paste(shape.colour, (x, y, max(right, x + 1), max(bottom, y + 1)))
        elif isinstance(shape, Disc):
            radius = max(1, round(shape.radius * scale))
            image.paste(shape.colour, (x - radius, y - radius), _disc_mask(radius))
        else:
            baseline = pixel(shape.y + CAPITAL_HEIGHT * shape.size / 2)
            font = _font(max(1, round(shape.size * scale)))
            pen.text((x, baseline), shape.text, shape.colour, font, anchor="ms")
    return image


def _fill_polygon(image: Image.Image, corners: list[Point], colour: str) -> None:
    across, down = zip(*corners, strict=True)
    left, top = floor(min(across)), floor(min(down))
    width, height = ceil(max(across)) - left, ceil(max(down)) - top
    mask = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))
    large = [((x - left) * _OVERSAMPLING, (y - top) * _OVERSAMPLING) for x, y in corners]
    ImageDraw.Draw(mask).polygon(large, fill=255)
    image.paste(colour, (left, top), mask.reduce(_OVERSAMPLING))


@cache
def _disc_mask(radius: int) -> Image.Image:
    side = 2 * radius * _OVERSAMPLING
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), fill=255)
    return mask.reduce(_OVERSAMPLING)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_BOLD, size)
