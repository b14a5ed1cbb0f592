"""DIMACS CNF, for SAT solvers. Comments carry the board, so that the file can be read back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from lampwright_solver.notation import Notation, Reading, declared_size, require_declared, spell
from lampwright_solver.notation.lines import Line, Lines
from lampwright_solver.values import Board, PuzzleError

_COMMENT = re.compile(r"\s*c (?!\w+ board )")
_PROBLEM = re.compile(r"\s*p cnf [0-9]+ ([0-9]{1,9})\s*$")
_CLAUSE = re.compile(r"\s*(?:-?[1-9][0-9]*+\s++)*+0\s*$")
_LINES_IN_A_PIECE = 1000


def dimacs(
    game: str, symbols: str, meaning: str, encode: Callable[[Board], Iterable[Sequence[int]]]
) -> Notation:
    """The notation for a game whose variables stand for its squares, row by row."""

    def write(board: Board) -> Iterator[str]:
        yield f"c {game} board {board.width}x{board.height}\n"
        yield from (f"c row {row}\n" for row in board.rows)
        yield f"c variable row*{board.width}+column+1 is {meaning}; rows and columns count from 0\n"
        # An open board has millions of clauses. They are made twice, so that none need be held.
        yield f"p cnf {board.width * board.height} {sum(1 for _ in encode(board))}\n"
        yield from clause_lines(encode(board))

    def read(match: re.Match[str], lines: Lines, max_side: int) -> Reading:
        grid: list[str] = []
        for line in lines.take_while(lambda line: _COMMENT.match(line.text)):
            words = line.text.split(maxsplit=3)
            if len(words) == 3 and words[1] == "row" and len(grid) <= max_side:
                grid.append(words[2][: max_side + 1])
        head = lines.peek()
        problem = head and _PROBLEM.match(head.text)
        if problem:
            lines.take()
        found = lines.skip_while(is_clause)
        if not problem or found < int(problem[1]):
            lines.skip_while(lambda line: re.fullmatch(r"[-0-9 ]+", line.text))
            raise PuzzleError("the formula is cut short")
        width, height = declared_size(match[1], match[2], max_side)
        rows = spell(grid, {symbol: symbol for symbol in symbols})
        return Reading(require_declared(rows, width, height))

    return Notation("dimacs", write, re.compile(rf"^\s*c {game} board ([0-9]+)x([0-9]+)"), read)


def clause_lines(clauses: Iterable[Sequence[int]]) -> Iterator[str]:
    """The clauses as text, many lines to a piece."""
    lines = (" ".join(map(str, (*clause, 0))) + "\n" for clause in clauses)
    while piece := "".join(islice(lines, _LINES_IN_A_PIECE)):
        yield piece


def is_clause(line: Line) -> bool:
    return bool(_CLAUSE.match(line.text))
