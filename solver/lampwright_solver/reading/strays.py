"""Lines that were meant as puzzles, though no notation can read them, and why not."""

import re

from lampwright_solver.games import GAMES
from lampwright_solver.notation.dimacs import is_clause
from lampwright_solver.notation.lines import MAX_TYPED, Line, Lines, excerpt
from lampwright_solver.notation.tatham import SAVE_FILE, take_saved
from lampwright_solver.reading import documents, unsupported

_SUPPORTED = (
    f"is not a supported game; Lampwright reads {' and '.join(g.title for g in GAMES.values())}"
)
_SEED = re.compile(r"(?<![\w.])[0-9]++x[0-9]++[a-z0-9]*+(?:#|%23)\w")
_BROKEN_ID = re.compile(r"\s*[0-9]++[xX][0-9]++(?:\w*+: ?(?=\S*[0-9B])|;|(?=[a-z]\w*B))\S+\s*$")
_GENRE = re.compile(
    r"(?:^\s*|\?|type=editor&)([a-z][a-z0-9-]{0,30}+)(?:_edit|_play)?/"
    r"(?:[a-z][^/\s]{0,30}/){0,4}[0-9]{1,3}/[0-9]{1,3}/"
)
_PUZZLE_SITE = re.compile(r"\s*(?:https?://)?(?:puzz\.link|pzv\.jp|pzprxs\.[\w.]+)/\S*\s*$")
_PENPA = re.compile(r"\s*(?:https?://)?[\w-]+\.[^\s?#]*penpa[^\s?#]*[?#]\S*\s*$", re.IGNORECASE)
_PZPRV3 = re.compile(r"(?:^\s*|[?&])pzprv3(?:\.[0-9]+)?\s*(?:(?:/|%2F)(\w*)|$)")
_CNF = re.compile(r"\s*p cnf ")
_JSON_PIECE = re.compile(r'"\s*:\s*["\[{0-9].*[,\]}]\s*$|^\s*[\]}],?\s*$')
_LONGEST_HEAD = 50

_OPENINGS = [n.opening for game in GAMES.values() for n in game.notations if n.opening]


def opens_something(line: Line) -> bool:
    """Whether the line starts a puzzle that is no typed grid, readable or not."""
    text = line.text[:MAX_TYPED]
    if (
        documents.OPENING.match(text)
        or _PENPA.match(text)
        or _SEED.search(text)
        or _GENRE.search(text)
    ):
        return True
    return any(opening.search(text) for opening in _OPENINGS)


def is_code(text: str) -> bool:
    """Whether one line on its own is meant as a whole puzzle."""
    return opens_something(Line(1, text)) or diagnose(Line(1, text), Lines([])) is not None


def diagnose(line: Line, lines: Lines) -> str | None:
    """The reason to refuse a line just taken, if it is a stray. Takes the lines that go with it."""
    text = line.text[:MAX_TYPED]
    if _SEED.search(text):
        return (
            "a seed is not a board: only Simon Tatham's own generator can expand it. "
            "Open it there and copy the game ID, which has a colon"
        )
    if _BROKEN_ID.match(text):
        return f"{excerpt(text)} is not a game ID; one looks like 3x2:a3cB"
    if _PENPA.match(text):
        return unsupported.PENPA
    if pzprv3 := _PZPRV3.search(text):
        return _other_pzprv3(pzprv3[1], lines)
    if SAVE_FILE.match(text):
        name = take_saved(lines).get("GAME")
        return f"{excerpt(name)} {_SUPPORTED}" if name else "the save file ends before its game"
    if genre := _GENRE.search(text):
        return f"{genre[1]} {_SUPPORTED}"
    if _PUZZLE_SITE.match(text):
        return "the link holds no board; one looks like https://puzz.link/p?akari/3/2/gdg./"
    if _CNF.match(text):
        lines.skip_while(lambda line: is_clause(line) or line.text.startswith("c "))
        return "a formula is not a board; only the dimacs that Lampwright wrote can be read back"
    if _JSON_PIECE.search(text):
        return "this is a piece of JSON whose start is missing"
    return _other_janko(lines) if text.strip().lower() == "begin" else None


def _other_pzprv3(name: str | None, lines: Lines) -> str:
    if name is None:
        following = lines.peek()
        name = following.text.strip() if following else ""
        lines.skip_while(lambda line: not line.blank and not opens_something(line))
    return f"{excerpt(name)} {_SUPPORTED}" if name else "the pzprv3 file ends before its game"


def _other_janko(lines: Lines) -> str | None:
    head = [line.text.lower().split() for line in lines.ahead(_LONGEST_HEAD)]
    name = next((words[1] for words in head if len(words) == 2 and words[0] == "puzzle"), None)
    if name is None and ["problem"] not in head:
        return None
    lines.skip_while(lambda line: line.text.strip().lower() not in ("begin", "end"))
    if name is None or name in GAMES:
        return "the puzzle has no `problem` line before its rows"
    return f"{excerpt(name)} {_SUPPORTED}"
