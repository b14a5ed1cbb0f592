"""Every catalogue has English's messages, with the same arguments, and the code uses no others."""

import ast
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

from lampwright_solver.games import GAMES
from lampwright_solver.wording import ENGLISH, LANGUAGES, catalogues
from lampwright_solver.wording.catalogues import en
from lampwright_solver.wording.speaking import PLURALS, parts_of, plural_index

ROOT = Path(__file__).parents[2]
BUILT_IN_FORMS = {"or", "short", "words", "lower", "ends", "aside", "places"}


def entries_of(code):
    module = import_module(f"{catalogues.__name__}.{code}")
    return {name: value for name, value in vars(module).items() if not name.startswith("_")}


def names_in(text):
    return {name for _, name, _ in parts_of(text) if name}


def faults(catalogue):
    """All that is missing, spare or mismatched, beside English."""
    sentences, phrases = catalogue["SENTENCES"], catalogue["PHRASES"]
    plain = {name for name in en.PHRASES if "." not in name}
    found = [f"missing or spare: {key}" for key in sentences.keys() ^ en.SENTENCES.keys()]
    found += [f"missing or spare: {key}" for key in {n.split(".")[0] for n in phrases} ^ plain]
    found += [f"missing: {key}" for key in plain - phrases.keys()]
    forms = BUILT_IN_FORMS | {name.partition(".")[2] for name in phrases}
    plurals = {plural_index(catalogue["LOCALE"], count) for count in range(200)}
    for key in sentences.keys() & en.SENTENCES.keys():
        entry, english = sentences[key], en.SENTENCES[key]
        needed = names_in(english)
        allowed = needed | {"count"} if "|" in english else needed
        if not needed <= names_in(entry) <= allowed or not entry:
            found.append(f"other arguments: {key}")
        choices = {words.count("|") + 1 for words in PLURALS.findall(entry)}
        if "|" in entry and (choices != {len(plurals)} or "count" not in allowed):
            found.append(f"other plurals: {key}")
        if {form for _, _, asked in parts_of(entry) for form in asked} - forms:
            found.append(f"unknown form: {key}")
    for name, phrase in phrases.items():
        if names_in(phrase) != names_in(en.PHRASES.get(name.split(".")[0], phrase)):
            found.append(f"other arguments: {name}")
    return sorted(found)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_catalogue_matches_english(code):
    assert faults(entries_of(code)) == []


@pytest.mark.parametrize(
    ("table", "key", "entry", "fault"),
    [
        ("SENTENCES", "unlit", None, "missing or spare"),
        ("SENTENCES", "extra", "Mehr.", "missing or spare"),
        ("SENTENCES", "unlit", "{feld} ist dunkel.", "other arguments"),
        ("SENTENCES", "clash", "{square} sieht eine.", "other arguments"),
        ("SENTENCES", "unlit", "{square:genitive}", "unknown form"),
        ("SENTENCES", "book.hint.bulbs", "Setzen Sie die [Lampe|Lampen|Lampen].", "other plurals"),
        ("PHRASES", "square.at", "in Zeile {row}", "other arguments"),
        ("SENTENCES", "idea.chase", None, "missing or spare"),
        ("SENTENCES", "rules.akari.2", "", "other arguments"),
    ],
)
def test_a_fault_is_noticed(table, key, entry, fault):
    german = entries_of("de")
    german[table] = {k: v for k, v in (german[table] | {key: entry}).items() if v is not None}
    assert faults(german) == [f"{fault}: {key}"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_only_the_tiles_of_lights_out_are_dark(code):
    """In Akari, a reader takes a dark square for a black one."""
    entries = entries_of(code)
    texts = list(entries["SENTENCES"].items())
    player = (ROOT / f"app/lampwright/player/languages/{code}.js").read_text("utf-8")
    texts += re.findall(r'^  "([\w.]+)":(.*(?:\n    .*)*)', player, re.MULTILINE)
    dark = {key for key, text in texts if re.search("dark|dunke?l|暗", str(text), re.IGNORECASE)}
    assert "akari.lesson.dot" in dict(texts)
    assert {key for key in dark if "lightsout" not in key} <= {"chase", "idea.chase", "site.theme"}


def test_a_language_with_more_plural_forms_takes_them_in_unicodes_order():
    assert [plural_index("pl", count) for count in (1, 2, 5, 22)] == [0, 1, 2, 1]


def test_every_catalogue_is_offered_and_covers_every_game():
    assert {module.name for module in pkgutil.iter_modules(catalogues.__path__)} == set(LANGUAGES)
    assert all(map(ENGLISH.rules, GAMES))
    techniques = {name for game in GAMES.values() for name in game.techniques}
    for kind in ("title.", "idea."):
        assert {key[len(kind) :] for key in en.SENTENCES if key.startswith(kind)} == techniques
    assert all(en.SENTENCES[f"game.{name}"] == game.title for name, game in GAMES.items())


def test_each_key_that_the_code_spells_out_is_there_and_gets_its_arguments():
    calls = [
        node
        for path in (*ROOT.glob("app/**/*.py"), *ROOT.glob("solver/**/*.py"))
        if any(
            word in (source := path.read_text("utf-8"))
            for word in ("wording", ".publish.", "message(")
        )
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant)
        if ast.unparse(node.func).rpartition(".")[2] in ("say", "message")
    ]
    assert len(calls) > 50
    for call in calls:
        given = {keyword.arg for keyword in call.keywords}
        assert names_in(en.SENTENCES[call.args[0].value]) <= given, ast.unparse(call)
