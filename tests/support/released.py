"""What a released fixture should read as today."""

from lampwright_solver.games import prove_and_grade
from lampwright_solver.values import Board


def rated_today(stored):
    """A record or a reply, with each puzzle's `difficulty` by today's measure."""
    if isinstance(stored, list):
        return [rated_today(each) for each in stored]
    if not isinstance(stored, dict):
        return stored
    if {"rows", "difficulty"} <= stored.keys():
        board = Board(stored["game"], tuple(stored["rows"]))
        return stored | {"difficulty": prove_and_grade(board).difficulty}
    return {name: rated_today(value) for name, value in stored.items()}
