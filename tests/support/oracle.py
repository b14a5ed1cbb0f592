"""Slow, plain Akari solvers that share no code with the engine."""

from itertools import product

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))


class Plain:
    def __init__(self, rows):
        at = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
        self.white = [square for square in at if at[square] == "."]
        self.sees = {square: {square} for square in self.white}
        for (r, c), (down, right) in product(self.white, SIDES):
            seen = (r + down, c + right)
            while at.get(seen) == ".":
                self.sees[r, c].add(seen)
                seen = (seen[0] + down, seen[1] + right)
        self.numbers = [
            (int(symbol), {(r + down, c + right) for down, right in SIDES} & set(self.white))
            for (r, c), symbol in at.items()
            if symbol.isdigit()
        ]

    def solutions(self):
        """Try every set of bulbs that do not see each other."""
        sets = [frozenset()]
        for square in self.white:
            sets += [bulbs | {square} for bulbs in sets if not bulbs & self.sees[square]]
        return {
            bulbs
            for bulbs in sets
            if all(seen & bulbs for seen in self.sees.values())
            and all(len(sides & bulbs) == number for number, sides in self.numbers)
        }

    def close(self, bulbs, open_):
        """Rules (a) and (b)."""
        finished = [sides for number, sides in self.numbers if len(sides & bulbs) == number]
        return open_.difference(*(self.sees[bulb] for bulb in bulbs), *finished)

    def broken(self, bulbs, open_):
        possible = bulbs | open_
        return any(not seen & possible for seen in self.sees.values()) or any(
            not len(sides & bulbs) <= number <= len(sides & possible)
            for number, sides in self.numbers
        )

    def forced_bulb(self, bulbs, open_):
        """Rules (c) and (d)."""
        for needed, squares in (*self.numbers, *((1, seen) for seen in self.sees.values())):
            if squares & open_ and len(squares & (bulbs | open_)) == needed:
                return min(squares & open_)
        return None

    def basic(self, bulbs, open_):
        while True:
            open_ = self.close(bulbs, open_)
            if self.broken(bulbs, open_) or not (bulb := self.forced_bulb(bulbs, open_)):
                return bulbs, open_
            bulbs = bulbs | {bulb}

    def overlaps(self, bulbs, open_):
        return {s for s in open_ if self.broken(bulbs | {s}, self.close(bulbs | {s}, open_))}

    def what_if(self, bulbs, open_):
        for square in sorted(open_):
            yes, no = (bulbs | {square}, open_), (bulbs, open_ - {square})
            for assumed, opposite in ((yes, no), (no, yes)):
                if self.broken(*self.basic(*assumed)):
                    return opposite
        return None

    def grade(self):
        bulbs, open_, rank = set(), set(self.white), 0
        while True:
            bulbs, open_ = self.basic(bulbs, open_)
            if not open_:
                return ("basic", "overlap", "lookahead")[rank]
            if closed := self.overlaps(bulbs, open_):
                open_, rank = open_ - closed, max(rank, 1)
            elif after := self.what_if(bulbs, open_):
                (bulbs, open_), rank = after, 2
            else:
                return "search"
