"""The forms in which models write an answer: a list, grid, table, bullets or squares in a sentence.

The patterns take lower case. To stay linear, each repeat is possessive or bounded, and a pattern
that has read far always matches, so that no text is read again from a later start.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, Rows, Square, Squares

_GRID_MARK = "o"
_MOST_DIGITS = 9

_WIDE_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("、"): ord(",")}
# Markdown escapes a bracket as LaTeX opens a formula, but no formula opens twice.
_ESCAPED_LIST = re.compile(r"\\\[\s*+\\\[(?:\\?[\[\]]|[-0-9,\s])*+")
_LATEX_TEXT = re.compile(r"\\(?:text|math)[a-z]*+\{([^{}]*+)\}")
_LATEX_SPACE = re.compile(
    r"\\(?:[ ,;:!()\[\]]|q?quad|left|right|bigg?[lr]?|(?=[{}])|(?:begin|end)\{[a-z*]++\})|[&$]"
)
_LINE_BREAK = re.compile(r"\r\n?|\\\\|```(?:json|python|text|plaintext)?")
_TABLE = re.compile(r"(?:^ *+\|.*+\n?)++", re.MULTILINE)

_NUMBER = r"""["']?(-?[0-9]++)["']?"""
_ROW = rf"""["']?\b(?:row|zeile|r)["']?\s*+[:=]?\s*+{_NUMBER}"""
_COLUMN = rf"""["']?(?:column|col|spalte|c)["']?\s*+[:=]?\s*+{_NUMBER}"""
_NAMED = rf"(?:{_ROW}[\s,]*+{_COLUMN}|(?<![a-z]){_COLUMN}[\s,]*+{_ROW})"
_ANY_SQUARE = re.compile(
    rf"[\[(]\s*+{_NUMBER}(?:\s*+,|\s)\s*+{_NUMBER}\s*+[\])]"
    rf"|[\[({{]\s*+{_NAMED}(?:\s*+[\])}}]|,[^\[\](){{}}]{{0,200}}+\}})|{_NAMED}"
    r"|^ *+([0-9]++), *+([0-9]++) *+$",
    re.MULTILINE,
)
# The groups of `_ANY_SQUARE` that hold a row and its column.
_ROW_AND_COLUMN = ((1, 2), (3, 4), (6, 5), (7, 8), (10, 9), (11, 12))

_SQUARE = r"\(-?[0-9]++,-?[0-9]++\)"
_COMMENT = r"(?:\#|//)[^\n]*+|/\*[^*]{0,200}+\*/"
_JOINT = r"[ \t,;*`]|and\b|und\b|then\b|->|→|\([a-z -]{1,40}+\)"
_RUN = rf"{_SQUARE}(?:(?:{_JOINT})*+{_SQUARE})*+"
_WORDS = rf"(?:(?!{_SQUARE})[^\n\[{{])*+"
_BULLET = rf"^[ \t]*+(?:(?:[-*+•]|[0-9]++[.)])[ ]{_WORDS}|[*`]*+){_RUN}{_WORDS}$\n{{0,2}}+"
_FORM = re.compile(
    rf"""
      (?: "(?P<key>\w{{1,40}}+)" \s*+ : \s*+ )?
      (?: (?P<empty> \[\] )
        | [\[{{] (?P<items> (?:\s|{_COMMENT}|{_JOINT}|{_SQUARE})*+ )
          (?: (?P<closed> [\]}}] ) | (?P<malformed> (?= [\[({{] \s*+ (?:[-0-9"']|\Z) | \Z ) ) )? )
    | (?P<grid> (?: ^ [ \t]*+ [.\#0-9o] [.\#0-9o \t]*+ $ \n? )++ )
    | (?P<bullets> (?:{_BULLET})++ )
    | {_RUN}
    """,
    re.MULTILINE | re.VERBOSE,
)
_REST_OF_LIST = re.compile(r"(?:[^\[\]]|\[[^\[\](]*+\])*+")
_ANSWER_KEY = re.compile(
    r"(?:final_?)?(?:answer|solution|result|(?:light_?)?bulb|lamp|light|press|move|position"
    r"|placement|coordinate|square|cell|tile)(?:e?s)?(?:_?(?:positions|locations|to_press))?"
)
# The heading of remarks on some squares of an answer. Without one, they may be a correction.
_EXPLANATION = re.compile(r"\b(?:explanation|reasoning|verification|check|why)\b.*+\s*+\Z")
_ONLY_PUNCTUATION = re.compile(r"[\W_]*+\Z")


class Answer(NamedTuple):
    squares: Squares
    grid: Rows | None = None
    """The rows without spaces, if the answer was a grid."""


class Found(NamedTuple):
    start: int
    answer: Answer | None
    """None for a list that is malformed or cut off."""
    is_firm: bool = True
    """False for what may be only a remark on an answer, such as squares in a sentence."""
    is_lone_square: bool = False


def plain(text: str) -> str:
    """Without LaTeX and code fences, and with every square written as (row,column)."""
    text = _LINE_BREAK.sub("\n", text.translate(_WIDE_FORMS))
    text = _ESCAPED_LIST.sub(lambda found: found[0].replace("\\", ""), text)
    text = _LATEX_SPACE.sub(" ", _LATEX_TEXT.sub(r"\1", text))
    return _ANY_SQUARE.sub(_plain_square, _TABLE.sub(_plain_table, text))


def _plain_table(table: re.Match[str]) -> str:
    """A Markdown table with the headings row and column becomes a square on each line."""
    head, *lines = table[0].replace("column", "col").replace("*", "").splitlines()
    headings = [cell.strip() for cell in head.split("|")]
    if "row" not in headings or "col" not in headings:
        return table[0]
    records = [dict(zip(headings, line.split("|"), strict=False)) for line in lines]
    return "".join(f"({record.get('row')},{record.get('col')})\n" for record in records)


def _plain_square(match: re.Match[str]) -> str:
    return next(f"({match[row]},{match[column]})" for row, column in _ROW_AND_COLUMN if match[row])


def answers_in(text: str, board: Board) -> Iterator[Found]:
    """All that may be an answer in a `plain` text, in order."""
    picture = GAMES[board.game].picture(board, None)
    black = {
        (r, c) for r, row in enumerate(picture) for c, t in enumerate(row) if t.shade == "black"
    }
    position, listed = 0, set[Square]()
    while form := _FORM.search(text, position):
        start, position = form.span()
        if form["grid"]:
            rows = tuple("".join(line.split()) for line in form["grid"].splitlines())
            # Without a mark it is the board said again, and one row of many is a check.
            if _GRID_MARK in form["grid"] and (len(rows) > 1 or board.height == 1):
                yield Found(start, Answer(_marks(rows), rows))
        elif form["empty"] or form["items"] is not None:
            squares = _squares(re.sub(_COMMENT, "", form["items"])) if form["items"] else ()
            is_firm = not form["key"] or bool(_ANSWER_KEY.fullmatch(form["key"]))
            if form["empty"] or (squares and form["closed"]):
                listed = set(squares) if is_firm else listed
                yield Found(start, Answer(squares), is_firm)
            elif squares or form["malformed"] is not None:
                listed = set()
                yield Found(start, None, is_firm)
                rest = _REST_OF_LIST.match(text, position)
                position = rest.end() if rest else position
        else:
            squares = _squares(form[0])
            ends_text = _ONLY_PUNCTUATION.match(text, start + form[0].rindex(")"))
            # Bullets that name a black square go through the clues.
            is_listing = "\n" in form[0].strip() and black.isdisjoint(squares)
            is_own_line = form["bullets"] and not re.search("[a-z]", form[0])
            is_headed = _EXPLANATION.search(text, max(0, start - 80), start)
            explains_list = is_headed and set(squares) < listed
            is_firm = bool(ends_text or is_listing or is_own_line) and not explains_list
            yield Found(start, Answer(squares), is_firm, is_lone_square=len(squares) == 1)


def _squares(text: str) -> Squares:
    digits = [n for square in re.findall(_SQUARE, text) for n in square[1:-1].split(",")]
    # A number too long for int() is off every board, as -1 is.
    numbers = [int(n) if len(n) <= _MOST_DIGITS else -1 for n in digits]
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _marks(rows: Rows) -> Squares:
    return tuple((r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s == _GRID_MARK)
