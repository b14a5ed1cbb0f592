"""A solution told as light chasing: set the top row, then press below every tile that is lit.

Once the top row's presses are made, only the tile below can still darken a lit one. So any
solution, taken in reading order, is such a chase.
"""

from collections.abc import Iterator

from lampwright_solver.lightsout import rules
from lampwright_solver.lightsout.algebra import lights_of, panel
from lampwright_solver.values import Board, Hint, Square, Squares, Step, as_hint
from lampwright_solver.wording import Message, message, worded


def steps(board: Board, presses: Squares) -> Iterator[Step]:
    """The presses must clear the board, and be in reading order."""
    on_top = sum(row == 0 for row, _ in presses)
    for done, press in enumerate(presses):
        left = len(presses) - done - 1
        ending = message("presses_left" if left else "cleared", count=left, presses=left)
        if done < on_top:
            yield _top_row(rules.play(board, presses[:done]), press, on_top - done, ending)
        else:
            yield _chase(board, press, ending)


def hint(board: Board, presses: Squares) -> Hint:
    solved = message("solved.lightsout")
    return as_hint(next(steps(board, presses), None) or worded("solved", [solved], solved))


def _top_row(board: Board, press: Square, to_make: int, ending: Message) -> Step:
    lights, chase = panel(board.width, board.height).chase(lights_of(board.rows))
    if lights:
        why, nudge = message("top_row.stuck", count=lights.bit_count()), "nudge.top_row_stuck"
    else:
        why, nudge = message("top_row.longer", presses=chase.bit_count()), "nudge.top_row"
    told = [why, message("top_row", place=[press], count=to_make), ending]
    because = tuple(rules.flipped_by(board, press))
    look = _row(board, 0)
    return worded(
        "top_row", told, message(nudge), look=look, place=(press,), because=because, effort=1
    )


def _chase(board: Board, press: Square, ending: Message) -> Step:
    row, column = lit = press[0] - 1, press[1]
    told = [message("chase", lit=[(row, column)], place=[press]), ending]
    nudge, look = message("nudge.chase", row=row + 1), _row(board, row)
    return worded("chase", told, nudge, look=look, place=(press,), because=(lit,), effort=1)


def _row(board: Board, row: int) -> Squares:
    return tuple([(row, column) for column in range(board.width)])
