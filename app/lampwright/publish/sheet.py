"""A day's puzzle on one page, with its number and credit, the rules and the previous answer."""

from datetime import date

from lampwright.publish.difficulty import difficulty_of
from lampwright.publish.drawing import FRAME, square_to_fit
from lampwright.publish.lettering import Lettering, Type
from lampwright.publish.paper import MM, Area, paper_named
from lampwright.publish.pdf import Pdf
from lampwright_solver.values import Puzzle
from lampwright_solver.wording import ENGLISH, Language

# The sheet is designed for A4, and everything on it scales with the paper.
_A4 = paper_named("a4")
_LARGEST_SQUARE = 24 * MM
_LONGEST_TEXT = 200


def print_sheet(
    puzzle: Puzzle,
    day: date,
    *,
    site: str,
    series: str,
    number: int | None = None,
    previous: tuple[Puzzle, date] | None = None,
    paper: str = "a4",
    language: Language = ENGLISH,
) -> bytes:
    """A PDF. It refuses no text: what the font cannot print is marked or left out."""
    size, lettering = paper_named(paper), Lettering()
    site, series, title, author = (
        lettering.lenient((text or "")[:_LONGEST_TEXT])
        for text in (site, series, puzzle.title, puzzle.author)
    )
    if number is not None:
        series = language.say("daily.numbered", series=series, number=number)
    dated = language.date(day)
    pdf = Pdf(size, lettering, language, f"{series}, {dated}", author)
    zoom = min(size.width / _A4.width, size.height / _A4.height)
    body = Area(0, 0, *size).inset(46 * zoom)
    foot = Area(body.x, body.bottom - 172 * zoom, body.width, 172 * zoom)

    y = _masthead(pdf, body, zoom, site, series, dated)
    difficulty, type = difficulty_of(puzzle, language), Type(15 * zoom, "bold")
    pdf.lines(body.right, y, [difficulty], type, "right")
    room = body.width - lettering.width(difficulty, type) - 16 * zoom
    credit = author and language.say("credit", author=author)
    top = y
    for text, style in ((title, type), (credit, Type(12 * zoom, "italic"))):
        y = pdf.lines(body.x, y, *lettering.fit(text, style, room, 2.5 * style.size, 4))
    y = max(y, top + 18 * zoom) + 12 * zoom
    _board(pdf, Area(body.x, y, body.width, foot.y - 18 * zoom - y), puzzle, solved=False)
    _foot(pdf, foot, zoom, puzzle, previous, language)
    pdf.end_page()
    return pdf.finish()


def _masthead(pdf: Pdf, body: Area, zoom: float, site: str, series: str, dated: str) -> float:
    lettering, small = pdf.lettering, Type(11 * zoom)
    pdf.lines(body.right, body.y, [dated], small, "right")
    room, bold = body.width - 180 * zoom, small._replace(face="bold")
    y = pdf.lines(body.x, body.y, [lettering.shortened(site, bold, room)], bold) + 4 * zoom
    heading = lettering.fit(series, Type(28 * zoom, "bold"), body.width, 44 * zoom, 4)
    y = pdf.lines(body.x, y, *heading) + 6 * zoom
    pdf.box(Area(body.x, y, body.width, 2 * zoom))
    return y + 12 * zoom


def _foot(
    pdf: Pdf,
    foot: Area,
    zoom: float,
    puzzle: Puzzle,
    previous: tuple[Puzzle, date] | None,
    language: Language,
) -> None:
    pdf.box(foot._replace(height=0.5))
    heading, type = Type(10 * zoom, "bold"), Type(10 * zoom)
    top, width = foot.y + 10 * zoom, foot.width
    y = pdf.lines(foot.x, top, [language.say("sheet.rules")], heading) + 5 * zoom
    if previous:
        caption = language.say("sheet.previous_answer", date=language.date(previous[1]))
        side = max(pdf.lettering.width(caption, heading), foot.bottom - y)
        pdf.lines(foot.right - side / 2, top, [caption], heading, "centre")
        _board(pdf, Area(foot.right - side, y, side, foot.bottom - y), previous[0], solved=True)
        width -= side + 20 * zoom
    for rule in language.rules(puzzle.board.game):
        lines = pdf.lettering.wrap(rule, type, width)
        y = pdf.lines(foot.x, y, lines, type, leading=1.35) + 4 * zoom


def _board(pdf: Pdf, area: Area, puzzle: Puzzle, *, solved: bool) -> None:
    board = puzzle.board
    square = min(square_to_fit(board, area.width, area.height), _LARGEST_SQUARE)
    x = area.middle - square * (board.width / 2 + FRAME)
    y = area.y + area.height / 2 - square * (board.height / 2 + FRAME)
    pdf.board(puzzle, x, y, square, solved=solved)
