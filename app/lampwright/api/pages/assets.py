"""What the page loads: its files, its service worker and its manifest."""

from pathlib import Path

from apiflask import APIBlueprint
from flask import Response, request, url_for
from pydantic_core import to_json
from werkzeug.exceptions import NotFound

from lampwright.api.pages import files
from lampwright.api.pages.page import files_path, with_headers
from lampwright.api.pages.site import site
from lampwright_solver.games import GAMES

_SECTIONS = ("", "p", "s", "learn", "me", "groups", *GAMES)
"""The first parts of the paths that the page can show with no server."""
_NIGHT = "#1b1f36"

blueprint = APIBlueprint("assets", __name__, enable_openapi=False)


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
    branding = [each for each in (site().logo, site().accent_sheet) if each and each[0] == "/"]
    release = {
        "edition": files.edition(),
        "files": kept,
        "sections": _SECTIONS,
        "branding": branding,
    }
    script = b"const RELEASE = %b;\n%b" % (to_json(release), files.worker())
    return with_headers(Response(script, mimetype="text/javascript"))


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": f"{files_path()}/icons/{side}.png", "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": site().name,
        "start_url": url_for("player.home"),
        "scope": url_for("player.home"),
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": icons,
    }
    return with_headers(Response(to_json(app), mimetype="application/manifest+json"))
