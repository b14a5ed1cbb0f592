"""Limits come before memory."""

import json
import tracemalloc
from itertools import chain, islice, repeat

import pytest

from lampwright_solver.formats.lines import MAX_VALUES
from lampwright_solver.formats.reading import read, read_text
from lampwright_solver.formats.writing import pieces
from lampwright_solver.values import Board

MILLION = 10**6


@pytest.mark.parametrize("line_end", ["\n", ""])
@pytest.mark.parametrize("start", ["", "{", "..\n"])
def test_endless_long_lines_end_the_reading(start, line_end):
    line = [start, *repeat("." * MILLION, 30), line_end]
    *_, last = read(chain.from_iterable(repeat(line)))
    assert "the rest of the input is not read" in last.reason


@pytest.mark.parametrize("line", ["\n", "Some words\n", "..1.\n", ",,,\n", "3x2:a\n", "a\n\n"])
def test_endless_short_lines_end_the_reading(line):
    *_, last = read(repeat(line * 1000))
    assert "the rest of the input is not read" in last.reason


def test_endless_empty_rows_of_a_table_end_the_reading_as_soon():
    [refusal] = read(chain(["id,rows\n"], repeat(",\n" * 1000)))
    assert "the rest of the input is not read" in refusal.reason
    assert refusal.line <= 20_000


def test_the_values_of_a_row_are_counted_over_all_its_lines():
    refusal, *_ = read_text("id,rows\n" + ('"\n"' + ",ab" * 700_000 + ",") * 3)
    assert "over the limit of 2,000,000 values" in refusal.reason


def test_long_lines_that_hold_puzzles_are_all_read():
    line = json.dumps({"rows": [".3."], "note": "a" * 5 * MILLION}) + "\n"
    assert [entry.board.rows for entry in read(repeat(line, 11))] == [(".3.",)] * 11


@pytest.mark.parametrize(
    "form", ['{"rows": [%s[]]}', '[{"rows": [%s[]]}]', "id,rows\n%s", 'id,rows,steps\n1,2,"[%s]"']
)
def test_a_record_of_too_many_values_is_refused_before_it_is_built(form):
    text = form % ("[]," * MAX_VALUES)
    tracemalloc.start()
    [refusal] = read_text(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "over the limit of 2,000,000 values" in refusal.reason
    assert peak < 40 * MILLION  # Decoded, it would take 130 MB.


def test_a_large_array_on_one_line_is_read_a_record_at_a_time():
    record = json.dumps({"rows": [".3."], "solution": [[0, 0]] * 5000}, separators=",:")
    text = f"[{', '.join([record] * 150)}]"
    assert [entry.board.rows for entry in read_text(text)] == [(".3.",)] * 150
    *whole, refusal = read_text(text[: 3 * len(record) - 9])
    assert (len(whole), "cut short" in refusal.reason) == (2, True)


def test_a_formula_is_written_without_being_held():
    side = 50
    tracemalloc.start()
    head = list(islice(pieces(Board("akari", ("." * side,) * side), "dimacs"), side + 4))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert head[-2] == f"p cnf {side**2} {side**2 + side**2 * (side - 1)}\n"
    assert peak < 3 * MILLION


def test_a_string_of_endless_lines_is_not_searched():
    [refusal] = read_text(json.dumps({"note": "a\n" * MILLION}))
    assert "over the limit of 10,000 lines" in refusal.reason
