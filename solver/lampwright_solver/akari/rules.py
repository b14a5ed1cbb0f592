"""The three rules, checked square by square and apart from any solver."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from lampwright_solver.grid import neighbours, on_board, require_on_board
from lampwright_solver.values import Board, NamedClue, Square, Squares, Tile, Violation, message

WHITE, BLANK = ".", "#"


def is_white(board: Board, square: Square) -> bool:
    return on_board(board, square) and board.rows[square[0]][square[1]] == WHITE


def sight(board: Board, square: Square) -> Iterator[Square]:
    """The other white squares that a bulb on this one lights."""
    for down, right in ((-1, 0), (0, -1), (0, 1), (1, 0)):
        seen = (square[0] + down, square[1] + right)
        while is_white(board, seen):
            yield seen
            seen = (seen[0] + down, seen[1] + right)


def lit_by(board: Board, bulbs: Squares) -> set[Square]:
    return {seen for bulb in bulbs for seen in (bulb, *sight(board, bulb))}


def picture(board: Board, bulbs: Squares | None) -> list[list[Tile]]:
    placed, lit = set(bulbs or ()), lit_by(board, bulbs or ())

    def tile(square: Square, symbol: str) -> Tile:
        if symbol != WHITE:
            return Tile("black", symbol.replace(BLANK, ""))
        if square in placed:
            return Tile("yellow", mark="disc")
        return Tile("yellow" if square in lit else "white")

    return [[tile((r, c), s) for c, s in enumerate(row)] for r, row in enumerate(board.rows)]


def check(board: Board, answer: Squares) -> list[Violation]:
    require_on_board(board, answer)
    listed = Counter(answer)
    bulbs = {square for square in listed if is_white(board, square)}
    violations = []

    def report(rule: str, square: Square, **arguments: Any) -> None:
        key = "wrong_count" if rule in ("too_many", "too_few") else rule
        told = message(key, square=[square], **arguments)
        violations.append(Violation(rule, square, message=told))

    for square, times in listed.items():
        if times > 1:
            report("repeated", square, times=times)
        if square not in bulbs:
            report("on_black", square)
        elif other := next((seen for seen in sight(board, square) if seen in bulbs), None):
            report("clash", square, other=[other])
    lit = lit_by(board, tuple(bulbs))
    for r, row in enumerate(board.rows):
        for c, symbol in enumerate(row):
            square = (r, c)
            if symbol == WHITE and square not in lit:
                report("unlit", square)
            elif symbol.isdigit():
                count = sum(side in bulbs for side in neighbours(board, square))
                if count != (number := int(symbol)):
                    rule = "too_many" if count > number else "too_few"
                    report(rule, square, clue=NamedClue(square, number), count=count, bulbs=count)
    return violations
