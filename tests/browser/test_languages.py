"""The player in German and Japanese, and the choice between languages."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import PHONE

LOADED = """performance.getEntriesByType("resource")
    .flatMap(({ name }) => name.match(/languages\\/(\\w+)/)?.[1] ?? [])"""
ALL_WORDS = """document.title + document.body.innerText
    + [...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel).join(" ")"""
NAMES = "Lampwright|English|Deutsch|API|PDF|Atom|Ctrl|Shift|Cmd|Mac|Backspace|Enter"


def language_of(player):
    return player.page.locator("html").get_attribute("lang")


@pytest.mark.parametrize(
    ("locale", "code", "title"),
    [
        ("de-CH", "de", "Die Rätsel des Tages"),
        ("ja", "ja", "今日のパズル"),
        ("fi", "en", "Today’s"),
    ],
)
def test_the_page_follows_the_browser_and_loads_one_language(visit, locale, code, title):
    player = visit("/", locale=locale, now=None)
    player.shows(title)
    assert language_of(player) == code
    assert set(player.page.evaluate(LOADED)) == {code}


def test_a_switch_keeps_the_game_and_an_address_overrides_it(visit):
    player = visit("/akari?level=easy")
    player.press(player.solution()[0])
    player.explain_hint()
    marks = player.play()["answer"]
    with player.page.expect_navigation():
        player.page.get_by_label("Language").select_option(label="Deutsch")
    for name in ("Tipp", "Warum?"):
        player.ready().button(name).press("Enter")
    expect(player.page.locator(".notices .note > p")).to_contain_text(re.compile("Lampe|Feld"))
    player.reads({"Tipps": 1})
    assert player.play()["answer"] == marks
    player.go("/learn?language=ja").follow(player.link("ルール").first)
    assert language_of(player) == "ja"
    assert language_of(player.go("/")) == "de"
    assert language_of(player.go("/create")) == "en"


def test_no_english_is_left_on_a_japanese_page(browsing):
    profile = browsing(locale="ja", newcomer=True, **PHONE)
    profile.failures_expected = True
    player = profile.open("/")
    for path in (
        *("/", "/akari", "/lightsout", "/s/weekly", "/learn", "/learn/akari/what_if", "/nothing"),
        *("/learn/lightsout/rules", "/akari?level=hard", "/lightsout?free=1", "/akari?date=0"),
    ):
        words = re.sub(NAMES, "", player.go(path).page.evaluate(ALL_WORDS))
        assert re.findall(r"[A-Za-z]{3,}|\{", words) == [], path
