"""Our own `text` format: a heading with the id, the rows, then the solutions and the steps."""

import json
import re
from contextlib import suppress
from itertools import islice

from lampwright_solver.formats.entries import Entry
from lampwright_solver.formats.lines import MAX_TYPED, Line, Lines
from lampwright_solver.formats.squares import declared_size, require_declared, spell
from lampwright_solver.games import GAMES
from lampwright_solver.values import ID_PATTERN

_GAMES = {game.title: game.name for game in GAMES.values()}
HEADING = re.compile(rf'\s*({"|".join(_GAMES)}) ([0-9]+)×([0-9]+): [^"]*?\bid ({ID_PATTERN})\b')
_CREDIT = re.compile(r'\b(title|author)"?\s*+:?\s*+("(?:[^"\\]|\\.)*+")')


def read(match: re.Match[str], lines: Lines) -> Entry:
    game = _GAMES[match[1]]
    rows = lines.take_while(lambda line: _goes_on(line) and ":" not in line.text)
    grid = [line.text[:MAX_TYPED].split() for line in islice(rows, GAMES[game].max_side + 1)]
    lines.skip_while(_goes_on)
    size = declared_size(game, match[2], match[3])
    board = require_declared(spell(game, grid, GAMES[game].spelling), *size)
    entry = Entry(board).with_credits(quoted_credits(match.string))
    return entry if board.id == match[4] else entry.with_warnings(changed(match[4]))


def changed(stated_id: str) -> str:
    return f"the id {stated_id} is another board's, so only the rows were read"


def quoted_credits(line: str) -> dict[str, str]:
    """From `title "Dawn"`, or `"title": "Dawn"` in a line of JSON."""
    with suppress(ValueError):
        return {name: json.loads(text) for name, text in _CREDIT.findall(line[:MAX_TYPED])}
    return {}


def _goes_on(line: Line) -> bool:
    return not line.blank and not HEADING.match(line.text)
