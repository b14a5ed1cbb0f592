"""The API page, as a developer first meets it."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import PATIENCE_MS, PHONE
from tests.support.server import running_server

SAMPLE = ("list_dailies", "get_daily_pdf")
"""Between them they have each kind of parameter that no route with a body has."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Of its own, since the examples store a solve."""
    with running_server(
        tmp_path_factory.mktemp("docs"), "--workers=1", "--no-generator"
    ) as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_context(**PHONE, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def test_the_examples_work_as_prefilled_and_fit_a_phone(page, server):
    page.goto(f"{server.url}/docs")
    paths = server.get("/openapi.json").json()["paths"]
    operations = [each for path in paths.values() for each in path.values()]
    expect(page.locator(".opblock")).to_have_count(len(operations))
    for operation in operations:
        has_example = "requestBody" in operation or operation["operationId"] in SAMPLE
        if {} not in operation.get("security", [{}]) or not has_example:
            continue
        block = page.locator(f".opblock[id$='-{operation['operationId']}']")
        block.locator(".opblock-summary-control").click()
        block.get_by_role("button", name="Execute").click()
        status = block.locator(".live-responses-table tbody .response-col_status").inner_text()
        assert status in ("200", "201"), block.locator(".live-responses-table").inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        block.locator(".opblock-summary-control").click()

    page.get_by_role("link", name="Lampwright").click()
    expect(page).to_have_url(f"{server.url}/")


def test_it_follows_the_theme_and_forgives_a_slash_and_a_capital(page, server):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{server.url}/docs/")
    expect(page.locator("html")).to_have_class("dark-mode")
    assert server.get("/v1/akari/daily?level=Easy").json()["level"] == "easy"
