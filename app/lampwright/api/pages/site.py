"""The operator's name, logo and accent colour. Every template gets them as `site`."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from apiflask import APIBlueprint
from flask import Response, url_for
from werkzeug.exceptions import NotFound

from lampwright.api.responses import Document
from lampwright.api.service import service
from lampwright.settings import LOGO_TYPES

Colour = tuple[int, ...]

_LEAST_CONTRAST = 4.5
"""What WCAG asks of text."""
# In each theme, the player's background that text is hardest to read on.
_LIGHT_BACKGROUND = "#ece8de"
_DARK_BACKGROUND = "#232840"
_KEPT_SECONDS = 300

blueprint = APIBlueprint("site", __name__, url_prefix="/site", enable_openapi=False)


@dataclass(frozen=True, slots=True)
class Site:
    name: str
    logo: str | None
    """The logo's address, if one is set."""
    accent_sheet: str | None
    """The address of a style sheet that sets the accent colour, if one is set."""

    @property
    def logo_origin(self) -> str:
        """The other host that pages must be allowed to load the logo from, or ""."""
        address = urlsplit(self.logo or "")
        return f"{address.scheme}://{address.netloc}" if address.netloc else ""


def site() -> Site:
    settings = service().settings
    logo = settings.site_logo
    return Site(
        settings.site_name,
        url_for("site.logo") if isinstance(logo, Path) else logo,
        url_for("site.accent_sheet") if settings.site_accent else None,
    )


@blueprint.app_context_processor
def _for_templates() -> dict[str, Site]:
    return {"site": site()}


@blueprint.get("/logo")
def logo() -> Response:
    path = service().settings.site_logo
    if not isinstance(path, Path) or not path.is_file():
        raise NotFound("this site has no logo file")
    picture = Document.of(path.read_bytes(), LOGO_TYPES[path.suffix.lower()])
    response = picture.respond(_KEPT_SECONDS)
    # An SVG can hold scripts, which must not run where the desk keeps its key.
    response.headers["Content-Security-Policy"] = "sandbox"
    return response


@blueprint.get("/accent.css")
def accent_sheet() -> Response:
    if not (accent := service().settings.site_accent):
        raise NotFound("this site has no accent colour of its own")
    light = _readable(accent, on=_LIGHT_BACKGROUND, towards=0)
    dark = _readable(accent, on=_DARK_BACKGROUND, towards=255)
    sheet = f":root {{ --amber: light-dark({light}, {dark}); }}\n"
    return Document.of(sheet.encode(), "text/css; charset=utf-8").respond(_KEPT_SECONDS)


def _readable(accent: str, on: str, towards: int) -> str:
    """The accent, mixed with just enough black (0) or white (255) to be read on a background."""
    mixes = (
        tuple(part + (towards - part) * percent // 100 for part in _parts(accent))
        for percent in range(101)
    )
    found = next(mix for mix in mixes if _contrast(mix, _parts(on)) >= _LEAST_CONTRAST)
    return "#" + bytes(found).hex()


def _parts(colour: str) -> Colour:
    return tuple(bytes.fromhex(colour[1:]))


def _contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    """WCAG's relative luminance: 0 for black and 1 for white."""
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
        for share in (part / 255 for part in colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
