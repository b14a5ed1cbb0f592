"""A book's first pages: the title, and each game's rules with a worked example."""

from collections.abc import Sequence
from dataclasses import dataclass

from lampwright.publish.drawing import FRAME, PRINT, draw
from lampwright.publish.pages import GUTTER, Area
from lampwright.publish.pdf import Pdf, printable, width_of, wrap
from lampwright_solver.games import LEVELS, Game, make_spec
from lampwright_solver.values import Puzzle, PuzzleError

MAX_TITLE = 120
# The sizes of type below suit a body this wide, and grow with a wider one.
_NARROW_BODY = 324
_EXAMPLES_TO_TRY = 100


@dataclass(frozen=True)
class Cover:
    """None stands for words made from the book's contents."""

    title: str | None = None
    subtitle: str | None = None
    author: str | None = None

    def checked(self) -> "Cover":
        texts = {}
        for name, text in vars(self).items():
            if text is not None and len(text) > MAX_TITLE:
                raise PuzzleError(f"the {name} is over the limit of {MAX_TITLE} characters")
            texts[name] = text and printable(text, name)
        return Cover(**texts)


def example_for(game: Game, puzzles: Sequence[Puzzle]) -> Puzzle:
    """An easy puzzle that gives away none of the book's."""
    taken = {game.fingerprint(puzzle.board) for puzzle in puzzles if puzzle.board.game == game.name}
    spec = make_spec(game.name, LEVELS[0])
    for seed in range(_EXAMPLES_TO_TRY):
        example = game.generate(spec, 2**62 + seed)
        if game.fingerprint(example.board) not in taken:
            break
    return example


def title_page(
    pdf: Pdf, body: Area, title: str, subtitle: str, author: str, emblem: Puzzle
) -> None:
    zoom, middle = _zoom(body), body.x + body.width / 2
    heading, size = _fitted(title, 36 * zoom, body.width, most_lines=3, bold=True)
    y = body.y + 0.24 * body.height - 1.2 * size * len(heading)
    y = _centred(pdf, middle, max(y, body.y), heading, size, bold=True) + 22 * zoom
    pdf.rule(middle - 24 * zoom, y, 48 * zoom, 1.5)
    _centred(pdf, middle, y + 8 * zoom, *_fitted(subtitle, 14 * zoom, body.width, most_lines=2))
    side = 0.5 * body.width
    _board(pdf, Area(middle - side / 2, body.y + 0.46 * body.height, side, side), emblem, False)
    names, size = _fitted(author, 14 * zoom, body.width, most_lines=2)
    _centred(pdf, middle, body.y + 0.94 * body.height, names, size)


def rules_page(pdf: Pdf, body: Area, game: Game, example: Puzzle) -> None:
    zoom = _zoom(body)
    size = 10.5 * zoom**0.5
    y = body.y + 30 * zoom
    pdf.text(body.x, y, f"How to play {game.title}", 20 * zoom, bold=True)
    y += 1.6 * size
    for rule in game.rules:
        for line in wrap(rule, size, body.width):
            y += 1.5 * size
            pdf.text(body.x, y, line, size)
        y += 0.7 * size
    y += 3 * size
    side = (body.width - 1.5 * GUTTER) / 2
    for x, caption, solved in (
        (body.x, "A puzzle", False),
        (body.x + body.width - side, "Its answer", True),
    ):
        area = Area(x, y + 0.8 * size, side, side)
        pdf.text(x, y, caption, size, bold=True)
        _board(pdf, area, example, solved)
    pdf.text(body.x, y + side + 3 * size, "The answers are at the back.", size)


def _zoom(body: Area) -> float:
    return float((body.width / _NARROW_BODY) ** 0.7)


def _fitted(
    text: str, size: float, width: float, *, most_lines: int, bold: bool = False
) -> tuple[list[str], float]:
    """The lines of a text, and the largest size up to `size` at which they fit."""
    lines = wrap(text, size, width, bold=bold)
    while len(lines) > most_lines or any(width_of(line, size, bold=bold) > width for line in lines):
        size *= 0.95
        lines = wrap(text, size, width, bold=bold)
    return lines, size


def _centred(
    pdf: Pdf, middle: float, y: float, lines: list[str], size: float, *, bold: bool = False
) -> float:
    for line in lines:
        y += 1.2 * size
        pdf.text(middle, y, line, size, bold=bold, align="centre")
    return y


def _board(pdf: Pdf, area: Area, puzzle: Puzzle, solved: bool) -> None:
    board = puzzle.board
    square = area.width / (max(board.width, board.height) + 2 * FRAME)
    pdf.drawing(draw(board, puzzle.solution if solved else None, PRINT), area.x, area.y, square)
