"""Real Chromium against the real server. Any console error or CSP violation fails a test."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import FIRST_DAY, PATIENCE_MS, Browsing
from tests.support.server import running_server

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # The address bar's pop-ups cost each profile two more pages. The flag replaces Playwright's
    # own, so it repeats those of its features that use the network or delay input.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,HttpsUpgrades,PaintHolding",
]


@pytest.fixture(scope="package")
def browser():
    # The headless shell opens a profile in a fraction of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("the browser tests need Chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def database(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('bank') / 'bank.db'}"


@pytest.fixture(scope="package")
def server(tmp_path_factory, database):
    with running_server(
        tmp_path_factory.mktemp("player"),
        "--workers=1",
        DATABASE_URL=database,
        FIRST_DAY=str(FIRST_DAY),
    ) as running:
        yield running


@pytest.fixture
def browsing(browser, server):
    """Opens browser profiles, each with storage of its own."""
    profiles = []

    def open_profile(url=server.url, **options):
        profiles.append(Browsing(browser, url, **options))
        return profiles[-1]

    yield open_profile
    for profile in profiles:
        profile.context.close()
    assert [error for profile in profiles for error in profile.errors] == []


@pytest.fixture
def visit(browsing):
    """Opens a path in a new profile."""
    return lambda path, **options: browsing(**options).open(path)
