"""The addresses of the player's pages. Each gives the same page, whose script does the rest."""

import re
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

import segno
from flask import Response, current_app, render_template, request, url_for
from werkzeug.exceptions import NotFound

from lampwright import days
from lampwright.api.inputs import Body
from lampwright.api.pages import files
from lampwright.api.pages.assets import files_path, site, with_headers
from lampwright.api.people.models import Invitation
from lampwright.api.responses import daily_record, uncached
from lampwright.api.routing import Routes, find_puzzle
from lampwright.api.service import service
from lampwright.bank.errors import NoSeries, Unavailable
from lampwright.bank.people.groups import MOST_MEMBERS
from lampwright.bank.schedule.plans import Series
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.options import DEFAULT_LEVEL
from lampwright_solver.values import ID_PATTERN, MAX_STAGE, Puzzle, PuzzleError, Record
from lampwright_solver.wording import ENGLISH, LANGUAGES, language_named

LONGEST_LINK = 300
_GAME = f"<any({','.join(GAMES)}):game>"
_ALIASES = {"/indexhtml": "/", **{f"/learn/{game}": "/learn" for game in GAMES}}
_PRELOADED = ("core/", "saved/", "offline/")
_ON_DEMAND = ("saved/progress.js",)
"""Only someone who keeps their progress on the server needs this."""


def render_page(
    title: str = "", *, status: int = 200, tool: str = "", private: bool = False, **context: Any
) -> Response:
    """`tool` names a folder in tools/, which only its own page loads.

    Nobody may frame a tool, or a page that is `private` to a player. The `context` may have a
    link's `preview`, the `daily` that it names, a `feed`, or the status of a `failure`.
    """
    private = private or bool(tool)
    embedded = request.args.get("embed") == "1" and not private
    preloaded = [name for name in files.contents() if name.startswith(_PRELOADED)]
    html = render_template(
        "page.html",
        site=site(),
        files=files_path(),
        shared_modules=[name for name in preloaded if name not in _ON_DEMAND],
        games={name: game.title for name, game in GAMES.items()},
        levels=LEVELS,
        hosts=sorted(service().settings.cors_origins) if embedded else (),
        languages=LANGUAGES,
        max_stage=MAX_STAGE,
        title=title,
        embedded=embedded,
        tool=tool,
        **{"daily": None} | context,
    )
    framers = None if embedded else "'none'" if private else "'self'"
    return with_headers(Response(html, status), framers=framers)


blueprint = Routes("player", __name__, template_folder=str(files.FOLDER))
blueprint.add_url_rule("/", "home", render_page)
blueprint.add_url_rule("/learn", "learn_page", partial(render_page, "Learn"))
blueprint.add_url_rule("/me", "me_page", partial(render_page, "Your progress", private=True))
blueprint.add_url_rule("/create", "create", partial(render_page, "Make a puzzle", tool="create"))
blueprint.add_url_rule("/editor", "editor", partial(render_page, "Desk", tool="editor"))


@blueprint.get(f"/{_GAME}")
def game_page(game: str) -> Response:
    preview = None
    if request.args.get("date"):
        # The page itself explains a wrong level or date, and may do without the bank.
        with suppress(PuzzleError):
            level = request.args.get("level", "").lower() or DEFAULT_LEVEL
            preview = _series_preview(service().bank.series.of_level(game, level))
    return render_page(GAMES[game].title, preview=preview)


@blueprint.get("/s/<name>")
def series_page(name: str) -> Response:
    try:
        series = service().bank.series.published(name)
    except NoSeries:
        return redirect_near_miss() or render_page(status=404, failure=404)
    except Unavailable:
        return render_page(status=503)
    if series.level:
        return _moved(f"/{series.game}", level=series.level)
    if series.name != name:
        return _moved(f"/s/{series.name}")
    preview = None
    with suppress(PuzzleError):
        preview = _series_preview(series)
    return render_page(series.title, preview=preview, feed=url_for("series.get_feed", name=name))


@blueprint.get(f"/learn/{_GAME}/<lesson>")
def lesson_page(game: str, lesson: str) -> Response:
    if lesson != "rules" and lesson not in GAMES[game].techniques:
        raise NotFound(f"there is no lesson {lesson[:40]!r}")
    return render_page("Learn")


