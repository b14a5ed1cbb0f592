"""What holds for every board and every text."""

import tracemalloc
from itertools import chain, islice, repeat

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lampwright_solver.games import GAMES
from lampwright_solver.notation import cut_into_rows
from lampwright_solver.notation.lines import MAX_CHARACTERS, split_lines
from lampwright_solver.reading import Entry, Refusal, read, read_text
from lampwright_solver.values import Board
from lampwright_solver.writing import RECORD_FORMATS, frame, render

FORMATS = [
    (game.name, format)
    for game in GAMES.values()
    for format in (*RECORD_FORMATS, *[n.name for n in game.notations if n.write])
]


@st.composite
def boards(draw, game, least=1, most=9):
    width, height = draw(st.integers(least, most)), draw(st.integers(least, most))
    symbols = GAMES[game].symbols
    # Long runs of the first symbol reach the ends of the run-length codes.
    weighted = symbols + symbols[0] * draw(st.sampled_from([0, 15, 150]))
    squares = draw(st.randoms(use_true_random=True)).choices(weighted, k=width * height)
    return Board(game, cut_into_rows("".join(squares), width))


def file_of(boards, format):
    header, separator, footer = frame(format)
    return header + separator.join(written(board, format) for board in boards) + footer


def written(board, format):
    game = GAMES[board.game]
    verdict = game.solve(board, grade=False)
    steps = [step.record() for step in game.explain(verdict)] if format == "text" else []
    record = verdict.record() | {"id": board.id, "width": board.width, "height": board.height}
    return render(record | ({"steps": steps} if steps else {}), format)


@pytest.mark.parametrize(("game", "format"), FORMATS)
@settings(max_examples=30)
@given(data=st.data())
def test_every_format_round_trips(game, format, data):
    several = data.draw(st.lists(boards(game), min_size=1, max_size=3))
    text = file_of(several, format)
    text = text.replace("\n", data.draw(st.sampled_from(["\n", "\r\n", "\r"])))
    assert [getattr(item, "board", item) for item in read_text(text)] == several


@pytest.mark.parametrize(("game", "format"), [pair for pair in FORMATS if pair[1] != "puzzlink"])
@settings(max_examples=3)
@given(data=st.data())
def test_a_file_cut_anywhere_is_never_another_board(game, format, data):
    """But for links, whose format says that a short one is white to the end."""
    board = data.draw(boards(game, least=3, most=4))
    text = file_of([board], format)
    for end in range(min(len(text), 400)):
        found = {item.board for item in read_text(text[:end]) if isinstance(item, Entry)}
        # The first digit of an ID is also a grid of one square.
        assert found <= {board} or end < 3, text[:end]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=150)
@given(data=st.data())
def test_one_slip_in_a_typed_grid_is_refused(game, data):
    board = data.draw(boards(game, least=4))
    grid = [list(row) for row in board.rows]
    cells = data.draw(st.sampled_from([grid[0], grid[1], grid[-1]]))
    column = data.draw(st.integers(0, board.width - 1))
    slips = [[], [cells[column]] * 2, *[[typo] for typo in "o5l?bZ·"]]
    cells[column : column + 1] = data.draw(st.sampled_from(slips))
    gap = data.draw(st.sampled_from(["", " ", ",", "\t"]))
    title = data.draw(st.sampled_from(["", "Monday\n"]))
    items = list(read_text(title + "\n".join(gap.join(cells) for cells in grid)))
    assert [type(item) for item in items] == [Refusal]


def could_be_two_squares(board):
    lines = board.rows if board.height > board.width else list(zip(*board.rows, strict=True))
    marks = "".join(" " if set(line) == {"."} else "#" for line in lines)
    return (len(lines), len(lines[0])) == (9, 4) and marks[4] == " " and " " in marks.strip()


@settings(max_examples=100)
@given(boards("akari", least=2), st.sampled_from(["", " ", ",", ";", "\t"]), st.booleans())
def test_a_typed_grid_is_read_as_typed(board, gap, empty_whites):
    assume(all("." in "".join(line) for line in (*board.rows, *zip(*board.rows, strict=True))))
    white = "" if empty_whites and gap.strip(" ") else "."
    text = "\n".join(gap.join(s.replace(".", white) for s in row) for row in board.rows)
    assume(text.strip())
    if not white and could_be_two_squares(board):
        [refusal] = read_text(text)
        assert "cut the sheet into" in refusal.reason
        text = f"{board.width}x{board.height}\n{text}"
    assert [getattr(item, "board", item) for item in read_text(text)] == [board]


PIECES = st.sampled_from(
    [
        *"\n\n\n\r\t ,;\"'{}[]:/#?&.-_xB0123459azé\0²\ud800",
        *["3x2", "akari/", "pzprv3", "lightup", "begin", "end", "problem", "size 2", "2 2"],
        *['"rows"', "id,rows", "game", "Akari ", "Solution", "c akari board ", "p cnf 1 1", "..."],
    ]
)


@settings(max_examples=800)
@given(st.one_of(st.text(), st.lists(PIECES, max_size=40).map("".join)))
def test_any_text_gives_boards_or_reasons(text):
    items = list(read_text(text))
    assert items
    for item in items:
        if isinstance(item, Refusal):
            assert item.reason.isprintable()
            assert 10 < len(item.reason) < 300
        else:
            rows = item.board.rows
            assert {len(row) for row in rows} == {item.board.width} != {0}
            assert set("".join(rows)) <= set(GAMES[item.board.game].symbols)


@given(st.text("ab\r\n", max_size=12), st.integers(1, 3))
def test_lines_do_not_depend_on_where_the_chunks_end(text, size):
    chunks = [text[start : start + size] for start in range(0, len(text), size)]
    assert list(split_lines(chunks)) == list(split_lines([text]))


@pytest.mark.parametrize("puzzle", [["3x2:a3cB"], [".3.", "..#", ""], ['{"rows": [".3."]}']])
def test_an_endless_input_is_read_as_it_comes(puzzle):
    assert len(list(islice(read(chain.from_iterable(repeat(puzzle))), 3))) == 3


@pytest.mark.parametrize("line", ["..1.", "Some words", ""])
def test_a_long_input_is_not_held(line):
    tracemalloc.start()
    [refusal] = read(f"{line} " for _ in range(5000))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert isinstance(refusal, Refusal)
    assert peak < 300_000


def test_an_overlong_line_is_refused_and_the_next_is_read():
    chunks = chain(repeat("a" * 10**6, MAX_CHARACTERS // 10**6 + 5), ["\n3x2:a3cB"])
    refusal, entry = read(split_lines(chunks))
    assert "the line is over the limit" in refusal.reason
    assert entry.line == 2


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_names_the_notations_that_it_writes(game):
    assert list(game.formats) == [notation.name for notation in game.notations if notation.write]
