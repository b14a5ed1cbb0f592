"""The browser player: one page for every route, and the files that the page loads."""

import re
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlencode

from apiflask import APIBlueprint
from flask import Response, render_template, request, url_for
from pydantic_core import to_json
from werkzeug.exceptions import NotFound

from lampwright.api.player import codes, files, previews
from lampwright.api.player.addresses import meant_path
from lampwright.api.responses import daily_record, series_daily_record
from lampwright.api.service import find_puzzle, service
from lampwright.api.site import site
from lampwright.bank import DEFAULT_LEVEL, NoSeries, Unavailable
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.values import ID_PATTERN, MAX_STAGE, PuzzleError, Record
from lampwright_solver.wording import LANGUAGES

_GAME = f"<any({','.join(GAMES)}):game>"
_SECTIONS = ("", "p", "s", "learn", "me", "groups", *GAMES)
"""The first parts of the paths that the page can show with no server."""
_PRELOADED = ("core/", "saved/", "offline/")
_EDITION_HEADER = "Lampwright-Edition"
_NIGHT = "#1b1f36"

blueprint = APIBlueprint(
    "player", __name__, enable_openapi=False, template_folder=str(files.FOLDER)
)


@blueprint.get("/")
def home() -> Response:
    return _page()


@blueprint.get(f"/{_GAME}")
def game_page(game: str) -> Response:
    preview = None
    if request.args.get("date"):
        # The page itself explains a wrong level or date, and may do without the bank.
        with suppress(PuzzleError, Unavailable):
            level = request.args.get("level") or DEFAULT_LEVEL
            preview = previews.of_series(service().bank.series.of_level(game, level))
    return _page(GAMES[game].title, preview=preview)


@blueprint.get("/s/<name>")
def series_page(name: str) -> Response:
    try:
        series = service().bank.series.get(name)
    except NoSeries:
        return redirect_near_miss() or error_page(HTTPStatus.NOT_FOUND)
    except Unavailable:
        return _page(status=HTTPStatus.SERVICE_UNAVAILABLE)
    if series.level:
        query = urlencode(request.args.to_dict() | {"level": series.level})
        address = f"{url_for('.game_page', game=series.game)}?{query}"
        return Response(status=301, headers={"Location": address})
    preview = None
    with suppress(PuzzleError, Unavailable):
        preview = previews.of_series(series)
    return _page(series.title, preview=preview, feed=url_for("series.get_feed", name=name))


@blueprint.get("/learn")
def learn_page() -> Response:
    return _page("Learn")


@blueprint.get(f"/learn/{_GAME}/<lesson>")
def lesson_page(game: str, lesson: str) -> Response:
    if lesson != "rules" and lesson not in GAMES[game].techniques:
        return error_page(HTTPStatus.NOT_FOUND)
    return _page("Learn")


@blueprint.get("/create")
def create_page() -> Response:
    return _page("Make a puzzle", tool="create")


@blueprint.get("/editor")
def editor_page() -> Response:
    return _page("Desk", tool="editor")


@blueprint.get("/me")
def me_page() -> Response:
    return _page("Your progress", private=True)


@blueprint.get("/groups")
def groups_page() -> Response:
    return _page("Groups", private=True)


@blueprint.get("/groups/<group_id>")
def group_page(group_id: str) -> Response:
    if not re.fullmatch(ID_PATTERN, group_id):
        return error_page(HTTPStatus.NOT_FOUND)
    return groups_page()


blueprint.add_url_rule("/me/code", view_func=codes.qr_code, methods=["POST"])


@blueprint.get("/p/<puzzle_id>")
def puzzle_page(puzzle_id: str) -> Response:
    """The page may have the puzzle saved, so it decides what to show. The status is for others."""
    try:
        puzzle, bank = find_puzzle(puzzle_id), service().bank
        title = GAMES[puzzle.board.game].title
        if not (daily := bank.dailies.latest_of(puzzle_id)):
            return _page(title, preview=previews.of_puzzle(puzzle))
        series = bank.series.get(daily.series)
        record = daily_record(daily) if series.level else series_daily_record(daily)
        preview = previews.of_daily(series, daily)
        return _page(title, preview=preview, daily=record | {"level": series.level})
    except NotFound:
        return redirect_near_miss() or _page(status=HTTPStatus.NOT_FOUND)
    except Unavailable:
        return _page(status=HTTPStatus.SERVICE_UNAVAILABLE)


