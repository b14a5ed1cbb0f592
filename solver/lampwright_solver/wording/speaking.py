"""Filling in a catalogue's sentences.

A sentence names its arguments in braces, and may ask for forms after a colon, as in
`{close:or,at}`. Six forms are built in:

    or      joins a list with "or" in place of "and"
    short   is for a number that has been named already: "the 3", or "the first"
    words   spells out a small count
    lower   puts a name in lower case
    ends    names a line's two ends, and joins several lines as alternatives
    aside   puts a list in brackets. Where squares have letters it is left out: the board shows it

Any other form is the catalogue's own, such as a grammatical case. It picks the phrase of that
name, "number.dative" for "number", where there is one.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from string import Formatter
from types import ModuleType
from typing import Any, NamedTuple

from lampwright_solver.values import Square
from lampwright_solver.values.steps import Line
from lampwright_solver.wording.messages import Clue, Sides

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
"""Without I and O, which look like numbers."""
_SIDES = {(-1, 0): "top", (0, -1): "left", (0, 1): "right", (1, 0): "bottom"}
_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")

_Forms = tuple[str, ...]


class Part(NamedTuple):
    """Some words of a sentence, and the argument that follows them, if any."""

    words: str
    name: str | None
    forms: _Forms


class Catalogue:
    def __init__(self, entries: ModuleType) -> None:
        self.entries = entries
        self.phrases: Mapping[str, str] = entries.PHRASES
        self.counts: list[str] = entries.COUNTS.split()

    def sentence(self, key: str, count: int | None) -> list[Part]:
        entry = self.entries.SENTENCES[key]
        if not isinstance(entry, str):
            entry = entry[plural_index(self.entries.LOCALE, count)]
        return parts_of(entry)

    def phrase(self, name: str, forms: _Forms) -> str:
        for form in forms:
            if variant := self.phrases.get(f"{name}.{form}"):
                return variant
        return self.phrases[name]


class Speaker:
    """Tells squares by their row and column."""

    _items_hold_commas = True

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._clues_named: list[Clue] = []

    def tell(self, messages: Iterable[tuple[str, Any]]) -> str:
        sentences = [self.fill(key, arguments) for key, arguments in messages]
        space = self._catalogue.phrases["between_sentences"]
        return space.join([text[0].upper() + text[1:] for text in sentences])

    def fill(self, key: str, arguments: Mapping[str, Any]) -> str:
        text = ""
        for words, name, forms in self._catalogue.sentence(key, arguments.get("count")):
            text += words + self._argument(arguments[name], forms) if name else words
        return text

    def _argument(self, value: Any, forms: _Forms) -> str:
        kind = type(value)
        if kind is tuple:
            return self._square(value, forms)
        if kind is Clue:
            return self._clue(value, forms)
        if kind is list and "aside" in forms:
            return self._aside(value)
        if kind is list:
            return self._list(value, forms) if value[1:] else self._argument(value[0], forms)
        if kind is Line:
            return self._ends(value) if "ends" in forms else self._line(value, forms)
        if kind is Sides:
            row, column = value.around
            sides = [_SIDES[r - row, c - column] for r, c in value.squares]
            return self._joined([self._catalogue.phrase(side, forms) for side in sides], "and")
        if "words" in forms and value < len(self._catalogue.counts):
            return self._catalogue.counts[int(value)]
        return str(value).lower() if "lower" in forms else str(value)

    def _list(self, values: list[Any], forms: _Forms) -> str:
        items = [self._argument(value, forms) for value in values]
        if "ends" in forms or (isinstance(values[0], Sides) and values[0].squares[1:]):
            return self._catalogue.phrases["between_ways"].join(items)
        # Commas do not part items that hold them, nor lines: "row 1, column 2" is a square.
        is_unclear = "," in items[0] or isinstance(values[0], Line)
        is_long = self._items_hold_commas and len(items) > 2 and is_unclear
        return self._joined(items, "or" if "or" in forms else "and", ("long",) * is_long)

    def _joined(self, items: list[str], joint: str, forms: _Forms = ()) -> str:
        *others, last = items
        if not others:
            return last
        phrase = self._catalogue.phrase
        return phrase(joint, forms).format(
            others=phrase("between_items", forms).join(others), last=last
        )

    def _clue(self, clue: Clue, forms: _Forms) -> str:
        if "short" not in forms:
            self._clues_named.append(clue)
            phrase = self._catalogue.phrase("white" if clue.number is None else "number", forms)
            return phrase.format(number=clue.number, square=self._square(clue.square, ("at",)))
        alike = [named for named in self._clues_named if named.number == clue.number]
        which = "only" if len(alike) == 1 else "first" if clue == alike[0] else "second"
        return self._catalogue.phrase(f"{which}_number", forms).format(number=clue.number)

    def _square(self, square: Square, forms: _Forms) -> str:
        return _square_named(self._catalogue, square, forms)

    def _line(self, line: Line, forms: _Forms) -> str:
        (row, column), (last_row, _) = line
        phrase = self._catalogue.phrase("row" if row == last_row else "column", forms)
        return phrase.format(row=row + 1, column=column + 1)

    def _ends(self, line: Line) -> str:
        (top, left), (bottom, right) = [(row + 1, column + 1) for row, column in line]
        phrase = self._catalogue.phrases["ends_in_row" if top == bottom else "ends_in_column"]
        return phrase.format(top=top, left=left, bottom=bottom, right=right)

    def _aside(self, values: list[Any]) -> str:
        return self._catalogue.phrases["aside"].format(items=self._list(values, ()))


class LetterSpeaker(Speaker):
    """Tells squares by letters, given in order of mention: A to Z, then AA, AB and on."""

    _items_hold_commas = False

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__(catalogue)
        self.letters: dict[Square, str] = {}

    def _square(self, square: Square, forms: _Forms) -> str:
        letter = self.letters.setdefault(square, _letters(len(self.letters)))
        return _letter_named(self._catalogue, letter, forms)

    def _line(self, line: Line, forms: _Forms) -> str:
        start, end = self._square(line.start, ()), self._square(line.end, ())
        return self._catalogue.phrase("line", forms).format(start=start, end=end)

    def _ends(self, line: Line) -> str:
        return self._joined([self._square(end, ()) for end in line], "and")

    def _aside(self, values: list[Any]) -> str:
        return ""


@lru_cache(maxsize=4096)
def plural_index(locale: str, count: int) -> int:
    """Which of the language's plural forms the count takes."""
    from babel import Locale  # Slow to import, and a run without steps never needs it.

    rule = Locale.parse(locale).plural_form
    return [form for form in _PLURAL_FORMS if form in {*rule.tags, "other"}].index(rule(count))


@cache
def parts_of(sentence: str) -> list[Part]:
    return [
        Part(words, name, tuple(forms.split(",")) if forms else ())
        for words, name, forms, _ in Formatter().parse(sentence)
    ]


@lru_cache(maxsize=4096)
def _square_named(catalogue: Catalogue, square: Square, forms: _Forms) -> str:
    """People count from 1."""
    return catalogue.phrase("square", forms).format(row=square[0] + 1, column=square[1] + 1)


@cache
def _letter_named(catalogue: Catalogue, letter: str, forms: _Forms) -> str:
    return catalogue.phrase("letter", forms).format(letter=letter)


@cache
def _letters(index: int) -> str:
    before, last = divmod(index, len(_LETTERS))
    return (_letters(before - 1) if before else "") + _LETTERS[last]
