"""Records in JSON: one to a line, pretty-printed, in an array, or inside an API's response."""

import json
import re
from collections.abc import Iterator

from lampwright_solver.notation.lines import MAX_CHARACTERS, Line, Lines
from lampwright_solver.reading.entries import Entry, Refusal
from lampwright_solver.reading.records import entry_of
from lampwright_solver.values import PuzzleError

OPENING = re.compile(r'\s*(?:\{|\[\s*(?:[{\["\]]|$))')

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_INSIDE = re.compile(
    r'\s*(?:["{}\[\],]|(?:-?[0-9][-+.eE0-9]*+|true|false|null|NaN)\s*[,\]]?\s*$|$)'
)
_BETWEEN = re.compile(r"[\s,]*+")
_DEEPEST = 4
_decode = json.JSONDecoder().raw_decode


def read_json(first: Line, lines: Lines, max_side: int | None) -> Iterator[Entry | Refusal]:
    following = lines.peek() if first.text.strip() == "[" else None
    if following is None or not following.text.lstrip().startswith("{"):
        yield from _document(first, lines, max_side)
        return
    # An array with its records on lines of their own is read a record at a time.
    for line in lines.take_while(lambda line: line.blank or line.text.lstrip()[0] == "{"):
        if not line.blank:
            yield from _document(line, lines, max_side)
    last = lines.peek()
    if last and last.text.strip() == "]":
        lines.take()
    else:
        yield Refusal(first.number, "the JSON array is cut short: it has no closing ]")


def _document(first: Line, lines: Lines, max_side: int | None) -> Iterator[Entry | Refusal]:
    try:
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
        yield from _entries([r for value in values for r in _records(value)], first, max_side)


def _entries(records: list[object], at: Line, max_side: int | None) -> Iterator[Entry | Refusal]:
    for position, record in enumerate(records, 1):
        which = f"record {position}: " if len(records) > 1 else ""
        try:
            if not isinstance(record, dict):
                raise PuzzleError('a record is a JSON object, such as {"rows": [".3.", "..#"]}')
            yield entry_of(record, at.number, max_side)
        except PuzzleError as error:
            yield Refusal(at.number, f"{which}{error}")


def _values(text: str) -> list[object]:
    """Responses saved one after another may share a line."""
    values, position = [], 0
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        value, position = _decode(text, gap.end())
        values.append(value)
    return values


def _gather(first: Line, lines: Lines) -> str:
    """The lines up to the closing bracket, or up to a record that starts afresh."""
    texts, size, depth = [first.text], len(first.text), _depth(first.text)
    indent = first.text.find("{") if first.text.lstrip().startswith("{") else -1
    while depth > 0 and (line := lines.peek()) and _INSIDE.match(line.text):
        if line.text[: indent + 1].lstrip().startswith("{"):
            break
        depth += _depth(lines.take().text)
        size += len(line.text) + 1
        if size <= MAX_CHARACTERS:
            texts.append(line.text)
    if size > MAX_CHARACTERS:
        raise PuzzleError(f"the JSON is over {MAX_CHARACTERS:,} characters; use a line a record")
    return "\n".join(texts)


def _depth(text: str) -> int:
    bare = _STRING.sub("", text)
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")


def _records(value: object, depth: int = 0) -> list[object]:
    """The records in a value. One that holds none counts as a record, and so gets refused."""
    if depth < _DEEPEST and isinstance(value, list) and any(isinstance(v, dict) for v in value):
        return [record for item in value for record in _records(item, depth + 1)]
    if depth < _DEEPEST and isinstance(value, dict) and "rows" not in value:
        groups = [_records(inner, depth + 1) for inner in value.values()]
        if records := [
            record for group in groups if any(map(_has_rows, group)) for record in group
        ]:
            return records
    return [value]


def _has_rows(record: object) -> bool:
    return isinstance(record, dict) and "rows" in record