@blueprint.get("/player/<edition>/<path:name>")
def file(edition: str, name: str) -> Response:
    if name not in files.contents():
        raise NotFound(f"the player has no file {name[:100]!r}")
    response = Response(mimetype=files.TYPES[Path(name).suffix])
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = files.gzipped(name), "gzip"
    else:
        response.data = files.contents()[name]
    # During an upgrade a page may ask for another release's files; these must not pass for them.
    lasting = edition == files.edition()
    return _finish(response, "max-age=31536000, immutable" if lasting else "no-store")


@blueprint.get("/worker.js")
def worker() -> Response:
    """The service worker. It must lie at the root, since it serves only the paths below it."""
    kept = [name for name in files.contents() if not name.startswith("tools/")]
    branding = [each for each in (site().logo, site().accent_sheet) if each and each[0] == "/"]
    release = {
        "edition": files.edition(),
        "files": kept,
        "sections": _SECTIONS,
        "branding": branding,
    }
    script = b"const RELEASE = %b;\n%b" % (to_json(release), files.worker())
    return _finish(Response(script, mimetype="text/javascript"))


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": f"{_files_path()}/icons/{side}.png", "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": site().name,
        "start_url": url_for(".home"),
        "scope": url_for(".home"),
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": icons,
    }
    return _finish(Response(to_json(app), mimetype="application/manifest+json"))


def error_page(status: int) -> Response:
    """The site's page for an address that it cannot show."""
    return _page(status=status, failed=True)


def redirect_near_miss() -> Response | None:
    """A redirect to the page that was surely meant, if there is one."""
    path = meant_path(request.path)
    if path in (None, request.path) or request.method not in ("GET", "HEAD"):
        return None
    query = f"?{request.query_string.decode('latin-1')}" if request.query_string else ""
    return Response(status=301, headers={"Location": f"{request.script_root}{path}{query}"})


def _page(
    title: str = "",
    *,
    preview: previews.Preview | None = None,
    daily: Record | None = None,
    feed: str = "",
    status: int = 200,
    failed: bool = False,
    tool: str = "",
    private: bool = False,
) -> Response:
    """`tool` names a folder in tools/, which only its own page loads.

    Nobody may frame a tool, or a page that is `private` to a player.
    """
    private = private or bool(tool)
    embedded = request.args.get("embed") == "1" and not private
    html = render_template(
        "page.html",
        files=_files_path(),
        shared_modules=[name for name in files.contents() if name.startswith(_PRELOADED)],
        games={name: game.title for name, game in GAMES.items()},
        levels=LEVELS,
        hosts=sorted(service().settings.cors_origins) if embedded else (),
        languages=LANGUAGES,
        max_stage=MAX_STAGE,
        title=title,
        preview=preview,
        daily=daily,
        feed=feed,
        failure=int(status) if failed else "",
        embedded=embedded,
        tool=tool,
    )
    framers = None if embedded else "'none'" if private else "'self'"
    return _finish(Response(html, status), framers=framers)


def _files_path() -> str:
    return f"{request.script_root}/player/{files.edition()}"


def _finish(
    response: Response, caching: str = "no-cache", *, framers: str | None = "'self'"
) -> Response:
    policy = [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "connect", "manifest")),
        f"img-src 'self' {site().logo_origin}".rstrip(),
        "base-uri 'none'",
        "form-action 'none'",
        *([f"frame-ancestors {framers}"] if framers else []),
    ]
    response.headers["Content-Security-Policy"] = "; ".join(policy)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = caching
    response.headers[_EDITION_HEADER] = files.edition()
    return response
