"""The picture that chat apps and social sites show beside a shared link."""

from lampwright.publish.drawing import blend, draw, lightness
from lampwright.publish.fonts import printable
from lampwright.publish.template_data import picture
from lampwright.publish.typesetting import Typesetter, breakable
from lampwright_solver.values import Board

_AMBER = "#ffc53d"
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
        accent = blend(accent, "#ffffff", 0.15)
    texts = {
        name: breakable(printable(text, _LONGEST_TEXT))
        for name, text in (("site", site), ("heading", heading), ("detail", detail))
    }
    document = {**texts, "stars": stars, "accent": accent, "picture": picture(draw(board))}
    return Typesetter().typeset("preview.typ", document, "png")[0]
