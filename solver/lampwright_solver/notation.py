"""A way of writing one game's boards down."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notation:
    name: str
