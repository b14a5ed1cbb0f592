"""Moved."""

from lampwright.bank.times.summaries import (
    IS_BELIEVABLE_FIRST,
    STORED_SOLVES,
    StoredSolve,
    read_solves,
    stream_solves,
)

__all__ = ["IS_BELIEVABLE_FIRST", "STORED_SOLVES", "StoredSolve", "read_solves", "stream_solves"]
