import json
from pathlib import Path

import numpy
import pandas
import pytest

import lampwright_solver as lw

AKARI = lw.solve("3x2:a3cB").record()
LIGHTS_OUT = {"game": "lightsout", "rows": ["110", "100", "000"]}
REPLIES = [
    AKARI | {"reply": 'The board "3x2:a3cB" gives:\n\no 3 o\n. o #'},
    AKARI | {"reply": "[[0, 0]]"},
    AKARI | {"reply": "<think>[[0, 0], [0, 2], [1, 1]]"},
    AKARI | {"reply": None},
    LIGHTS_OUT | {"reply": "[[0, 0]]"},
]


def counts(right, wrong, unreadable):
    return {"right": right, "wrong": wrong, "unreadable": unreadable}


def write_jsonl(records):
    Path("replies.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))


@pytest.mark.parametrize("name", ["replies.jsonl", "replies.csv", "replies.parquet"])
def test_replies_are_counted_by_stars_and_size(run, name):
    write_jsonl(REPLIES)
    frame = pandas.DataFrame(REPLIES)[["id", "game", "rows", "reply"]]
    frame.to_csv("replies.csv")
    frame.to_parquet("replies.parquet")
    result = run("score", "--json", name)
    assert result.exit_code == 0, result.stderr
    assert json.loads(result.stdout) == counts(2, 1, 2) | {
        "by_stars": {"1": counts(1, 1, 2)},
        "by_size": {"3x2": counts(1, 1, 2), "3x3": counts(1, 0, 0)},
    }


def test_the_table(run):
    write_jsonl(REPLIES)
    assert [
        " ".join(line.split()) for line in run("score", "replies.jsonl").stdout.splitlines()
    ] == [
        "right wrong unreadable score",
        "stars 1 1 1 2 25.0%",
        "size 3x2 1 1 2 25.0%",
        "size 3x3 1 0 0 100.0%",
        "all 2 1 2 40.0%",
    ]


def test_a_record_that_cannot_be_judged_is_named_and_not_counted(run):
    chat = [{"role": "assistant", "content": "[[0, 0]]"}]
    write_jsonl([AKARI, AKARI | {"reply": 3}, AKARI | {"reply": chat}])
    result = run("score", "--json", "replies.jsonl")
    assert result.exit_code == 2 and counts(0, 1, 0).items() <= json.loads(result.stdout).items()
    assert "line 1: there is no field `reply`" in result.stderr
    assert "line 2: a reply is one text" in result.stderr


def test_a_missing_field_is_named_once_and_a_reply_is_never_the_puzzle(run):
    write_jsonl([AKARI | {"response": "[]"}] * 3)
    [error] = run("score", "replies.jsonl").stderr.splitlines()
    assert error.endswith("line 1: there is no field `reply` beside `rows`, here and in 2 more")
    Path("replies.csv").write_text('id,reply\n7,"1 2\n3 5"\n')
    assert "line 2: the record has no rows" in run("score", "replies.csv").stderr


@pytest.mark.parametrize("columns", [["rows", "reply"], ["reply", "rows"]])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_table_needs_only_rows_and_replies_however_long(run, columns, separator):
    right = "[[0, 0], [0, 2], [1, 1]]"
    replies = [right, "<think>\n" + "Wait, no.\n\n" * 2000 + f"</think>{right}", "[]"]
    # Parquet gives pandas arrays, which it writes without commas, and so without quotes.
    frame = pandas.DataFrame({"rows": [numpy.array(AKARI["rows"])] * 3, "reply": replies})
    frame[columns].to_csv("replies.csv", index=False, sep=separator)
    result = run("score", "--json", "replies.csv")
    assert result.exit_code == 0, result.stderr
    assert counts(2, 1, 0).items() <= json.loads(result.stdout).items()
