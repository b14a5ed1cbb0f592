"""The addresses of the player's pages. Each gives the same page, whose script does the rest."""

import re
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlencode

from apiflask import APIBlueprint
from flask import Response, request, url_for
from werkzeug.exceptions import NotFound

from lampwright.api.pages import files, previews
from lampwright.api.pages.addresses import redirect_near_miss
from lampwright.api.pages.page import error_page, render_page
from lampwright.api.responses import daily_record
from lampwright.api.service import service
from lampwright.api.view_helpers import find_puzzle
from lampwright.bank import DEFAULT_LEVEL, NoSeries, Unavailable
from lampwright_solver.games import GAMES
from lampwright_solver.values import ID_PATTERN, PuzzleError

_GAME = f"<any({','.join(GAMES)}):game>"

blueprint = APIBlueprint(
    "player", __name__, enable_openapi=False, template_folder=str(files.FOLDER)
)


@blueprint.get("/")
def home() -> Response:
    return render_page()


@blueprint.get(f"/{_GAME}")
def game_page(game: str) -> Response:
    preview = None
    if request.args.get("date"):
        # The page itself explains a wrong level or date, and may do without the bank.
        with suppress(PuzzleError, Unavailable):
            level = request.args.get("level", "").lower() or DEFAULT_LEVEL
            preview = previews.of_series(service().bank.series.of_level(game, level))
    return render_page(GAMES[game].title, preview=preview)


@blueprint.get("/s/<name>")
def series_page(name: str) -> Response:
    try:
        series = service().bank.series.published(name)
    except NoSeries:
        return redirect_near_miss() or error_page(HTTPStatus.NOT_FOUND)
    except Unavailable:
        return render_page(status=HTTPStatus.SERVICE_UNAVAILABLE)
    if series.level:
        query = urlencode(request.args.to_dict() | {"level": series.level})
        address = f"{url_for('.game_page', game=series.game)}?{query}"
        return Response(status=301, headers={"Location": address})
    if series.name != name:
        query = f"?{urlencode(request.args.to_dict())}" if request.args else ""
        address = url_for(".series_page", name=series.name) + query
        # The series may be given this name back, so no browser may remember the way.
        return Response(status=301, headers={"Location": address, "Cache-Control": "no-store"})
    preview = None
    with suppress(PuzzleError, Unavailable):
        preview = previews.of_series(series)
    return render_page(series.title, preview=preview, feed=url_for("series.get_feed", name=name))


@blueprint.get("/learn")
def learn_page() -> Response:
    return render_page("Learn")


@blueprint.get(f"/learn/{_GAME}/<lesson>")
def lesson_page(game: str, lesson: str) -> Response:
    if lesson != "rules" and lesson not in GAMES[game].techniques:
        return error_page(HTTPStatus.NOT_FOUND)
    return render_page("Learn")


@blueprint.get("/create")
def create_page() -> Response:
    return render_page("Make a puzzle", tool="create")


@blueprint.get("/editor")
def editor_page() -> Response:
    return render_page("Desk", tool="editor")


@blueprint.get("/me")
def me_page() -> Response:
    return render_page("Your progress", private=True)


@blueprint.get("/groups")
def groups_page() -> Response:
    return render_page("Groups", private=True)


@blueprint.get("/groups/<group_id>")
def group_page(group_id: str) -> Response:
    if not re.fullmatch(ID_PATTERN, group_id):
        return error_page(HTTPStatus.NOT_FOUND)
    return groups_page()


@blueprint.get("/p/<puzzle_id>")
def puzzle_page(puzzle_id: str) -> Response:
    """The page may have the puzzle saved, so it decides what to show. The status is for others."""
    try:
        puzzle, bank = find_puzzle(puzzle_id), service().bank
        title = GAMES[puzzle.board.game].title
        if not (daily := bank.dailies.latest_of(puzzle_id)):
            return render_page(title, preview=previews.of_puzzle(puzzle))
        series = bank.series.get(daily.series)
        record = daily_record(daily) | ({} if series.level else {"series": series.id})
        preview = previews.of_daily(series, daily)
        return render_page(title, preview=preview, daily=record | {"level": series.level})
    except NotFound:
        return redirect_near_miss() or render_page(status=HTTPStatus.NOT_FOUND)
    except Unavailable:
        return render_page(status=HTTPStatus.SERVICE_UNAVAILABLE)
