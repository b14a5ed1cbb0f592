"""JSON: a value to a line, pretty-printed, or many in an array."""

import json
import re
from collections.abc import Iterator
from io import StringIO

from lampwright_solver.notation.lines import (
    MAX_CHARACTERS,
    Line,
    Lines,
    TooLong,
    has_few_values,
    require_few_values,
)
from lampwright_solver.reading.entries import Entry, Refusal
from lampwright_solver.reading.searching import Search, TextReader
from lampwright_solver.reading.spellings import Speller
from lampwright_solver.values import PuzzleError

OPENING = re.compile(r'\s*+(?:\{|\[\s*+(?:[{\["\]]|$))')

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_INSIDE = re.compile(
    r'\s*+(?:["{}\[\],]|(?:-?[0-9][-+.eE0-9]*+|true|false|null|NaN)\s*+[,\]]?\s*+$|$)'
)
_BETWEEN = re.compile(r"[\s,]*+")
_ARRAY_OF_OBJECTS = re.compile(r"\s*+\[\s*+(?=\{)")
_FIRST_WINDOW = 4096
_MOST_LINES = 1_000_000
_decode = json.JSONDecoder().raw_decode


def read_json(
    first: Line, lines: Lines, speller: Speller, read_text: TextReader
) -> Iterator[Entry | Refusal]:
    """`read_text` reads the strings in it that may hold a puzzle."""
    following = lines.peek() if first.text.strip() == "[" else None
    if following is None or not following.text.lstrip().startswith("{"):
        yield from _document(first, lines, Search(first.number, speller, read_text))
        return
    # An array with its records on lines of their own is read a record at a time.
    for line in lines.take_while(lambda line: line.blank or line.text.lstrip()[0] == "{"):
        if not line.blank:
            yield from _document(line, lines, Search(line.number, speller, read_text))
    last = lines.peek()
    if last and last.text.strip() == "]":
        lines.take()
    else:
        yield Refusal(first.number, "the JSON array is cut short: it has no closing ]")


def _document(first: Line, lines: Lines, search: Search) -> Iterator[Entry | Refusal]:
    try:
        if not has_few_values(first.text) and (start := _ARRAY_OF_OBJECTS.match(first.text)):
            items = (item for v in _one_by_one(first.text, start.end()) for item in search.items(v))
            yield from _numbered(items)
            return
        try:
            values = _values(first.text)
        except json.JSONDecodeError:
            values = _values(_gather(first, lines))
    except json.JSONDecodeError as error:
        where = f"line {first.number + error.lineno - 1}, column {error.colno}"
        problem = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        yield Refusal(first.number, f"the JSON is broken or cut short: {problem} at {where}")
    except PuzzleError as error:
        yield Refusal(first.number, str(error))
    except (ValueError, RecursionError):
        yield Refusal(first.number, "the JSON is nested too deeply, or has too long a number")
    else:
        found = [item for value in values for item in search.items(value)]
        yield from _numbered(iter(found)) if len(found) > 1 else found


def _numbered(items: Iterator[Entry | Refusal]) -> Iterator[Entry | Refusal]:
    for position, item in enumerate(items, 1):
        if isinstance(item, Refusal):
            yield Refusal(item.line, f"record {position}: {item.reason}")
        else:
            yield item


def _values(text: str) -> list[object]:
    """Responses saved one after another may share a line."""
    require_few_values(text)
    values, position = [], 0
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        if text[gap.end()] not in "{[":
            raise json.JSONDecodeError("Extra text", text, gap.end())
        value, position = _decode(text, gap.end())
        values.append(value)
    return values


def _one_by_one(text: str, position: int) -> Iterator[object]:
    """The objects of an array that is too large to decode whole.

    Each is decoded from a window of the text, which grows until the object fits in it.
    """
    size = _FIRST_WINDOW
    while text.startswith("{", position):
        window = text[position : position + size]
        require_few_values(window)
        try:
            value, length = _decode(window)
        except json.JSONDecodeError as error:
            if len(window) < size:
                raise json.JSONDecodeError(error.msg, text, position + error.pos) from None
            size *= 4
            continue
        yield value
        gap = _BETWEEN.match(text, position + length)
        position, size = gap.end() if gap else len(text), _FIRST_WINDOW
    if text[position:].strip() != "]":
        raise json.JSONDecodeError("Expecting an object or ]", text, position)


def _gather(first: Line, lines: Lines) -> str:
    """The lines up to the closing bracket, or up to a record that starts afresh."""
    text, depth = StringIO(), _depth(first.text)
    size, count = text.write(first.text), 0
    indent = first.text.find("{") if first.text.lstrip().startswith("{") else -1
    while depth > 0 and (line := lines.peek()) and _INSIDE.match(line.text):
        if line.text[: indent + 1].lstrip().startswith("{"):
            break
        if size + len(line.text) >= MAX_CHARACTERS or (count := count + 1) > _MOST_LINES:
            raise TooLong(
                first.number,
                f"one JSON value is over {MAX_CHARACTERS:,} characters or {_MOST_LINES:,} lines",
            )
        depth += _depth(lines.take().text)
        size += text.write("\n" + line.text)
    return text.getvalue()


def _depth(text: str) -> int:
    require_few_values(text)
    bare = _STRING.sub("", text) if '"' in text else text
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")
