"""Checks a step from only the position and the clues that it names, without the engine."""

from itertools import combinations, product

from tests.support.oracle import SIDES, Plain
from tests.support.sentences import CLAIMS

STARS = {
    1: "finished_number full_number one_source",
    2: "corner_of_three blocked_number blocked_square",
    3: "diagonal_pair shared_side facing_sides shared_lines squeezed_sides number_and_square "
    "two_squares two_clues",
    4: "counting three_clues",
    5: "what_if search",
}
STARS_OF = {name: stars for stars, names in STARS.items() for name in names.split()}


def stars_of(step):
    return STARS_OF[step.technique] + (step.technique == "counting" and len(step.because) > 3)


class Replay:
    """A position that is played forward, one checked step at a time."""

    def __init__(self, rows):
        self.rows, self.plain = rows, Plain(rows)
        self.sees = self.plain.sees
        self.bulbs, self.open, self.dark = set(), set(self.sees), set(self.sees)

    def copy(self):
        other = object.__new__(Replay)
        vars(other).update(vars(self))
        return other

    def play(self, place, close):
        light = set().union(*(self.sees[bulb] for bulb in place))
        self.bulbs, self.dark = self.bulbs | set(place), self.dark - light
        self.open = self.open - light - set(close)

    def number(self, square):
        symbol = self.rows[square[0]][square[1]]
        return int(symbol) if symbol.isdigit() else None

    def reach(self, clue):
        """A white square's sight, or a number's sides."""
        if clue in self.sees:
            return self.sees[clue]
        return {(clue[0] + down, clue[1] + right) for down, right in SIDES} & self.sees.keys()

    def spots(self, clue):
        return self.reach(clue) & self.open

    def needed(self, clue):
        if clue in self.sees:
            return int(clue in self.dark)
        return self.number(clue) - len(self.reach(clue) & self.bulbs)

    def ways(self, clue):
        """As the rules of the stars define them: the bulbs, and the squares that close."""
        for bulbs in combinations(self.spots(clue), self.needed(clue)):
            closes = set().union(*(self.sees[bulb] for bulb in bulbs))
            if clue not in self.sees:
                closes |= self.spots(clue)
            yield set(bulbs), closes - set(bulbs)

    def decided_by(self, clues):
        """The bulbs and the closed squares of every fitting combination."""
        place, close = set(self.open), set(self.open)
        for ways in product(*(list(self.ways(clue)) for clue in clues)):
            bulbs, closes = (set().union(*parts) for parts in zip(*ways, strict=True))
            if not bulbs & closes:
                place, close = place & bulbs, close & closes
        return place, close

    def breaks(self, clues):
        """Whether the basic rules, used on these clues alone, end in a contradiction."""
        for _ in range(len(self.open) + 1):
            if any(not 0 <= self.needed(clue) <= len(self.spots(clue)) for clue in clues):
                return True
            for clue in clues:
                spots, needed = self.spots(clue), self.needed(clue)
                if spots and needed == len(spots):
                    self.play([min(spots)], ())
                    break
                if spots and not needed and clue not in self.sees:
                    self.play((), spots)
                    break
            else:
                return False
        raise AssertionError("every round decides a square")

    def follows(self, step, clues):
        stars = STARS_OF[step.technique]
        if stars in (1, 3, 4):
            place, close = self.decided_by(clues)
            return bool(clues) and set(step.place) <= place and set(step.close) <= close
        for square in (*step.place, *step.close):
            trial = self.copy()
            trial.play(*(([square], ()) if square in step.close else ((), [square])))
            if not trial.breaks(clues):
                return False
        return True

    def check(self, step):
        decided, clues = {*step.place, *step.close}, step.because
        assert decided
        assert decided <= self.open
        assert all(clue in self.dark or self.number(clue) is not None for clue in clues)
        stars = stars_of(step)
        assert step.stars == stars
        assert list(step.lines) == [x for _, told in step.messages for x in told.get("lines", ())]
        assert all(end in self.sees[start] and start < end for start, end in step.lines)
        # A large count has too many combinations to try. Its sentences' claims prove it.
        if stars < 5 or step.technique == "what_if":
            assert self.follows(step, clues)
        if stars < 5 and len(clues) > 1:
            assert not any(
                self.follows(step, fewer) for fewer in combinations(clues, len(clues) - 1)
            )
        if stars in (3, 4):
            assert len(clues) == stars - 1
            assert all(len(self.spots(clue)) <= 4 for clue in clues)
        self.check_sentences(step)

    def check_sentences(self, step):
        trial, named = self.copy(), set()
        for key, arguments in step.messages:
            plain = {}
            for name, value in arguments.items():
                if name in ("clue", "one", "other", "clues"):
                    clues = value if name == "clues" else [value]
                    assert all(self.number(square) == number for square, number in clues)
                    squares = [square for square, _ in clues]
                    named |= set(squares)
                    value = squares if name == "clues" else squares[0]
                plain[name] = value
            assert CLAIMS[key](trial, step, **plain), (key, self.rows, step.text)
        assert named == set(step.because)
