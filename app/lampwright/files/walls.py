"""Reads what `--walls` is given, as rows of # for black, . for white and ? for either."""

import io
from collections.abc import Iterator

from lampwright.files.inputs import opened, read_inputs, read_stream, where
from lampwright_solver.formats.reading import Item, Legend, Refusal
from lampwright_solver.values import PuzzleError, Rows

MAX_BYTES = 50_000_000
MAX_PIXELS = 50_000_000
_PICTURE_MARKS = (b"\x89PNG", b"\xff\xd8\xff")
_PIXELS_PER_SQUARE = 8
# Of 255. Less than this between a picture's lightest and darkest parts is no shape.
_LEAST_CONTRAST = 32


def read_walls(source: str, game: str, size: tuple[int, int] | None) -> Rows:
    """From a picture, a typed shape, or any puzzle. The game checks what is in the rows."""
    try:
        with opened(source) as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, PuzzleError):  # It may be a link or an ID.
        return _only_puzzle(read_inputs([source], Legend.of(game)))
    if len(data) > MAX_BYTES:
        raise PuzzleError(f"{source} is over {MAX_BYTES // 10**6} MB, too large for a shape")
    if data.startswith(_PICTURE_MARKS):
        if size is None:
            raise PuzzleError(f"{source} is a picture; say with --size how many squares it covers")
        return _traced(data, source, size)
    # A shape is read as a puzzle, twice, with ? for two different squares. The readings differ
    # on the open ones.
    one, other = (
        _only_puzzle(read_stream(io.BytesIO(data), source, Legend.of(symbols=symbols)))
        for symbols in ("3=?", "4=?")
    )
    return tuple(
        "".join(a if a == b else "?" for a, b in zip(*rows, strict=True))
        for rows in zip(one, other, strict=True)
    )


def _only_puzzle(items: Iterator[tuple[str, Item]]) -> Rows:
    name, item = next(items)
    if isinstance(item, Refusal):
        raise PuzzleError(f"{where(name, item.line)}: {item.reason}")
    if next(items, None):
        raise PuzzleError(f"{name} holds several puzzles, and --walls takes one")
    return item.board.rows


def _traced(data: bytes, name: str, size: tuple[int, int]) -> Rows:
    """The picture is fitted into the board. A square that is mostly dark or coloured is black.

    The others are left open, since a large white area alone seldom has just one solution.
    """
    from PIL import Image, ImageChops, ImageOps

    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            picture = ImageOps.exif_transpose(image)
            if picture.mode == "I;16":
                picture = picture.point(lambda value: value / 256)
            picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise PuzzleError(f"{name} has over {MAX_PIXELS:,} pixels; scale it down") from None
    except (OSError, SyntaxError, ValueError):
        raise PuzzleError(f"{name} is damaged or cut short") from None

    on_paper = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    red, green, blue, _ = on_paper.split()
    light = ImageChops.darker(ImageChops.darker(red, green), blue)
    shades = [shade for shade, count in enumerate(light.histogram()) if count]
    if shades[-1] - shades[0] < _LEAST_CONTRAST:
        raise PuzzleError(f"{name} shows no shape; give a dark or coloured one on a light ground")
    ink = light.point(lambda shade: 255 * (shade < (shades[0] + 2 * shades[-1]) / 3))
    width, height = size
    fitted = ImageOps.pad(
        ink, (width * _PIXELS_PER_SQUARE, height * _PIXELS_PER_SQUARE), Image.Resampling.BOX
    )
    cover = fitted.reduce(_PIXELS_PER_SQUARE).tobytes()
    # Against the fullest square, so that the thin lines of a drawing count too.
    text = "".join("#" if 2 * share > max(cover) else "?" for share in cover)
    return tuple(text[start : start + width] for start in range(0, len(text), width))
