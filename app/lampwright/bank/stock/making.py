"""Moved."""

from lampwright.bank.stock.puzzles import ROUNDS, Make

__all__ = ["ROUNDS", "Make"]
