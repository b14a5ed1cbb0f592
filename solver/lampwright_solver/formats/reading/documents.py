"""JSON: a value to a line, pretty-printed, or many in an array."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO

from lampwright_solver.formats import notations
from lampwright_solver.formats.entries import Entry, Item, Refusal
from lampwright_solver.formats.lines import (
    MAX_CHARACTERS,
    MAX_TYPED,
    MAX_VALUES,
    Line,
    Lines,
    TooLong,
    require_few_values,
)
from lampwright_solver.formats.reading import strays
from lampwright_solver.formats.reading.searching import Search
from lampwright_solver.values import PuzzleError

OPENING = re.compile(r"""\s*+(?:\{\s*+(?![-0-9])|\[\s*+(?:[{\["']|$))""")

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_BRACKET = re.compile(r"[][{}]")
_BETWEEN = re.compile(r"[\s,]*+")
_ARRAY_OF_OBJECTS = re.compile(r"\s*+\[\s*+(?=\{)")
_TYPED_ROW = re.compile(r"""["'][-.#xX0-4 ]{3,}(?:["']\s*+[,\]]\s*+["'\]]|\\n)|\[\s*\[""")
_FIRST_WINDOW = 65_536
_decode = json.JSONDecoder().raw_decode


def read_json(first: Line, lines: Lines, search: Search) -> Iterator[Item]:
    following = lines.peek() if first.text.strip() == "[" else None
    if not following or not following.text.lstrip().startswith("{"):
        yield from _document(first, lines, search)
        return
    # An array with its records on lines of their own is read a record at a time.
    for line in lines.take_while(lambda line: line.blank or line.text.lstrip()[0] == "{"):
        yield from _document(line, lines, search)
    if not (last := lines.peek()) or not last.text.lstrip().startswith("]"):
        yield Refusal(first.number, "the JSON array is cut short: it has no closing ]")


def _document(first: Line, lines: Lines, search: Search) -> Iterator[Item]:
    text, start = _gather(first, lines), 0
    try:
        for count, (value, end) in enumerate(_values(text), 1):
            start = end
            for item in search.items(value):
                if count > 1 and isinstance(item, Refusal):
                    item = Refusal(1, f"record {count}: {item.reason}")
                yield replace(item, line=first.number)
    except json.JSONDecodeError as error:
        where = f"line {first.number + error.lineno - 1}, column {error.colno}"
        problem = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        reason = f"the JSON is broken or cut short: {problem} at {where}"
        if strays.diagnose(text[:MAX_TYPED].replace("\n", " ")) == strays.SOURCE_CODE:
            reason += ", and source code is not read"
        yield from _links_in(text[start:], first.number, reason)
    except PuzzleError as error:
        yield Refusal(first.number, str(error))
    except (ValueError, RecursionError):
        yield Refusal(first.number, "the JSON is nested too deeply, or has too long a number")


def _links_in(text: str, number: int, reason: str) -> Iterator[Item]:
    """Links and IDs need no JSON around them. Anything else that it may hold is refused."""
    start, item = text[: notations.LONGEST_LINE], None
    warning = f"{reason}; only its links and IDs are read"
    for match, read in notations.find(start):
        item = notations.item_of(match, read, Lines([]), number)
        yield item.with_warnings(warning) if isinstance(item, Entry) else item
    if not item or start != text or _depth(text) > 0 or _TYPED_ROW.search(text):
        yield Refusal(number, reason)


def _values(text: str) -> Iterator[tuple[object, int]]:
    """Each value with where it ends. The objects of an array come one by one.

    Each is decoded from a window of the text, which grows until the value fits in it.
    """
    array = _ARRAY_OF_OBJECTS.match(text)
    position, size = array.end() if array else 0, _FIRST_WINDOW
    while (gap := _BETWEEN.match(text, position)) and (position := gap.end()) < len(text):
        if array and text[position] == "]":
            array = _ARRAY_OF_OBJECTS.match(text, position + 1)
            position = array.end() if array else position + 1
            continue
        window = text[position : position + size]
        require_few_values(window)
        try:
            value, length = _decode(window)
        except json.JSONDecodeError as error:
            if len(window) < size:
                raise json.JSONDecodeError(error.msg, text, position + error.pos) from None
            size *= 4
            continue
        position, size = position + length, _FIRST_WINDOW
        yield value, position
    if array:
        raise json.JSONDecodeError("Expecting ]", text, position)


def _gather(first: Line, lines: Lines) -> str:
    """The lines up to the closing bracket, or up to a record that starts afresh."""
    if not _excess(first.text):
        return first.text
    text, depth = StringIO(), _depth(first.text)
    size = text.write(first.text)
    indent = first.text.find("{") if first.text.lstrip().startswith("{") else -1
    inside = lines.take_while(lambda line: "{" not in line.text[: indent + 1])
    while depth > 0 and (line := next(inside, None)):
        if (size := size + text.write(f"\n{line.text}")) > MAX_CHARACTERS:
            raise TooLong
        depth += _depth(line.text)
    return text.getvalue()


def _depth(text: str) -> int:
    """How many more brackets open than close, outside strings."""
    return _excess(_STRING.sub("", text, count=MAX_VALUES)) if _BRACKET.search(text) else 0


def _excess(text: str) -> int:
    return text.count("{") + text.count("[") - text.count("}") - text.count("]")
