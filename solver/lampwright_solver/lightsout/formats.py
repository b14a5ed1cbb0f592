from lampwright_solver.notation import Notation

NOTATIONS: tuple[Notation, ...] = ()
