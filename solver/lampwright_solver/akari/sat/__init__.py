"""The rules as clauses, and everything that asks PySAT about them."""
