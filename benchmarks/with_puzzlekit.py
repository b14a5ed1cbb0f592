"""Solves each record on standard input with puzzlekit, and prints a line as `solve --json` does."""

import json
import sys

import puzzlekit

for line in sys.stdin:
    rows = json.loads(line)["rows"]
    grid = [" ".join(row).replace(".", "-").replace("#", "x") for row in rows]
    text = "\n".join([f"{len(rows)} {len(rows[0])}", *grid])
    result = puzzlekit.solve(text, "akari", {"num_search_workers": 1})
    solved = result.sol_grid.matrix
    bulbs = [[r, c] for r, row in enumerate(solved) for c, mark in enumerate(row) if mark == "o"]
    print(json.dumps({"solution": bulbs}))
