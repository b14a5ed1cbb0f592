"""Print sheets: a day's puzzle on a page, with its credit, the rules and the previous answer."""

from collections.abc import Iterable
from datetime import date

from lampwright.publish.fonts import printable
from lampwright.publish.paper import paper_named
from lampwright.publish.template_data import in_ink, par_of, stars_of
from lampwright.publish.typesetting import Data, Typesetter
from lampwright_solver.values import Puzzle
from lampwright_solver.wording import Language, language_named

_LONGEST_TEXT = 200

SheetDay = tuple[Puzzle, date, int, tuple[Puzzle, date] | None]
"""A puzzle, its date and its number, and then the previous puzzle with its date."""


def print_sheets(
    days: Iterable[SheetDay], language: str, *, site: str, series: str, paper: str
) -> bytes:
    """A PDF with a page for each of one or more days."""
    words = language_named(language)
    document = {
        "language": language,
        "paper": paper_named(paper)._asdict(),
        "site": printable(site, _LONGEST_TEXT),
        "rules_heading": words.say("sheet.rules"),
        "sheets": [_sheet(day, printable(series, _LONGEST_TEXT), words) for day in days],
    }
    return Typesetter().typeset("sheet.typ", document)[0]


def _sheet(sheet_day: SheetDay, series: str, language: Language) -> Data:
    puzzle, day, number, before = sheet_day
    previous = None
    if before:
        solved, its_day = before
        previous = {
            "caption": language.say("sheet.previous_answer", date=language.date(its_day)),
            "picture": in_ink(solved.board, solved.solution),
        }
    author = printable(puzzle.author, _LONGEST_TEXT)
    return {
        "series": language.say("daily.numbered", series=series, number=number),
        "date": language.date(day),
        "title": printable(puzzle.title, _LONGEST_TEXT),
        "credit": author and language.say("credit", author=author),
        "stars": stars_of(puzzle),
        "par": par_of(puzzle, language),
        "picture": in_ink(puzzle.board),
        "rules": language.rules(puzzle.board.game),
        "previous": previous,
    }
