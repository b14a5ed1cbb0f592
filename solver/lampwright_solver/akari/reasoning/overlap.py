"""Finding squares where one bulb would at once starve a number or a dark square."""

from lampwright_solver.akari.board.position import Position


class Overlaps:
    """Searches a position again and again, looking only where it has changed."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._open = position.open
        self._unchecked = position.numbers.all | position.dark

    def next(self) -> tuple[int, int] | None:
        """The first number, or else dark square, at risk, and the squares that threaten it."""
        position = self._position
        layout, numbers, open_ = position.layout, position.numbers, position.open
        around, sight = layout.around, layout.sight
        numbered = numbers.all
        decided, self._open = self._open ^ open_, open_
        changed = decided | around(around(decided & position.bulbs) & numbered) & open_
        unchecked = self._unchecked | layout.light(changed) | around(changed)
        walls, dark = unchecked & numbered & around(open_), unchecked & position.dark

        one_short = numbers.one_short(layout.tally(position.bulbs))
        beside_one_short = around(one_short)
        known: dict[int, int] = {}

        def rivals(square: int) -> int:
            """Where a bulb would close this square, by its light or by finishing a number."""
            cell = square.bit_length()
            if cell not in known:
                seen = sight(cell)
                if square & beside_one_short:
                    seen |= around(around(square) & one_short)
                known[cell] = seen & open_ ^ square
            return known[cell]

        while walls:
            wall = walls & -walls
            walls ^= wall
            sides = around(wall)
            spare = (sides & (open_ | position.bulbs)).bit_count() - numbers.at(wall)
            sides &= open_
            one = two = three = four = 0  # the squares that would close at least that many sides
            while sides:
                side = sides & -sides
                sides ^= side
                closers = rivals(side)
                four, three, two = three & closers, three | two & closers, two | one & closers
                one |= closers
            if threats := (one, two, three, four)[spare]:
                self._unchecked = walls | dark
                return wall, threats

        while dark:
            square = dark & -dark
            dark ^= square
            sources = sight(square.bit_length()) & open_
            threats = open_ ^ sources
            while sources and threats:
                source = sources & -sources
                sources ^= source
                threats &= rivals(source)
            if threats:
                self._unchecked = dark
                return square, threats
        self._unchecked = 0
        return None
