"""Random choices that give the same result in every version of Python.

Python promises that of `random()`, but not of `choice` or `shuffle`, which are also slower.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from lampwright_solver.akari.bitboard import Bitboard, Cell, cells

T = TypeVar("T")


def take(items: list[T], random: Random) -> T:
    """Remove any one item."""
    return items.pop(int(random.random() * len(items)))


def one_of(items: Sequence[T], random: Random) -> T:
    return items[int(random.random() * len(items))]


def by_weight(weights: Mapping[T, float], random: Random) -> T:
    left = random.random() * sum(weights.values())
    for item, weight in weights.items():
        if (left := left - weight) < 0:
            return item
    return item


def half_of(squares: Bitboard, random: Random) -> Bitboard:
    return squares & random.getrandbits(squares.bit_length())


def any_square(squares: Bitboard, random: Random) -> Bitboard:
    """One of the squares, each as likely: every round of coin tosses drops about half."""
    while squares.bit_count() > 1:
        squares = (squares & random.getrandbits(squares.bit_length())) or squares
    return squares


def shuffled(random: Random, squares: Bitboard, *groups: Bitboard) -> list[Cell]:
    """The squares in random order, but those of an earlier group before those of a later."""
    order = []
    for group in groups:
        if part := squares & group:
            order += sorted(cells(part), key=lambda _: random.random())
            squares ^= part
    return order
