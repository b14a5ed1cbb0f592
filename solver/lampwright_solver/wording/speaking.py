"""Filling in a catalogue's sentences.

A sentence names its arguments in braces, and may ask for forms after a colon, as in
`{close:or,at}`. Seven forms are built in:

    or      joins a list with "or" in place of "and"
    short   is for a number that has been named already: "the 3", or "the first"
    words   spells out a small count
    places  adds "and two other places" for a count, and nothing for none
    lower   puts a name in lower case
    ends    names a line's two ends, and joins several lines as alternatives
    aside   puts a list in brackets. Where squares have letters it is left out: the board shows it

Any other form is the catalogue's own, such as a grammatical case. It picks the phrase of that
name, "number.dative" for "number", where there is one.

Words that depend on the argument `count` are written as in `[a bulb|bulbs]`, with each plural form
that the language has, in Unicode's order from zero to other.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from string import Formatter
from types import ModuleType
from typing import Any

from lampwright_solver.values import Label, Line, NamedClue, Sides, Square

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
"""Without I and O, which look like numbers."""
_SIDES = {(-1, 0): "top", (0, -1): "left", (0, 1): "right", (1, 0): "bottom"}
_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
PLURALS = re.compile(r"\[(.*?)\]")

_Forms = tuple[str, ...]


class Speaker:
    """Tells squares by their row and column."""

    _items_hold_commas = True

    def __init__(self, catalogue: ModuleType, count_from: int = 1) -> None:
        self._catalogue, self._count_from = catalogue, count_from
        self._phrases: Mapping[str, str] = catalogue.PHRASES
        self._clues_named: list[NamedClue] = []

    def tell(self, messages: Iterable[tuple[str, Any]]) -> str:
        sentences = [self.fill(key, arguments) for key, arguments in messages]
        space = self._phrases["between_sentences"]
        return space.join([text[0].upper() + text[1:] for text in sentences])

    def fill(self, key: str, arguments: Mapping[str, Any]) -> str:
        sentence, text = self._catalogue.SENTENCES[key], ""
        if "|" in sentence:
            sentence = inflected(sentence, plural_index(self._catalogue.LOCALE, arguments["count"]))
        for words, name, forms in parts_of(sentence):
            text += words
            if name == "row":
                text += str(arguments[name] - 1 + self._count_from)
            elif name:
                text += self._argument(arguments[name], forms)
        return text

    def _phrase(self, name: str, forms: _Forms) -> str:
        for form in forms:
            if variant := self._phrases.get(f"{name}.{form}"):
                return variant
        return self._phrases[name]

    def _argument(self, value: Any, forms: _Forms) -> str:
        kind = type(value)
        if kind is tuple:
            return self._square(value, forms)
        if kind is NamedClue:
            return self._clue(value, forms)
        if kind is list:
            return self._aside(value) if "aside" in forms else self._list(value, forms)
        if kind is Line:
            return self._ends(value) if "ends" in forms else self._line(value, forms)
        if kind is Sides:
            row, column = value.around
            sides = [_SIDES[r - row, c - column] for r, c in value.squares]
            return self._joined([self._phrase(side, forms) for side in sides], "and")
        if "places" in forms:
            phrase = self._phrases["one_place" if value == 1 else "places"] if value else ""
            return phrase.format(count=self._argument(value, ("words",)))
        if "words" in forms and value < len(counts := self._catalogue.COUNTS.split()):
            return str(counts[value])
        return str(value).lower() if "lower" in forms else str(value)

    def _list(self, values: list[Any], forms: _Forms) -> str:
        if len(values) == 1:
            return self._argument(values[0], forms)
        items = [self._argument(value, forms) for value in values]
        if "ends" in forms or (isinstance(values[0], Sides) and values[0].squares[1:]):
            return self._phrases["between_ways"].join(items)
        # Commas do not part items that hold them, nor lines: "row 1, column 2" is a square.
        is_unclear = "," in items[0] or isinstance(values[0], Line)
        is_long = self._items_hold_commas and len(items) > 2 and is_unclear
        return self._joined(items, "or" if "or" in forms else "and", ("long",) if is_long else ())

    def _joined(self, items: list[str], joint: str, forms: _Forms = ()) -> str:
        if len(items) == 1:
            return items[0]
        others = self._phrase("between_items", forms).join(items[:-1])
        return self._phrase(joint, forms).format(others=others, last=items[-1])

    def _clue(self, clue: NamedClue, forms: _Forms) -> str:
        if "short" not in forms:
            self._clues_named.append(clue)
            phrase = self._phrase("white" if clue.number is None else "number", forms)
            return phrase.format(number=clue.number, square=self._square(clue.square, ("at",)))
        alike = [named for named in self._clues_named if named.number == clue.number]
        which = "only" if len(alike) == 1 else "first" if clue == alike[0] else "second"
        return self._phrase(f"{which}_number", forms).format(number=clue.number)

    def _counted(self, square: Square) -> Square:
        return square[0] + self._count_from, square[1] + self._count_from

    def _square(self, square: Square, forms: _Forms) -> str:
        row, column = self._counted(square)
        return self._phrase("square", forms).format(row=row, column=column)

    def _line(self, line: Line, forms: _Forms) -> str:
        (top, left), (bottom, _) = map(self._counted, line)
        phrase = self._phrase("row" if top == bottom else "column", forms)
        return phrase.format(row=top, column=left)

    def _ends(self, line: Line) -> str:
        (top, left), (bottom, right) = map(self._counted, line)
        phrase = self._phrases["ends_in_row" if top == bottom else "ends_in_column"]
        return phrase.format(top=top, left=left, bottom=bottom, right=right)

    def _aside(self, values: list[Any]) -> str:
        return self._phrases["aside"].format(items=self._list(values, ()))


class LetterSpeaker(Speaker):
    """Tells squares by letters, given in order of mention: A to Z, then AA, AB and on."""

    _items_hold_commas = False

    def __init__(self, catalogue: ModuleType) -> None:
        super().__init__(catalogue)
        self.labels: dict[Square, Label] = {}

    def _square(self, square: Square, forms: _Forms) -> str:
        if square not in self.labels:
            self.labels[square] = Label(_letters(len(self.labels)), square)
        return self._phrase("letter", forms).format(letter=self.labels[square].label)

    def _line(self, line: Line, forms: _Forms) -> str:
        start, end = self._square(line.start, ()), self._square(line.end, ())
        return self._phrase("line", forms).format(start=start, end=end)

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
def inflected(sentence: str, plural: int) -> str:
    return PLURALS.sub(lambda words: words[1].split("|")[plural], sentence)


@cache
def parts_of(sentence: str) -> list[tuple[str, str | None, _Forms]]:
    """Each stretch of words, with the name and the forms of the argument after it, if any."""
    return [
        (words, name, tuple(forms.split(",")) if forms else ())
        for words, name, forms, _ in Formatter().parse(sentence)
    ]


@cache
def _letters(index: int) -> str:
    before, last = divmod(index, len(_LETTERS))
    return (_letters(before - 1) if before else "") + _LETTERS[last]
