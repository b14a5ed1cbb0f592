"""What `lampwright series` reads: a plan's TOML file, and one day's puzzle."""

import re
import tomllib
from itertools import islice
from pathlib import Path
from typing import Any

import click

from lampwright.bank import Bank
from lampwright.cli import BadInput
from lampwright.files.inputs import read_inputs, where
from lampwright_solver.games import prove_and_grade
from lampwright_solver.reading import Legend, Refusal
from lampwright_solver.values import ID_PATTERN, Puzzle, PuzzleError

MAX_FILE_BYTES = 65_536


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"{path} is over {MAX_FILE_BYTES // 1024} KiB, so it is no series")
    try:
        is_utf16 = data[:2] in (b"\xff\xfe", b"\xfe\xff")
        return tomllib.loads(data.decode("utf-16" if is_utf16 else "utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BadInput(f"{path} is not UTF-8 text; save it as that") from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not TOML: {error}") from error


def read_puzzle(bank: Bank, source: str, legend: Legend) -> Puzzle:
    if re.fullmatch(ID_PATTERN, source) and (stored := bank.puzzles.find(source)):
        return stored
    found = []
    for name, item in islice(read_inputs([source], legend), 2):
        place = where(name, item.line)
        if isinstance(item, Refusal):
            raise BadInput(f"{place}: {item.reason}")
        if item.doubt:
            raise BadInput(f"{place}: {item.doubt}")
        found.append((place, item))
    if len(found) != 1:
        raise BadInput(f"a day takes one puzzle, and INPUT holds {'more' if found else 'none'}")
    [(place, entry)] = found
    for warning in entry.warnings:
        click.echo(f"Warning: {place}: {warning}", err=True)
    try:
        return entry.with_origin(prove_and_grade(entry.board, entry.record.get("stage")))
    except PuzzleError as error:
        raise BadInput(f"{place}: {error}") from error
