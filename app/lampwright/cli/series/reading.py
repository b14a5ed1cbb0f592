"""What `lampwright series` reads: a plan's TOML file, and one day's puzzle."""

import re
import tomllib
from itertools import islice
from pathlib import Path
from typing import Any

import click

from lampwright import tasks
from lampwright.bank import Bank
from lampwright.cli import BadInput
from lampwright.files.inputs import read_inputs, where, whole_text
from lampwright_solver.formats.reading import Legend, Refusal
from lampwright_solver.values import ID_PATTERN, Puzzle, PuzzleError

MAX_FILE_CHARACTERS = 65_536


def read_toml(path: Path) -> dict[str, Any]:
    text = whole_text(path, MAX_FILE_CHARACTERS)
    try:
        return tomllib.loads(text)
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
        found.append((place, item))
    if len(found) != 1:
        raise BadInput(f"a day takes one puzzle, and INPUT holds {'more' if found else 'none'}")
    [(place, entry)] = found
    for warning in entry.warnings:
        click.echo(f"Warning: {place}: {warning}", err=True)
    try:
        stage = entry.record.get("stage")
        return entry.with_origin(tasks.prove_pasted(entry.board, stage, "lampwright repair"))
    except PuzzleError as error:
        raise BadInput(f"{place}: {error}") from error
