"""The rules as clauses. A white cell's variable is true when it holds a bulb."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count

from lampwright_solver.akari.bitboard import Layout, Numbers, cells, from_rows
from lampwright_solver.values import Board

Clause = list[int]

_LONG_RUN = 25


def every_square_is_lit(layout: Layout, *, briefly: bool) -> list[Clause]:
    """`briefly` puts a new variable for "this run has a bulb" in place of each long run.

    Search slows to a crawl on thousands of long clauses. Unit propagation is weaker on brief ones.
    """
    variables, clauses = count(layout.stride * layout.height + 1), []
    across, down = layout.runs
    if briefly and max(layout.width, layout.height) > _LONG_RUN:
        across, down = dict(across), dict(down)
        for runs in (across, down):
            for run in [run for at, run in runs.items() if at == run[0] and len(run) > _LONG_RUN]:
                stand_in = next(variables)
                clauses += [[-stand_in, *run], *([-cell, stand_in] for cell in run)]
                runs.update({cell: [stand_in] for cell in run})
    return clauses + [run + down[cell] for cell, run in across.items()]


def runs_with_one_bulb_at_most(layout: Layout) -> list[list[int]]:
    """No bulb sees another. Left as groups, since Minicard takes "at most one" as it is."""
    return [run for runs in layout.runs for cell, run in runs.items() if cell == run[0] != run[-1]]


def numbered_sides(layout: Layout, numbers: Numbers) -> Iterator[tuple[int, int, list[int]]]:
    """Each numbered cell, its number and its white sides."""
    white, stride = layout.runs[0], layout.stride
    for number, shown in enumerate(numbers):
        for cell in cells(shown) if shown else ():
            sides = (cell - stride, cell - 1, cell + 1, cell + stride)
            yield cell, number, [side for side in sides if side in white]


def exactly(number: int, sides: list[int]) -> list[tuple[int, ...]]:
    """At most `number` of the sides hold a bulb, and at least `number` do."""
    return [
        *combinations([-side for side in sides], number + 1),
        *combinations(sides, max(0, len(sides) - number + 1)),
    ]


def plain_clauses(board: Board) -> Iterator[Sequence[int]]:
    """The rules for any SAT solver. Variable `row * width + column + 1` is a bulb there.

    Black squares are held false, so that the models are exactly the solutions.
    """
    layout, numbers = from_rows(board.rows)
    across, down = layout.runs
    # A layout's rows have a spare column, which the variables leave out.
    variable = {cell: cell - cell // layout.stride for cell in across}
    for cell, run in across.items():
        yield [variable[seen] for seen in dict.fromkeys(run + down[cell])]
    for run in runs_with_one_bulb_at_most(layout):
        yield from combinations([-variable[cell] for cell in run], 2)
    for _, number, sides in numbered_sides(layout, numbers):
        yield from exactly(number, [variable[side] for side in sides])
    yield from ([-at] for at, symbol in enumerate("".join(board.rows), 1) if symbol != ".")
