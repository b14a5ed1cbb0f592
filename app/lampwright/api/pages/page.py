"""Renders the player's one page, with its security headers."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Response, render_template, request, url_for

from lampwright.api.pages import files
from lampwright.api.service import service
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.values import MAX_STAGE
from lampwright_solver.wording import LANGUAGES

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


def site() -> dict[str, str]:
    """The operator's name, and the addresses of their logo and accent if they set any."""
    settings = service().settings
    logo = settings.site_logo or ""
    return {
        "name": settings.site_name,
        "logo": url_for("assets.logo") if isinstance(logo, Path) else logo,
        "accent_sheet": url_for("assets.accent_sheet") if settings.site_accent else "",
    }


def files_path() -> str:
    return f"{request.script_root}/player/{files.edition()}"


def with_headers(
    response: Response, caching: str = "no-cache", *, framers: str | None = "'self'"
) -> Response:
    logo = urlsplit(site()["logo"])
    policy = [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "connect", "manifest")),
        f"img-src 'self' {logo.scheme}://{logo.netloc}" if logo.netloc else "img-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        *([f"frame-ancestors {framers}"] if framers else []),
    ]
    response.headers["Content-Security-Policy"] = "; ".join(policy)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = caching
    response.headers["Lampwright-Edition"] = files.edition()
    return response
