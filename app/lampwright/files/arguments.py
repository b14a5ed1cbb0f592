"""A message's arguments differ from key to key, so a Parquet column holds them as JSON text."""

from collections.abc import Callable
from typing import Any

from lampwright_solver.records import STEP
from lampwright_solver.values import Record

_NULLABLE = {name for name, field in STEP.items() if field.nullable}


def with_arguments(record: Record, change: Callable[[Any], Any]) -> Record:
    """Changes the arguments of each message in a record's steps, and leaves all else as it is."""

    def changed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(changed, value))
        if isinstance(value, dict):
            return value | {"arguments": change(value.get("arguments"))}
        return value

    def in_step(step: Any) -> Any:
        if not isinstance(step, dict):
            return step
        # Parquet gives null for a field that a step did not have.
        step = {n: value for n, value in step.items() if value is not None or n in _NULLABLE}
        return step | {n: changed(step[n]) for n in ("messages", "nudge_message") if n in step}

    steps = record.get("steps")
    return record | {"steps": list(map(in_step, steps))} if isinstance(steps, list) else record
