"""What holds for every board and every text."""

import tracemalloc
from itertools import chain, islice, repeat
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lampwright_solver import explain
from lampwright_solver.formats.lines import MAX_CHARACTERS, Lines, ReadingLimit
from lampwright_solver.formats.reading import Entry, Refusal, read, read_text
from lampwright_solver.formats.squares import cut_into_rows
from lampwright_solver.formats.writing import RECORD_FORMATS, frame, render
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board

FORMATS = [
    (game.name, format) for game in GAMES.values() for format in (*RECORD_FORMATS, *game.formats)
]
# A link may stop short of its size or run past it, so its size proves nothing.
CHECKED = [pair for pair in FORMATS if pair[1] != "puzzlink"]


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
    steps = [step.record() for step in explain(verdict)] if format == "text" else []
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


@pytest.mark.parametrize(("game", "format"), CHECKED)
@settings(max_examples=3)
@given(data=st.data())
def test_a_file_cut_anywhere_is_never_another_board(game, format, data):
    board = data.draw(boards(game, least=3, most=4))
    text = file_of([board], format)
    for end in range(min(len(text), 400)):
        found = {item.board for item in read_text(text[:end]) if isinstance(item, Entry)}
        assert found <= {board}, text[:end]


@pytest.mark.parametrize(("game", "format"), [*CHECKED, *[(game, "typed") for game in GAMES]])
def test_a_damaged_file_is_never_another_board_without_a_word(game, format):
    """A line is lost, doubled or cut short, or a character is lost or doubled.

    A square that is only swapped for another leaves a sound file, which no reader can tell.
    """
    random = Random(f"{game} {format}")
    for _ in range(8):
        width, height = random.sample(range(3, 7), 2)
        symbols = GAMES[game].symbols
        squares = random.choices(symbols + symbols[0] * 9 * (game == "akari"), k=width * height)
        board = Board(game, cut_into_rows("".join(squares), width))
        typed = "\n".join([f"Monday, {width}x{height}", *board.rows, ""])
        text = typed if format == "typed" else file_of([board], format)
        lines = text.splitlines(keepends=True)
        for _ in range(25):
            parts = list(random.choice([lines, text]))
            at = random.randrange(min(len(parts), 20 if parts == lines else 300))
            parts[at] = random.choice(["", parts[at] * 2, parts[at][:3] + "\n" * (parts == lines)])
            items = list(read_text("".join(parts)))
            is_quiet = all(isinstance(item, Entry) and not item.warnings for item in items)
            assert not is_quiet or {item.board for item in items} == {board}, "".join(parts)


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


@settings(max_examples=150)
@given(boards("akari", least=2), st.sampled_from(["", " ", ",", ";", "\t"]), st.booleans())
def test_a_typed_grid_is_read_as_typed_or_once_its_size_is_given(board, gap, empty_whites):
    assume(all("." in "".join(line) for line in (*board.rows, *zip(*board.rows, strict=True))))
    white = "" if empty_whites and gap.strip(" ") else "."
    text = "\n".join(gap.join(s.replace(".", white) for s in row) for row in board.rows)
    assume(text.strip(gap + "\n"))
    [bare], [titled] = read_text(text), read_text(f"Akari {board.width}x{board.height}\n{text}")
    # An empty first row or column may be a spacer, in a sheet that lost its white last one.
    edges = board.rows[0], "".join(row[0] for row in board.rows)
    if isinstance(titled, Refusal) and not white and not all(edge.strip(".") for edge in edges):
        assert "more than one place" in titled.reason
    else:
        assert titled.board == board
    assert isinstance(bare, Refusal) or bare.board == board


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
    cut, whole = (list(Lines(each, ReadingLimit()).take_while(bool)) for each in (chunks, [text]))
    assert cut == whole


@pytest.mark.parametrize("puzzle", ["3x2:a3cB\n", ".3.\n..#\n\n", '{"rows": [".3."]}\n'])
def test_an_endless_input_is_read_as_it_comes(puzzle):
    assert len(list(islice(read(repeat(puzzle)), 3))) == 3


@pytest.mark.parametrize("line", ["..1.", "Some words", ""])
def test_a_long_input_is_not_held(line):
    tracemalloc.start()
    [refusal] = read(f"{line} \n" for _ in range(5000))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert isinstance(refusal, Refusal)
    assert peak < 300_000


def test_an_overlong_line_is_refused_and_the_next_is_read():
    chunks = chain(repeat("a" * 10**6, MAX_CHARACTERS // 10**6 + 5), ["\n3x2:a3cB"])
    refusal, entry = read(chunks)
    assert "the line is over the limit" in refusal.reason
    assert entry.line == 2
