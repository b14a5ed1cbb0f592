"""What the page loads: its files, service worker and manifest, and the site's logo and accent."""

from pathlib import Path
from urllib.parse import urlsplit

from flask import Blueprint, Response, request, url_for
from pydantic_core import to_json
from werkzeug.exceptions import NotFound

from lampwright.api.pages import files
from lampwright.api.responses import cached
from lampwright.api.service import service
from lampwright.settings import LOGO_TYPES
from lampwright_solver.games import GAMES

_SECTIONS = ("", "p", "s", "learn", "me", "groups", *GAMES)
"""The first parts of the paths that the page can show with no server."""
_NIGHT = "#1b1f36"
_LEAST_CONTRAST = 4.5
"""What WCAG asks of text."""
# In each theme, the player's background that text is hardest to read on.
_LIGHT_BACKGROUND = bytes.fromhex("ece8de")
_DARK_BACKGROUND = bytes.fromhex("232840")
_BRAND_SECONDS = 300

blueprint = Blueprint("assets", __name__)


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


@blueprint.get("/player/<edition>/<path:name>")
def file(edition: str, name: str) -> Response:
    if name not in files.contents():
        raise NotFound(f"the player has no file {name[:100]!r}")
    response = Response(mimetype=files.TYPES[Path(name).suffix])
    response.vary.add("Accept-Encoding")
    if encoding := request.accept_encodings.best_match(files.ENCODINGS):
        response.data, response.content_encoding = files.compressed(name, encoding), encoding
    else:
        response.data = files.contents()[name]
    # During an upgrade a page may ask for another release's files; these must not pass for them.
    lasting = edition == files.edition()
    return with_headers(response, "max-age=31536000, immutable" if lasting else "no-store")


@blueprint.get("/worker.js")
def worker() -> Response:
    """The service worker. It must lie at the root, since it serves only the paths below it."""
    kept = [name for name in files.contents() if not name.startswith("tools/")]
    branding = [each for each in (site()["logo"], site()["accent_sheet"]) if each[:1] == "/"]
    release = {
        "edition": files.edition(),
        "files": kept,
        "sections": _SECTIONS,
        "branding": branding,
    }
    script = b"const RELEASE = %b;\n%b" % (to_json(release), files.WORKER)
    return with_headers(Response(script, mimetype="text/javascript"))


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": f"{files_path()}/icons/{side}.png", "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": site()["name"],
        "start_url": url_for("player.home"),
        "scope": url_for("player.home"),
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": icons,
    }
    return with_headers(Response(to_json(app), mimetype="application/manifest+json"))


@blueprint.get("/site/logo")
def logo() -> Response:
    path = service().settings.site_logo
    if not isinstance(path, Path) or not path.is_file():
        raise NotFound("this site has no logo file")
    response = cached(path.read_bytes(), _BRAND_SECONDS, LOGO_TYPES[path.suffix.lower()])
    # An SVG can hold scripts, which must not run where the desk keeps its key.
    response.headers["Content-Security-Policy"] = "sandbox"
    return response


@blueprint.get("/site/accent.css")
def accent_sheet() -> Response:
    if not (accent := service().settings.site_accent):
        raise NotFound("this site has no accent colour of its own")
    light = _readable(accent, on=_LIGHT_BACKGROUND, towards=0)
    dark = _readable(accent, on=_DARK_BACKGROUND, towards=255)
    sheet = f":root {{ --amber: light-dark({light}, {dark}); }}\n"
    return cached(sheet.encode(), _BRAND_SECONDS, "text/css; charset=utf-8")


def _readable(accent: str, on: bytes, towards: int) -> str:
    """The accent, mixed with just enough black (0) or white (255) to be read on a background."""
    for percent in range(101):
        mix = bytes(part + (towards - part) * percent // 100 for part in bytes.fromhex(accent[1:]))
        darker, lighter = sorted((_luminance(mix), _luminance(on)))
        if (lighter + 0.05) / (darker + 0.05) >= _LEAST_CONTRAST:
            break
    return f"#{mix.hex()}"


def _luminance(colour: bytes) -> float:
    """WCAG's relative luminance: 0 for black and 1 for white."""
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        for share in (part / 255 for part in colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
