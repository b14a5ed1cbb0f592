"""The three rules, checked square by square and apart from any solver."""

from collections import Counter
from collections.abc import Iterator

from lampwright_solver.grid import neighbours, on_board, require_on_board, spoken
from lampwright_solver.values import Board, Square, Squares, Violation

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


def check(board: Board, answer: Squares) -> list[Violation]:
    require_on_board(board, answer)
    violations = []
    listed = Counter(answer)
    bulbs = {square for square in listed if is_white(board, square)}
    for square, times in listed.items():
        bulb = f"The bulb at {spoken(square)}"
        if times > 1:
            violations.append(Violation("repeated", square, f"{bulb} is listed {times} times."))
        if square not in bulbs:
            violations.append(Violation("on_black", square, f"{bulb} is on a black square."))
        elif other := next((seen for seen in sight(board, square) if seen in bulbs), None):
            violations.append(Violation("clash", square, f"{bulb} sees one at {spoken(other)}."))
    lit = lit_by(board, tuple(bulbs))
    for r, row in enumerate(board.rows):
        for c, symbol in enumerate(row):
            square = (r, c)
            if symbol == WHITE and square not in lit:
                text = f"The square at {spoken(square)} is not lit."
                violations.append(Violation("unlit", square, text))
            elif symbol.isdigit():
                count = sum(side in bulbs for side in neighbours(board, square))
                if count != int(symbol):
                    rule = "too_many" if count > int(symbol) else "too_few"
                    bulbs_beside = "1 bulb" if count == 1 else f"{count} bulbs"
                    text = f"The {symbol} at {spoken(square)} has {bulbs_beside} beside it."
                    violations.append(Violation(rule, square, text))
    return violations
