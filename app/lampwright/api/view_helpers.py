"""For the modules that have yet to import these from where they are."""

from lampwright.api.public.solving import in_time, read_puzzle
from lampwright.api.routing import bearer, find_game, find_puzzle

__all__ = ["bearer", "find_game", "find_puzzle", "in_time", "read_puzzle"]
