"""The one view behind every route that gives a puzzle as a picture or a print sheet."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from apiflask import APIBlueprint, FileSchema
from flask import Response
from pydantic import create_model

from lampwright.api import inputs, printing
from lampwright.api.responses import CREDITS_SECONDS, EDITABLE_SECONDS, Document
from lampwright.api.view_helpers import rate_limited
from lampwright.bank import Daily
from lampwright_solver.values import Puzzle

Finder = Callable[..., tuple[Puzzle | Daily, int | None]]
"""From the query and the parts of the path: what to draw, and how long a cache may keep it."""


class Format(NamedTuple):
    name: str
    suffix: str
    content_type: str
    query: type[inputs.Query]
    draw: Callable[[Any, Any], Document]
    about: str
    """Ends the route's summary. After a blank line comes its description."""
    max_age: int | None = None


def _board(name: str, content_type: str, about: str) -> Format:
    def draw(found: Puzzle | Daily, query: inputs.PictureQuery) -> Document:
        puzzle = found.puzzle if isinstance(found, Daily) else found
        return printing.picture(puzzle, content_type, query.solution)

    return Format(name, f".{name}", content_type, inputs.PictureQuery, draw, about)


SVG = _board("svg", printing.SVG, "as an SVG picture")
PNG = _board("png", printing.PNG, "as a PNG picture")
LINK_PREVIEW = Format(
    "link_preview",
    "/preview.png",
    printing.PNG,
    inputs.LanguageQuery,
    lambda puzzle, query: printing.link_preview(puzzle, query.language),
    "as the picture for a shared link\n\n"
    "1200×630, with the unsolved board, its title and the site's name.",
    max_age=CREDITS_SECONDS,
)
SHEET = Format(
    "pdf",
    ".pdf",
    printing.PDF,
    inputs.SheetQuery,
    lambda daily, query: printing.sheets([daily], query.paper, query.language),
    "as a print sheet\n\n"
    "One page with the puzzle, its number and credit, the rules "
    "and the previous puzzle's solution.",
    max_age=EDITABLE_SECONDS,  # It shows the series' title.
)


def add_routes(
    blueprint: APIBlueprint,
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
        view: Any = _view(find, format)
        view.__name__, view.__doc__ = f"{name}_{format.name}", f"{subject} {format.about}"
        model = create_model(format.query.__name__, __base__=(format.query, query))
        if public:
            view = blueprint.doc(responses=[304])(view)
        view = blueprint.output(FileSchema(), content_type=format.content_type)(view)
        view = blueprint.input(model, "query", "query")(view)
        blueprint.get(path + format.suffix)(rate_limited(view) if public else view)


def _view(find: Finder, format: Format) -> Callable[..., Response]:
    def view(query: inputs.Query, **path: str) -> Response:
        found, seconds = find(query=query, **path)
        document = format.draw(found, query)
        if seconds is None:
            return document.uncached()
        return document.respond(min(seconds, format.max_age or seconds))

    return view
