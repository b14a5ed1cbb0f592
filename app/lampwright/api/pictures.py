"""Pictures and print sheets, and the one view behind every route that gives one."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from flask import Response
from pydantic import create_model

from lampwright.api import inputs
from lampwright.api.responses import (
    CREDITS_SECONDS,
    DAY_SECONDS,
    EDITABLE_SECONDS,
    cached,
    uncached,
)
from lampwright.api.routing import Routes, View
from lampwright.api.service import service
from lampwright.bank.schedule.dailies import Daily
from lampwright.publish.pictures import png, svg
from lampwright.publish.preview import link_preview
from lampwright.publish.sheet import print_sheets
from lampwright_solver.values import Puzzle

PDF = "application/pdf"
_LETTERING_SECONDS = 20
"""Beyond the board's own time. A child's first Japanese text loads fonts, which is slow."""

Finder = Callable[..., tuple[Puzzle | Daily, int | None]]
"""From the query and the parts of the path: what to draw, and how long a cache may keep it."""


def sheets(dailies: Sequence[Daily], paper: str, language: str) -> bytes:
    """A page for each of one or more days of a series."""
    bank, site = service().bank, service().settings.site_name
    series = bank.series.get(dailies[0].series)
    pages, title = bank.dailies.for_print(series, dailies), series.title_in(language)
    draw = partial(print_sheets, pages, language, site=site, series=title, paper=paper)
    return _with_lettering(draw)


def _sheet(daily: Daily, query: inputs.SheetQuery) -> bytes:
    return sheets([daily], query.paper, query.language)


def _board(draw: Callable[..., bytes], found: Puzzle | Daily, query: inputs.PictureQuery) -> bytes:
    puzzle = found.puzzle if isinstance(found, Daily) else found
    work = partial(draw, puzzle.board, puzzle.solution if query.solution else None)
    return service().children.run_if_large(puzzle.board, work)


def _link_preview(puzzle: Puzzle, query: inputs.LanguageQuery) -> bytes:
    site, accent = service().settings.site_name, service().settings.site_accent
    return _with_lettering(partial(link_preview, puzzle, site, accent, query.language))


def _with_lettering(draw: Callable[[], bytes]) -> bytes:
    return service().children.run(draw, service().settings.solve_seconds + _LETTERING_SECONDS)


class Format(NamedTuple):
    name: str
    suffix: str
    content_type: str
    query: type[inputs.Query]
    draw: Callable[[Any, Any], bytes]
    about: str
    """Ends the route's summary."""
    max_age: int = DAY_SECONDS
    """Shorter for one that shows a title, which can be corrected."""


SVG = Format("svg", ".svg", "image/svg+xml", inputs.PictureQuery, partial(_board, svg), "as SVG")
PNG = Format("png", ".png", "image/png", inputs.PictureQuery, partial(_board, png), "as PNG")
SHEET = Format("pdf", ".pdf", PDF, inputs.SheetQuery, _sheet, "as a print sheet", EDITABLE_SECONDS)
LINK_PREVIEW = Format(
    "link_preview",
    "/preview.png",
    "image/png",
    inputs.LanguageQuery,
    _link_preview,
    "as a 1200×630 picture for a shared link",
    CREDITS_SECONDS,
)


def add_routes(
    blueprint: Routes,
    path: str,
    name: str,
    subject: str,
    find: Finder,
    formats: Iterable[Format],
    *,
    query: type[inputs.Query] = inputs.Query,
    public: bool = True,
) -> None:
    """A route for each format. `query` is what `find` needs. A public route is rate limited."""
    for format in formats:
        view, codes = _view(find, format), [304] if public else []
        view.__name__, view.__doc__ = f"{name}_{format.name}", f"{subject} {format.about}"
        view.__annotations__["query"] = create_model(name, __base__=(format.query, query))
        route = path + format.suffix
        blueprint.operation("GET", route, format.content_type, *codes, limited=public)(view)


def _view(find: Finder, format: Format) -> View:
    def view(query: inputs.Query, **path: str) -> Response:
        found, seconds = find(query=query, **path)
        picture = format.draw(found, query)
        if seconds is None:
            return uncached(picture, content_type=format.content_type)
        return cached(picture, min(seconds, format.max_age), format.content_type)

    return view
