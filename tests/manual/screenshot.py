"""Takes docs/screenshot.png from the real player: `python -m tests.manual.screenshot`."""

import shutil
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from lampwright_solver import explain
from tests.browser.conftest import QUIET
from tests.browser.player import PHONE, Browsing
from tests.support.server import running_server

PICTURE = Path(__file__).parents[2] / "docs" / "screenshot.png"
HEIGHT, GAP = 740, 20
ABOVE_THE_FOOTER = {"x": 0, "y": 0, "width": 1000, "height": 668}


def akari(browser, url):
    """A crafted board, played up to its first step of three stars, which a hint explains."""
    size = {"width": 1000, "height": HEIGHT}
    profile = Browsing(browser, url, viewport=size)
    player = profile.open("/akari?size=10x10&stars=3&seed=9")
    for step in takewhile(lambda step: step.stars < 3, explain(player.board())):
        player.press(*step.place)
        for square in step.close:
            player.square(*square).click(button="right")
        player.spend(11)
    player.explain_hint()
    player.page.mouse.move(0, 0)
    return player.page.screenshot(clip=ABOVE_THE_FOOTER)


def lights_out(browser, url):
    phone = PHONE | {"viewport": {"width": 360, "height": HEIGHT}}
    profile = Browsing(browser, url, color_scheme="dark", **phone)
    player = profile.open("/lightsout?level=medium&free=1")
    player.square(*player.solution()[0]).tap()
    player.spend(14)
    return player.page.screenshot(clip=ABOVE_THE_FOOTER)


def side_by_side(shots):
    pictures = [Image.open(BytesIO(shot)) for shot in shots]
    width = sum(picture.width + GAP for picture in pictures) - GAP
    sheet, left = Image.new("RGBA", (width, pictures[0].height)), 0
    for picture in pictures:
        box = (0, 0, picture.width - 1, picture.height - 1)
        ImageDraw.Draw(picture).rounded_rectangle(box, 14, outline="#c8c8d0")
        corners = Image.new("L", picture.size)
        ImageDraw.Draw(corners).rounded_rectangle(box, 14, fill=255)
        sheet.paste(picture, (left, 0), corners)
        left += picture.width + GAP
    return sheet


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        running_server(Path(folder), "--no-generator", solve_seconds=60) as server,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        shots = [take(chromium, server.url) for take in (akari, lights_out)]
        side_by_side(shots).save(PICTURE, optimize=True)
