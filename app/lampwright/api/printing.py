"""Pictures and print sheets, for the public's routes and the editors' alike."""

from collections.abc import Callable, Sequence
from functools import partial

from lampwright import tasks
from lampwright.api.responses import Document
from lampwright.api.service import service
from lampwright.bank import Daily
from lampwright.publish import pictures
from lampwright_solver.values import Puzzle

SVG, PNG, PDF = "image/svg+xml", "image/png", "application/pdf"
_RENDERERS = {SVG: pictures.svg, PNG: pictures.png}
_LETTERING_SECONDS = 20
"""Beyond the board's own time. A child's first Japanese text loads fonts, which is slow."""


def picture(puzzle: Puzzle, content_type: str, solved: bool) -> Document:
    render = partial(_RENDERERS[content_type], puzzle.board, puzzle.solution if solved else None)
    return Document.of(service().children.run_if_large(puzzle.board, render), content_type)


def link_preview(puzzle: Puzzle, language: str) -> Document:
    settings = service().settings
    render = partial(tasks.link_preview, puzzle, settings.site_name, settings.site_accent, language)
    return Document.of(_with_lettering(render), PNG)


def sheets(dailies: Sequence[Daily], paper: str, language: str) -> Document:
    """A page for each of one or more days of a series."""
    shared = service()
    series = shared.bank.series.get(dailies[0].series)
    render = partial(
        tasks.print_sheets,
        shared.bank.dailies.for_print(series, dailies),
        language,
        site=shared.settings.site_name,
        series=series.title_in(language),
        paper=paper,
    )
    return Document.of(_with_lettering(render), PDF)


def _with_lettering(render: Callable[[], bytes]) -> bytes:
    shared = service()
    return shared.children.run(render, shared.settings.solve_seconds + _LETTERING_SECONDS)
