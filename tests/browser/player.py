"""Drives the player through what a person can see and do: roles, labels, clicks and keys."""

import json
import re
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from lampwright.bank import open_bank
from lampwright.settings import Settings
from lampwright_solver.games import GAMES, prove_and_grade
from lampwright_solver.values import Board
from tests.support.server import running_server

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
TODAY = datetime.now(UTC).date()
FIRST_DAY = TODAY - timedelta(days=69)
NOON = datetime(TODAY.year, TODAY.month, TODAY.day, 12, tzinfo=UTC)
PATIENCE_MS = 30_000
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# With no service worker, a profile does not stock up for offline play.
USUAL = {"timezone_id": "UTC", "reduced_motion": "reduce", "service_workers": "block"}
DECLINE = """[...document.querySelectorAll("button")]
    .find((button) => button.textContent === "Just play")?.click()"""
# The clock stands still, so any two clicks near each other would be a double tap, and the page
# would drop the second. Where they fall depends on the board. A key between them keeps them apart.
SINGLE_TAPS = """addEventListener("pointerdown",
    () => document.dispatchEvent(new KeyboardEvent("keydown")), {capture: true})"""
GRID_SIZE = """({style}) => ["--columns", "--rows"].map((name) => +style.getPropertyValue(name))"""
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""


def publish(database, game, *rows):
    """Import a board, and give its link."""
    puzzle = prove_and_grade(Board(game, rows))
    with open_bank(Settings(database_url=database)) as bank:
        bank.puzzles.add([puzzle])
    return f"/p/{puzzle.board.id}"


def small_server(folder, *arguments, **settings):
    """For a test that needs a bank or settings of its own. Each further process costs seconds."""
    return running_server(folder, "--no-generator", "--workers=1", *arguments, **settings)


def line(start, end, steps=6):
    """A finger's path."""
    (x, y), (to_x, to_y) = start, end
    return [(x + (to_x - x) * n / steps, y + (to_y - y) * n / steps) for n in range(steps + 1)]


def stored(entries):
    """localStorage that holds these entries."""
    return {
        f"lampwright:{name}": json.dumps({"version": 1} | entry) for name, entry in entries.items()
    }


class Browsing:
    """A browser profile whose clock moves only when a test moves it."""

    def __init__(
        self,
        browser,
        url,
        *,
        now=NOON,
        storage=None,
        script=None,
        newcomer=False,
        double_taps=False,
        **options,
    ):
        """A `newcomer` is left with the offer of a lesson, which anyone else declines."""
        self.newcomer = newcomer
        self.url, self.errors = url, []
        self.failures_expected = False
        saved = [{"name": name, "value": value} for name, value in (storage or {}).items()]
        origins = [{"origin": url, "localStorage": saved}] if saved else []
        self.context = browser.new_context(
            **USUAL | options,
            storage_state={"cookies": [], "origins": origins},
        )
        self.context.set_default_timeout(PATIENCE_MS)
        scripts = [REPORT_VIOLATIONS, not double_taps and SINGLE_TAPS, script]
        self.context.add_init_script(";\n".join(filter(None, scripts)))
        if now:
            self.context.clock.install(time=now.timestamp() - 3600)
            self.context.clock.pause_at(now)
        self.context.on("console", self._on_console)
        self.context.on("weberror", lambda event: self.errors.append(str(event.error)))

    def open(self, path):
        return Player(self, self.context.new_page()).go(path)

    def cut(self, pattern):
        """Fail the requests that match, as a dead network would, until `mend`."""
        self.failures_expected = True
        self.context.route(pattern, lambda route: route.abort())

    def mend(self):
        self.context.unroute_all()

    def record_solves(self):
        """A list that gets each solve that is sent from here on. Listening slows every request."""
        solves = []
        self.context.on(
            "request",
            lambda sent: sent.url.endswith("/solves") and solves.append(sent.post_data_json),
        )
        return solves

    def _on_console(self, message):
        expected = self.failures_expected and message.text.startswith("Failed to load resource")
        if message.type == "error" and not expected:
            self.errors.append(f"{message.text} {message.location.get('url', '')}")


