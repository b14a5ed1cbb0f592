import json
import signal
import sys
from pathlib import Path

import pandas
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lampwright import files
from lampwright.files import parquet
from lampwright.files.output import parquet_line
from lampwright_solver.formats.writing import with_arguments
from lampwright_solver.records import field_names
from tests.support.commands import bank, finish, lampwright, records, size_of, started
from tests.support.databases import sqlite_url
from tests.support.processes import eventually

FLAGS = ["--level=mixed", "-n9", "--seed=1", "-j1", "--steps", "--split=50/25/25"]


def without_nulls(rows):
    return [{name: value for name, value in row.items() if value is not None} for row in rows]


def rows_of(path):
    return without_nulls(with_arguments(row, json.loads) for row in pq.read_table(path).to_pylist())


@pytest.mark.parametrize("game", ["akari", "lightsout"])
def test_it_holds_every_field_of_jsonl_and_reads_back_the_same(run, monkeypatch, game):
    monkeypatch.setattr(parquet, "GROUP_BYTES", 2000)
    jsonl = run("generate", "--game", game, *FLAGS).stdout_bytes
    assert run("generate", "--game", game, *FLAGS, "-o", "a.parquet").exit_code == 0
    assert pq.read_metadata("a.parquet").num_row_groups > 2
    assert rows_of("a.parquet") == without_nulls(records(jsonl))
    assert run("convert", "a.parquet").stdout == run("convert", input=jsonl).stdout


def test_lists_are_real_and_pandas_may_save_the_file_again(run):
    run("generate", *FLAGS, "-o", "a.parquet")
    schema = pq.read_schema("a.parquet")
    assert schema.field("rows").type == pa.list_(pa.string())
    assert schema.field("solution").type == pa.list_(pa.list_(pa.int32()))
    frame = pandas.read_parquet("a.parquet")
    frame.assign(seen=pandas.Timestamp(0), notes=b"\xff").to_parquet("b.parquet")
    again = run("convert", "b.parquet")
    assert (again.stdout, again.stderr) == (run("convert", "a.parquet").stdout, "")


def test_fields_that_only_later_records_have_are_kept(run):
    given = [
        {"game": "lightsout", "rows": ["010", "111", "010"]},
        {"rows": [".3.", "..#"], "title": "灯り", "author": "=A", "seed": 2**63 - 1},
        {"rows": ["..", ".."]},
    ]
    jsonl = "\n".join(map(json.dumps, given))
    run("convert", "-o", "a.parquet", input=jsonl)
    assert rows_of("a.parquet") == without_nulls(records(run("convert", input=jsonl).stdout_bytes))
    assert [row.get("title") for row in rows_of("a.parquet")] == [None, "灯り", None]


def test_a_bank_goes_out_and_in_again(run, tmp_path):
    url = sqlite_url(tmp_path)
    run("generate", *FLAGS, "-o", "a.parquet")
    bank(url, "import", "a.parquet")
    bank(url, "export", "-o", "b.parquet")
    assert rows_of("b.parquet") == without_nulls(records(bank(url, "export").stdout_bytes))
    assert len(rows_of("b.parquet")) == 9


def test_it_goes_through_pipes_and_is_the_same_on_two_cores(run):
    run("generate", *FLAGS, "-o", "a.parquet")
    piped = lampwright("generate", *FLAGS, "-j2", "--format=parquet").stdout
    assert piped == Path("a.parquet").read_bytes()
    assert lampwright("solve", "--json", input=piped).stdout.count(b'"unique"') == 9


def test_a_stopped_run_leaves_a_valid_file(tmp_path):
    path = tmp_path / "a.parquet"
    flags = ["--game=lightsout", "--level=hard", "--steps", "-n1000000", "-j1"]
    with started("generate", *flags, "-o", path) as process:
        eventually(lambda: size_of(path))
        process.send_signal(signal.SIGINT)
        status, messages = finish(process)
    assert status == 130 and "--resume" not in messages
    # The first bytes are written with the first row group, so at least that much must be kept.
    blank = dict.fromkeys(field_names("lightsout"))
    kept = sum(len(parquet_line(blank | row)) for row in rows_of(path))
    assert kept >= parquet.GROUP_BYTES


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("generate -o a.parquet", "already exists"),
        ("generate -o a.parquet --resume --seed 1", "cannot be resumed"),
        ("generate -o b.parquet.gz", "compressed already"),
        ("generate -o a.parquet --force --size 4x4 --black 95 -j1", "black"),
        ("solve cut.parquet", "damaged or cut short"),
        ("solve other.parquet", "no column `rows`"),
        ("solve missing.parquet", "no such file"),
        ("convert odd.jsonl -o b.parquet", "does not fit"),
    ],
)
def test_a_refusal_names_the_cause_and_loses_nothing(run, arguments, cause):
    run("generate", "-o", "a.parquet")
    before = Path("a.parquet").read_bytes()
    Path("cut.parquet").write_bytes(before[:-20])
    pq.write_table(pa.table({"price": [1]}), "other.parquet")
    [odd] = records(run("convert", "3x2:a3cB", "--steps").stdout_bytes)
    odd["steps"][0]["text"] = 1
    Path("odd.jsonl").write_text(json.dumps(odd))
    result = run(*arguments.split())
    assert result.exit_code and cause in result.stderr
    assert Path("a.parquet").read_bytes() == before


@pytest.mark.parametrize("arguments", ["generate -o b.parquet", "solve a.parquet"])
def test_without_the_extra_the_message_names_it(run, monkeypatch, arguments):
    Path("a.parquet").write_bytes(b"PAR1")
    monkeypatch.delattr(files, "parquet")
    monkeypatch.delitem(sys.modules, parquet.__name__)
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    result = run(*arguments.split())
    assert result.exit_code and "needs the extra `parquet`" in result.stderr
    assert [path.name for path in Path().iterdir()] == ["a.parquet"]
