"""The picture that chat apps and social sites show beside a shared link."""

from lampwright.publish.drawing import blend, draw, lightness
from lampwright.publish.fonts import printable
from lampwright.publish.template_data import picture
from lampwright.publish.typesetting import Typesetter, breakable
from lampwright_solver.values import Puzzle
from lampwright_solver.wording import language_named

_AMBER = "#ffc53d"
_LONGEST_TEXT = 120


def link_preview(puzzle: Puzzle, site: str, accent: str | None, language: str) -> bytes:
    """A PNG of the unsolved board beside a few words. `accent` is a colour such as "#ffc53d"."""
    accent = accent or _AMBER
    while lightness(accent) < 0.55:  # It has to stand out from the night sky.
        accent = blend(accent, "#ffffff", 0.15)
    board, words = puzzle.board, language_named(language)
    game, size = words.title(board.game), f"{board.width}×{board.height}"
    details = [game, size] if puzzle.title else [size]
    if puzzle.author:
        details.append(words.say("credit", author=puzzle.author))
    texts = {"site": site, "heading": puzzle.title or game, "detail": " · ".join(details)}
    document = {
        **{name: breakable(printable(text, _LONGEST_TEXT)) for name, text in texts.items()},
        "stars": puzzle.facts.get("stars"),
        "accent": accent,
        "picture": picture(draw(board)),
    }
    return Typesetter().typeset("preview.typ", document, "png")[0]
