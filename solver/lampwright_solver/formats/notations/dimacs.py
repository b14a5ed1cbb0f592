"""DIMACS CNF, for SAT solvers. Comments carry the board, so that the file can be read back."""

import re
from collections.abc import Iterator
from itertools import islice

from lampwright_solver.formats.entries import Entry
from lampwright_solver.formats.lines import Lines
from lampwright_solver.formats.squares import LONGEST_SIDE, declared_size, require_declared, spell
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, PuzzleError

_MEANINGS = {"akari": "a bulb", "lightsout": "a press"}
OPENING = re.compile(rf"\s*(?:c ({'|'.join(_MEANINGS)}) board ([0-9]+)x([0-9]+)|p cnf )")
_COMMENT = re.compile(r"\s*c (?!\w+ board )")
_PROBLEM = re.compile(r"\s*p cnf [0-9]+ ([0-9]{1,9})\s*")
_CLAUSE = re.compile(r"\s*(?:-?[1-9][0-9]*+\s++)*+0\s*")
_LINES_IN_A_PIECE = 1000
# An open board has a clause for each two squares in a line, and one for each square.
_MOST_CLAUSES = LONGEST_SIDE**3


def write(board: Board) -> Iterator[str]:
    clauses, meaning = GAMES[board.game].clauses, _MEANINGS[board.game]
    yield f"c {board.game} board {board.width}x{board.height}\n"
    yield from (f"c row {row}\n" for row in board.rows)
    yield f"c variable row*{board.width}+column+1 is {meaning}; rows and columns count from 0\n"
    # An open board has millions of clauses. They are made twice, so that none need be held.
    yield f"p cnf {board.width * board.height} {sum(1 for _ in clauses(board))}\n"
    lines = (" ".join(map(str, (*clause, 0))) + "\n" for clause in clauses(board))
    while piece := "".join(islice(lines, _LINES_IN_A_PIECE)):
        yield piece


def read(match: re.Match[str], lines: Lines) -> Entry:
    comments = lines.take_while(lambda line: _COMMENT.match(line.text))
    words = [line.text.split(maxsplit=3) for line in islice(comments, 2 * LONGEST_SIDE)]
    problem = (head := lines.peek()) and _PROBLEM.fullmatch(head.text)
    if problem:
        lines.take()
        lines.note_progress(min(int(problem[1]), _MOST_CLAUSES))
    clauses = lines.skip_while(lambda line: _CLAUSE.fullmatch(line.text))
    if not (game := match[1]):
        raise PuzzleError("a formula is not a board; only Lampwright's own can be read back")
    if not problem or clauses < int(problem[1]):
        lines.skip_while(lambda line: re.fullmatch(r"[-0-9 ]+", line.text))
        raise PuzzleError("the formula is cut short")
    size = declared_size(game, match[2], match[3])
    grid = [parts[2] for parts in words if len(parts) == 3 and parts[1] == "row"]
    return Entry(require_declared(spell(game, grid), *size))
