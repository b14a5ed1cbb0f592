"""Our own jsonl and csv, as written and as other programs hand them back."""

import csv
import io
import json
import re

import pandas as pd
import pytest

from lampwright_solver.formats.reading import Entry, Refusal, read_text
from lampwright_solver.formats.writing import header, render
from lampwright_solver.games import GAMES, make_spec

PUZZLES = [
    GAMES[game].generate(make_spec(game, "easy"), seed) for game in GAMES for seed in (7, 2**47 + 1)
]
RECORDS = [puzzle.record() for puzzle in PUZZLES]
JSONL = "".join(render(record, "jsonl") for record in RECORDS)
CSV = header("csv") + "".join(render(record, "csv") for record in RECORDS)
LINE = JSONL.splitlines()[0]


def frame():
    return pd.read_csv(io.StringIO(CSV))


def resaved(delimiter=",", quoting=csv.QUOTE_MINIMAL, change=lambda cells: cells):
    file = io.StringIO()
    rows = map(change, csv.reader(io.StringIO(CSV)))
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    return file.getvalue()


FORMS = {
    "jsonl": JSONL,
    "array": json.dumps(RECORDS),
    "pretty array": json.dumps(RECORDS, indent=2),
    "pretty records": "\n".join(json.dumps(record, indent="\t") for record in RECORDS),
    "fenced, with floats": f"```json\n{json.dumps(RECORDS, indent=1)}\n```".replace(
        " 0,\n", " 0.0,\n"
    ),
    "responses run together": "".join(map(json.dumps, RECORDS)),
    "page of dailies": json.dumps({"dailies": RECORDS, "next": None}, indent=1),
    "response with headers": f"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{JSONL}",
    "jsonl with comments": f"My puzzles\n\n{JSONL}\n# the end",
    "jsonl through pandas": pd.DataFrame(RECORDS).to_json(orient="records", lines=True),
    "csv": CSV,
    "semicolons": "\ufeffsep=;\r\n" + resaved(";"),
    "tabs": resaved("\t"),
    "all quoted": resaved(quoting=csv.QUOTE_ALL),
    "columns reversed": resaved(change=lambda cells: cells[::-1]),
    "padding": "Title,,\n,,\n" + resaved(change=lambda cells: ["", *cells, "", ""]) + ",,,\n",
    "a note of two lines": resaved(
        change=lambda cells: [*cells, "note" if "rows" in cells else 'a "note",\nand more']
    ),
    "comments among the rows": CSV.replace("\n", "\n# one\n# two\n", 2),
    "capitals": header("csv").upper() + CSV.split("\n", 1)[1],
    "two files joined": "".join(header("csv") + render(record, "csv") for record in RECORDS),
    "csv through pandas": frame().to_csv(),
    "jsonl to csv by pandas": pd.DataFrame(RECORDS).to_csv(index=False),
    "csv to jsonl by pandas": frame().to_json(orient="records", lines=True),
}


@pytest.mark.parametrize("form", FORMS)
def test_boards_and_their_fields_come_back(form):
    entries = list(read_text(FORMS[form]))
    assert [getattr(entry, "board", entry) for entry in entries] == [p.board for p in PUZZLES]
    for entry, record in zip(entries, RECORDS, strict=True):
        kept = ("level", "stage", "generator", "seed", "style")
        assert entry.record == {name: record[name] for name in kept if record.get(name)}
        assert not entry.warnings


def test_pandas_loads_the_csv_with_nothing_lost():
    table = frame()
    assert list(table["id"]) == [record["id"] for record in RECORDS]
    assert list(table["rows"].map(json.loads)) == [record["rows"] for record in RECORDS]
    assert list(table["solution"].map(json.loads)) == [record["solution"] for record in RECORDS]
    assert list(table["seed"].map(int)) == [record["seed"] for record in RECORDS]


def test_no_cell_is_one_that_a_spreadsheet_would_change():
    """Each is a short whole number, a word, a list, or digits that underscores keep as text."""
    safe = re.compile(r"|0|[1-9][0-9]{0,10}|[a-z2-7_]*[a-z][a-z2-7_]*|\[.*\]|[0-9]+(_[0-9]{3})+")
    assert [c for row in csv.reader(io.StringIO(CSV)) for c in row if not safe.fullmatch(c)] == []


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_long_steps_and_a_split_come_back(format):
    extras = {"steps": [{"text": 'A "long", long step. ' * 50}] * 500, "split": "test"}
    [entry] = read_text(header(format) + render(RECORDS[0] | extras, format))
    assert {name: entry.record[name] for name in extras} == extras


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (LINE[:90], "broken or cut short"),
        (LINE[: LINE.index('"rows"')], "broken or cut short"),
        (LINE[40:], "start is missing"),
        ("oops", "is not a puzzle"),
        ('{"title": "Not Found", "status": 404}', "has no rows"),
        ('{"rows": ".3."}', "rows must be a list"),
        ('{"rows": []}', "has no squares"),
        ('{"rows": [".3.", ".."]}', "row 2 has 2 squares"),
        ('{"rows": [".3."], "game": "lightsout"}', "row 1, column 1, '.'"),
        ('{"rows": [".3."], "game": "sudoku"}', "'sudoku' is not a game"),
        ('{"rows": [".3."], "height": 2}', "height is '2', but the rows make it 1"),
        ('{"rows": [".3."], "seed": -1}', "seed must be a whole number"),
        ('{"rows": [".3."], "stage": 0}', "stage must be from 1"),
        ("[[0, 2], [1, 0]]", "a list of coordinates is not read"),
        ('{"rows":' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_of_jsonl_costs_only_itself(bad, reason):
    first, refusal, last = read_text(f"{LINE}\n{bad}\n{LINE}\n")
    assert first.board == last.board == PUZZLES[0].board
    assert refusal.line == 2
    assert reason in refusal.reason


@pytest.mark.parametrize("keep", [10, 30, 60, -12])
def test_a_cut_row_of_csv_costs_only_itself(keep):
    lines = CSV.splitlines()
    lines[1] = lines[1][:keep]
    refusal, *rest = read_text("\n".join(lines))
    assert (type(refusal), refusal.line) == (Refusal, 2)
    assert [entry.board for entry in rest] == [puzzle.board for puzzle in PUZZLES[1:]]


def test_a_cut_array_gives_its_whole_records_and_a_refusal():
    text = json.dumps(RECORDS, indent=2)
    *whole, refusal = read_text(text[: text.rindex("},") + 2])
    assert [entry.board for entry in whole] == [puzzle.board for puzzle in PUZZLES[:-1]]
    assert "cut short" in refusal.reason


def test_an_edited_board_loses_the_fields_of_the_old_one():
    [entry] = read_text(json.dumps(RECORDS[0] | {"rows": RECORDS[1]["rows"]}))
    assert (entry.board, entry.record) == (PUZZLES[1].board, {})
    assert "another board's" in entry.warnings[0]


def test_a_seed_that_a_spreadsheet_rounded_is_dropped():
    [entry] = read_text('game,rows,seed\nakari,"["".3.""]",1.40737E+14')
    assert isinstance(entry, Entry)
    assert "seed" not in entry.record
    assert "lost digits" in entry.warnings[0]
