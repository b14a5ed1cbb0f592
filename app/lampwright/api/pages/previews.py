"""What a chat or a social site shows for a shared link, and the daily that a link names."""

from datetime import date
from typing import NamedTuple

from flask import request

from lampwright import days
from lampwright.api.service import service
from lampwright.bank import Daily, Series
from lampwright_solver.values import Puzzle
from lampwright_solver.wording import ENGLISH, LANGUAGES, Language, language_named


class Preview(NamedTuple):
    title: str
    picture: str


def of_puzzle(puzzle: Puzzle) -> Preview:
    return _preview(puzzle, _language().title(puzzle.board.game))


def of_daily(series: Series, daily: Daily) -> Preview:
    words = _language()
    name = words.title(series.game) if series.level else series.title
    return _preview(daily.puzzle, name, words.date(daily.date))


def of_series(series: Series) -> Preview | None:
    """For the address's date, or else the latest. Showing a page never makes a puzzle."""
    asked = request.args.get("date")
    day = days.parse_date(asked) if asked else series.today()
    first = day if asked else date.min
    dailies = service().bank.dailies
    for opened in dailies.opened_dates(series, first, day, 1):
        if daily := dailies.find(series, opened):
            return of_daily(series, daily)
    return None


def _preview(puzzle: Puzzle, *context: str) -> Preview:
    words = _language()
    query = "" if words is ENGLISH else f"?language={words.code}"
    picture = f"{request.url_root}v1/puzzles/{puzzle.board.id}/preview.png{query}"
    return Preview(" · ".join(filter(None, (puzzle.title, *context))), picture)


def _language() -> Language:
    code = request.args.get("language")
    return language_named(code) if code in LANGUAGES else ENGLISH
