"""Paints a drawing as a PNG."""

from functools import cache
from io import BytesIO
from math import floor

from PIL import Image, ImageDraw, ImageFont

from lampwright.publish.drawing import FRAME, LABEL_SIZE, Box, Disc, Drawing
from lampwright.publish.fonts import font_file

SQUARE_PIXELS = 80
# Larger boards get smaller squares, to keep the picture within this.
MAX_PIXELS = 4000
_DOTS_PER_INCH = 300
_OVERSAMPLING = 8


def paint(drawing: Drawing) -> bytes:
    scale = min(SQUARE_PIXELS, MAX_PIXELS // (max(drawing.width, drawing.height) + 1))
    frame = round(FRAME * scale)

    def pixel(squares: float) -> int:
        return floor(squares * scale + 0.5) + frame

    size = (drawing.width * scale + 2 * frame, drawing.height * scale + 2 * frame)
    image = Image.new("RGB", size)
    pen = ImageDraw.Draw(image)
    for shape in drawing.shapes:
        x, y = pixel(shape.x), pixel(shape.y)
        if isinstance(shape, Box):
            right, bottom = pixel(shape.x + shape.width), pixel(shape.y + shape.height)
            image.paste(shape.colour, (x, y, max(right, x + 1), max(bottom, y + 1)))
        elif isinstance(shape, Disc):
            radius = round(shape.radius * scale)
            image.paste(shape.colour, (x - radius, y - radius), _disc(radius))
        else:
            pen.text((x, y), shape.text, shape.colour, _font(scale), anchor="ms")
    file = BytesIO()
    image.save(file, "PNG", dpi=(_DOTS_PER_INCH, _DOTS_PER_INCH))
    return file.getvalue()


@cache
def _disc(radius: int) -> Image.Image:
    """Pillow draws circles with jagged edges, so draw a large one and shrink it."""
    side = 2 * radius * _OVERSAMPLING
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), fill=255)
    return mask.reduce(_OVERSAMPLING)


@cache
def _font(scale: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold=True), round(LABEL_SIZE * scale))
