"""The player's catalogues agree with each other, with its code and with the solver's."""

import re

import pytest

from lampwright.api.pages.files import FOLDER
from lampwright_solver.games import GAMES
from lampwright_solver.wording import LANGUAGES, language_named

READ = """async (code) => {
    const main = document.querySelector("script[type=module]").src;
    const messages = (await import(new URL(`languages/${code}.js`, main))).default;
    return [messages, new Intl.PluralRules(messages.locale).resolvedOptions().pluralCategories];
}"""


@pytest.fixture(scope="module")
def catalogues(browser, server):
    """For each language, its messages and its plural categories."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(f"{server.url}/learn")
        return {code: page.evaluate(READ, code) for code in LANGUAGES}


def arguments(text):
    return set(re.findall(r"\{(\w+)\}", text))


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_catalogue_has_every_message_with_its_arguments_and_plurals(catalogues, code):
    (english, _), (messages, plurals) = catalogues["en"], catalogues[code]
    assert set(messages) == set(english)
    for key, message in messages.items():
        model = english[key]
        assert type(message) is type(model), key
        if isinstance(model, list):
            assert len(message) == len(model), key
        elif isinstance(model, dict):
            assert set(message) == set(plurals), key
            assert arguments(message["other"]) == arguments(model["other"]), key
            # A form such as "one" may spell its count out.
            for form in message.values():
                assert arguments(form) | {"count"} == arguments(model["other"]) | {"count"}, key
        else:
            assert arguments(message) == arguments(model), key
    for game in GAMES:
        assert messages[f"{game}.title"] == language_named(code).title(game)


def test_every_message_that_the_code_names_is_in_the_catalogue(catalogues):
    english, _ = catalogues["en"]
    topics = "|".join({key.partition(".")[0] for key in english})
    paths = [*FOLDER.rglob("*.js"), FOLDER / "page.html"]
    code = "".join(path.read_text() for path in paths if path.parent.name != "languages")
    named = {
        *re.findall(r'\bsay\(\s*"([\w.]+)"', code),
        *re.findall(rf'"((?:{topics})\.(?!js")[a-z_.]+)"', code),
    }
    assert "site.language" in named
    assert named - set(english) == set()