class Player:
    """One tab, or one frame in it."""

    def __init__(self, profile, page, frame=None):
        self.profile, self.page, self.view = profile, page, frame or page

    def go(self, path):
        self.page.goto(self.profile.url + path)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def follow(self, control):
        with self.view.expect_navigation():
            control.click()
        return self.ready()

    def ready(self):
        self.view.locator("main:not([aria-busy])").wait_for(state="attached")
        if not self.profile.newcomer:
            self.view.evaluate(DECLINE)
        return self

    def spend(self, seconds):
        self.page.clock.fast_forward(round(seconds * 1000))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, "the condition never held"
            self.page.wait_for_timeout(20)

    def button(self, name):
        return self.view.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.view.get_by_role("link", name=name)

    def region(self, name):
        return self.view.get_by_role("region", name=name, exact=True)

    def square(self, row, column):
        return self.view.get_by_label(re.compile(rf"^Row {row + 1}, column {column + 1}\b"))

    def shows(self, text):
        expect(self.view.locator("body")).to_contain_text(text, use_inner_text=True)

    def says(self, square, description):
        """Waits until a screen reader would describe an Akari square so."""
        label = f"Row {square[0] + 1}, column {square[1] + 1}: {description}"
        expect(self.square(*square)).to_have_attribute("aria-label", label)

    def reads(self, figures):
        for label, value in figures.items():
            expect(self.view.locator(f"dt:text-is('{label}') + dd")).to_have_text(str(value))

    def marked(self, word):
        """The Akari squares whose description has this part."""
        found = (re.match(r"Row (\d+), column (\d+): (.*)", label) for label in self._labels())
        return {(int(m[1]) - 1, int(m[2]) - 1) for m in found if word in m[3].split(", ")}

    def board(self):
        """The board as it stands on the screen."""
        name = self.view.get_by_role("grid").get_attribute("aria-label")
        game = next(game for game in GAMES.values() if name == f"{game.title} board")
        rows = self.view.get_by_role("row").evaluate_all(
            """rows => rows.map(row => [...row.children].map(cell => cell.firstElementChild
                ? Number(cell.firstElementChild.ariaPressed === "true")
                : cell.textContent || (cell.ariaLabel.includes("black") ? "#" : ".")).join(""))"""
        )
        return Board(game.name, tuple(rows))

    def solution(self):
        board = self.board()
        return GAMES[board.game].solve(board, grade=False).solution

    def press(self, *squares):
        """Click squares where they lie, which is far quicker than finding each by its label."""
        grid = self.view.get_by_role("grid")
        grid.scroll_into_view_if_needed()
        box = grid.bounding_box()
        width, height = grid.evaluate(GRID_SIZE)
        for row, column in squares:
            self.page.mouse.click(
                box["x"] + box["width"] * (column + 0.5) / width,
                box["y"] + box["height"] * (row + 0.5) / height,
            )

    def solve(self, seconds=30):
        solution = self.solution()
        self.spend(seconds)
        self.press(*solution)

    def centre(self, square):
        box = self.square(*square).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def storage(self):
        return self.view.evaluate("({...localStorage})")

    def saved(self, name):
        return json.loads(self.storage()[f"lampwright:{name}"])

    def play(self):
        """What is saved of the game on the screen."""
        return self.saved("game:" + self.view.evaluate("history.state.id"))

    def touch(self, *paths, rest=0):
        """Moves a finger along each path of points, all at once, after resting for some seconds."""
        device = self.profile.context.new_cdp_session(self.page)

        def send(kind, points):
            fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

        first, *others = zip(*paths, strict=True)
        send("touchStart", first)
        if rest:
            self.spend(rest)
        for points in others:
            send("touchMove", points)
        if others:
            # A finger that stops before it lifts starts no fling.
            self.page.wait_for_timeout(120)
            send("touchMove", others[-1])
        send("touchEnd", [])
        device.detach()

    def explain_hint(self):
        self.button("Hint").click()
        self.button("Show why").click()
        expect(self.button("Apply hint")).to_be_visible()

    def axe_violations(self):
        """axe needs timers that run, so the profile must have `now=None`."""
        if not AXE.exists():
            pytest.skip("axe-core is missing; run `npm ci`")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        report = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        return [(v["id"], node["html"]) for v in report["violations"] for node in v["nodes"]]

    def waiting(self):
        return [name for name in self.storage() if name.startswith("lampwright:outbox:")]

    def stats(self, board):
        return requests.get(f"{self.profile.url}/v1/puzzles/{board.id}/stats", timeout=30).json()

    def _labels(self):
        cells = self.view.get_by_role("gridcell")
        return cells.evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
