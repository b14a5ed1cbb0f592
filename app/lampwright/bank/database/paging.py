"""Keeps each statement within the number of variables that SQLite allows."""

from collections.abc import Iterable, Iterator
from typing import Any

from lampwright.bank.database.sqlite import MOST_VARIABLES

PAGE = MOST_VARIABLES - 99
"""Rows to read, or values to name, in one statement. Leaves room for its other variables."""


def pages(values: Iterable[Any]) -> Iterator[list[Any]]:
    """The values in lists that each fit into one statement."""
    listed = list(values)
    return (listed[start : start + PAGE] for start in range(0, len(listed), PAGE))
