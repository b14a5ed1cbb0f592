"""Print sheets: a day's puzzle on a page, with its credit, the rules and the previous answer."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from lampwright.publish.fonts import printable
from lampwright.publish.paper import paper_named
from lampwright.publish.template_data import in_ink, par_of, stars_of
from lampwright.publish.typesetting import Data, Typesetter
from lampwright_solver.values import Puzzle
from lampwright_solver.wording import ENGLISH, Language

_LONGEST_TEXT = 200


class SheetDay(NamedTuple):
    """`previous` is the puzzle whose answer the sheet carries, with its date."""

    puzzle: Puzzle
    day: date
    number: int | None = None
    previous: tuple[Puzzle, date] | None = None


def print_sheets(
    days: Sequence[SheetDay],
    *,
    site: str,
    series: str,
    paper: str = "a4",
    language: Language = ENGLISH,
) -> bytes:
    """A PDF with a page for each of one or more days."""
    sheets = [_sheet(day, printable(series, _LONGEST_TEXT), language) for day in days]
    document = {
        "language": language.code,
        "paper": paper_named(paper)._asdict(),
        "site": printable(site, _LONGEST_TEXT),
        "rules_heading": language.say("sheet.rules"),
        "sheets": sheets,
    }
    return Typesetter().typeset("sheet.typ", document)[0]


def _sheet(day: SheetDay, series: str, language: Language) -> Data:
    puzzle, previous = day.puzzle, None
    if day.number is not None:
        series = language.say("daily.numbered", series=series, number=day.number)
    if day.previous:
        solved, its_day = day.previous
        previous = {
            "caption": language.say("sheet.previous_answer", date=language.date(its_day)),
            "picture": in_ink(solved.board, solved.solution),
        }
    author = printable(puzzle.author, _LONGEST_TEXT)
    return {
        "series": series,
        "date": language.date(day.day),
        "title": printable(puzzle.title, _LONGEST_TEXT),
        "credit": author and language.say("credit", author=author),
        "stars": stars_of(puzzle),
        "par": par_of(puzzle, language),
        "picture": in_ink(puzzle.board),
        "rules": language.rules(puzzle.board.game),
        "previous": previous,
    }