@blueprint.get("/groups")
@blueprint.get("/groups/<id>")
def groups_page(id: str | None = None) -> Response:
    if id and not re.fullmatch(ID_PATTERN, id):
        raise NotFound(f"{id[:40]!r} is not a group's id")
    return render_page("Groups", private=True)


@blueprint.get("/p/<id>")
def puzzle_page(id: str) -> Response:
    """The page may have the puzzle saved, so it decides what to show. The status is for others."""
    try:
        puzzle, bank = find_puzzle(id), service().bank
        title = GAMES[puzzle.board.game].title
        if not (daily := bank.dailies.latest_of(id)):
            return render_page(title, preview=_preview(puzzle))
        series = bank.series.get(daily.series)
        record = daily_record(daily) | ({} if series.level else {"series": series.id})
        preview = _preview(daily.puzzle, series, daily.date)
        return render_page(title, preview=preview, daily=record | {"level": series.level})
    except NotFound:
        return redirect_near_miss() or render_page(status=404)
    except Unavailable:
        return render_page(status=503)


class _Link(Body):
    link: object


@blueprint.operation("POST", "/me/code", "application/json", limited=True)
def qr_code(body: _Link) -> Response:
    """A code as rows of 0 and 1, margin included. A link may be secret, so it comes in the body."""
    link = body.link
    if not isinstance(link, str) or not link.isascii() or not 0 < len(link) <= LONGEST_LINK:
        raise PuzzleError(f"`link` must be 1 to {LONGEST_LINK} ASCII characters")
    rows = segno.make_qr(link, error="m").matrix_iter()
    return uncached({"rows": ["".join(map(str, row)) for row in rows]})


@blueprint.operation("POST", "/groups/invitation", "application/json", limited=True)
def invitation(body: Invitation) -> Response:
    """Lets the page name a group before it makes a player. Who is in it stays hidden."""
    group = service().bank.groups.invited_to(body.invite.strip())
    members = len(group.members)
    return uncached({"name": group.name, "members": members, "full": members >= MOST_MEMBERS})


def redirect_near_miss() -> Response | None:
    """Forgives capitals, hyphens, stray slashes, and the punctuation that follows a pasted link."""
    tidied = re.sub(r"\b\W+$", "", request.path.lower())
    parts = [part for part in tidied.split("/") if part]
    if len(parts) == 1:  # A page's name, as in /lights-out. Deeper parts may hold a hyphen.
        parts = [re.sub(r"[\W_]", "", parts[0])]
    path = "/" + "/".join(parts)
    path = _ALIASES.get(path, path)
    is_route = current_app.url_map.bind("").test(path, "GET")
    is_meant = is_route and path != request.path and request.method in ("GET", "HEAD")
    return _moved(path) if is_meant else None


def _moved(path: str, **more: str) -> Response:
    query = urlencode(request.args.to_dict() | more)
    address = f"{request.script_root}{quote(path)}?{query}".removesuffix("?")
    # A series may be given its old name back, so no browser may remember the way.
    return Response(status=301, headers={"Location": address, "Cache-Control": "no-store"})


def _series_preview(series: Series) -> Record | None:
    """For the address's date, or else the latest. Showing a page never makes a puzzle."""
    asked, dailies = request.args.get("date"), service().bank.dailies
    day = days.parse_date(asked) if asked else series.today()
    for opened in dailies.opened_dates(series, day if asked else date.min, day, 1):
        if daily := dailies.find(series, opened):
            return _preview(daily.puzzle, series, opened)
    return None


def _preview(puzzle: Puzzle, series: Series | None = None, day: date | None = None) -> Record:
    """What a chat or a social site shows for a shared link."""
    code = request.args.get("language")
    words = language_named(code) if code in LANGUAGES else ENGLISH
    game = words.title(puzzle.board.game)
    name = series.title_in(words.code) if series and not series.level else game
    title = " · ".join(filter(None, (puzzle.title, name, words.date(day) if day else None)))
    query = "" if words is ENGLISH else f"?language={words.code}"
    picture = f"{request.url_root}v1/puzzles/{puzzle.board.id}/preview.png{query}"
    return {"title": title, "picture": picture}
