"""Akari as other tools write it."""

from lampwright_solver.akari.formats.janko import JANKO
from lampwright_solver.akari.formats.puzzlink import PUZZLINK
from lampwright_solver.akari.formats.pzprv3 import PZPRV3
from lampwright_solver.akari.formats.tatham import SAVED, TATHAM
from lampwright_solver.akari.sat.cnf import plain_clauses
from lampwright_solver.notation.dimacs import dimacs

NOTATIONS = (
    PUZZLINK,
    TATHAM,
    SAVED,
    PZPRV3,
    JANKO,
    dimacs("akari", ".#01234", "a bulb", plain_clauses),
)
