"""Renders the player's one page, with its security headers."""

from flask import Response, render_template, request

from lampwright.api.pages import files, previews
from lampwright.api.pages.site import site
from lampwright.api.service import service
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.values import MAX_STAGE, Record
from lampwright_solver.wording import LANGUAGES

_PRELOADED = ("core/", "saved/", "offline/")
_ON_DEMAND = ("saved/progress.js",)
"""Only someone who keeps their progress on the server needs this."""
_EDITION_HEADER = "Lampwright-Edition"


def error_page(status: int) -> Response:
    """The site's page for an address that it cannot show."""
    return render_page(status=status, failed=True)


def render_page(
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
        files=files_path(),
        shared_modules=[
            name
            for name in files.contents()
            if name.startswith(_PRELOADED) and name not in _ON_DEMAND
        ],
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
    return with_headers(Response(html, status), framers=framers)


def files_path() -> str:
    return f"{request.script_root}/player/{files.edition()}"


def with_headers(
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
