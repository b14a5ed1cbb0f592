"""Steps that the tests of players and groups share."""

import secrets
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.player import TODAY, stored

KEPT = "The server has your progress."
MARKUP = '<img src=x> & "$&{name}"'


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def held(server, token):
    """All that the server holds about a player."""
    return server.get("/v1/me/export", headers=bearer(token)).json()


def new_player(server, name):
    return server.post("/v1/players", {"name": name}).json()


def signed_in(player, **entries):
    """The storage of a browser that this player has been brought to."""
    return stored({"player": player} | entries)


def post_solve(server, player, ms, hints=0, series="lightsout-easy", day=TODAY):
    path = "/v1/puzzles/" + server.get(f"/v1/series/{series}/daily?date={day}").json()["id"]
    answer = server.get(f"{path}/solution").json()["solution"]
    solve = {"attempt": secrets.token_hex(), "answer": answer, "time_ms": ms, "hints": hints}
    assert server.post(f"{path}/solves", solve, headers=bearer(player["token"])).ok


def submit(player, label, text):
    field = player.view.get_by_role("textbox", name=label)
    field.fill(text)
    field.press("Enter")


def keep_progress(player, name):
    """Gives the new player's token."""
    submit(player.go("/me"), "Nickname", name)
    player.shows(KEPT)
    return player.saved("player")["token"]


def confirm(player, label):
    player.button(label).click()
    player.page.get_by_role("dialog").get_by_role("button").first.click()
    expect(player.page.get_by_role("dialog")).to_have_count(0)


def scan(player):
    """Opens the page's offer of a link, and gives the path that a camera reads from its code."""
    player.page.get_by_text("and its QR code").click()
    picture = player.page.get_by_role("img", name="QR code").screenshot()
    (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(picture)))
    assert code.text == player.page.locator("code").inner_text()
    return code.text.removeprefix(player.profile.url)


def accept(player):
    player.button("Yes, this is me").click()
    player.shows(KEPT)
    return player


def shows_rows(player, name, rows):
    """Waits until a table's cells read so."""
    cells = player.view.get_by_role("table", name=name).locator("tbody th, tbody td")
    expect(cells).to_have_text([str(cell) for row in rows for cell in row])
