"""Who can use the desk: its key, and its accessibility."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.desk.gazette import (
    MONDAY,
    box,
    card,
)
from tests.browser.player import PHONE


def test_the_key_opens_the_desk_until_it_is_revoked(visit, gazette, keys):
    desk = visit(f"/editor#{gazette.name}/plan", now=None)
    desk.profile.failures_expected = True
    addresses = []
    desk.page.on("request", lambda request: addresses.append(request.url))
    for given, answer in {
        "ключ": "not a key",
        "guess": "is wrong",
        gazette.key: "The week",
    }.items():
        box(desk, "Key").fill(given)
        desk.button("Open the desk").click()
        desk.shows(answer)
    desk.reload().shows("The week")
    assert gazette.key not in str([desk.page.url, addresses, desk.storage()])

    desk.button("Sign out").click()
    box(desk.reload(), "Key").fill(gazette.key)
    box(desk, "Remember it on this device").check()
    desk.button("Open the desk").click()
    desk.shows("The week")
    other_tab = desk.profile.open(f"/editor#{gazette.name}/plan")
    keys.revoke(gazette.name)
    other_tab.button("Save the plan").click()
    other_tab.shows("has been revoked")
    assert gazette.key not in str(desk.storage())


def test_signing_out_ends_every_tab(browsing, gazette):
    def sign_in(tab):
        box(tab, "Key").fill(gazette.key)
        tab.button("Open the desk").click()
        tab.shows("The week")
        return tab

    profile, address = browsing(now=None), f"/editor#{gazette.name}/plan"
    desk, watching, away = (sign_in(profile.open(address)) for _ in range(3))
    away.go("/create")
    desk.button("Sign out").click()
    watching.shows("You signed out in another tab")
    away.page.go_back()
    for tab in desk, watching, away:
        expect(box(tab, "Key")).to_be_visible()
        assert gazette.key not in tab.page.evaluate("JSON.stringify(sessionStorage)")
    sign_in(watching).reload().shows("The week")


def test_the_desk_cannot_be_framed_and_players_do_not_download_it(server):
    for path in ("/editor", "/editor?embed=1", "/Editor/?embed=1"):
        assert "frame-ancestors 'none'" in server.get(path).headers["Content-Security-Policy"]
    for path in ("/", "/worker.js"):
        assert not re.search(r'["/]tools/\w', server.get(path).text)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(sit, gazette, theme):
    gazette.call("PUT", f"/days/{MONDAY}", title="W" * 200, approved=True)
    desk = sit(color_scheme=theme, **PHONE)

    def check(text):
        desk.shows(text)
        assert desk.axe_violations() == [], text
        assert desk.page.evaluate("document.documentElement.scrollWidth") == 360, text

    check("WWW")
    desk.link("Plan").tap()
    check("Save the plan")
    desk.link("Schedule").tap()
    card(desk, MONDAY).tap()
    check("Swap with")
    desk.page.get_by_role("button", name="Open the setter").tap()
    check("One solution")
