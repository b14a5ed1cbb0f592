"""What to make, and the three levels."""

import re
from collections.abc import Mapping, Sequence, Set
from math import ceil, isqrt
from numbers import Integral, Real
from typing import Any, NamedTuple

from lampwright_solver.akari.bitboard import Layout
from lampwright_solver.akari.reasoning.moves import MAX_STARS, TECHNIQUES
from lampwright_solver.akari.walls.symmetry import ONLY_ON_SQUARE_BOARDS, SYMMETRIES, FixedSquares
from lampwright_solver.options import DEFAULT_LEVEL, choice, option_names, size_between
from lampwright_solver.values import PuzzleError, Rows, Squares

CRAFTED, SCATTER = STYLES = ("crafted", "scatter")
DIGITS = "01234"
TEACHABLE = tuple(name for name in TECHNIQUES if name != "search")

_NARROWING = ("needs", "only", "difficulty", "numbers", "walls")
_NEEDABLE = "technique that a puzzle can need"
_SIDES = 4, 100
_ROOM_FOR_TWO_KEY_STEPS = 36
_MAX_DIFFICULTY = 1_000_000
_MOST_SQUARES_NAMED = 12
_NUMBERS_AS_WALLS = str.maketrans("01234", "#####", " \t")
_SPAN = re.compile(r"\s*([0-9]{1,9})(?:\s*[-–]\s*([0-9]{1,9}))?\s*")

Span = tuple[int, int]
"""The least and the most, both included."""


class AkariSpec(NamedTuple):
    level: str | None
    size: tuple[int, int]
    stars: Span
    removed: float | None = None
    """A level's share of the numbers to take away. At 1, every number that can be spared goes."""
    style: str = CRAFTED
    black: float | None = None
    """The percentage of black squares. None leaves it to the style, as for `symmetry`."""
    symmetry: str | None = None
    needs: str | None = None
    only: tuple[str, ...] | None = None
    """Every technique that the steps may use, those of one star included."""
    difficulty: Span | None = None
    numbers: str | None = None
    """The digits that may show."""
    walls: Rows | None = None
    game: str = "akari"

    def options(self) -> dict[str, Any]:
        names = [name for name in option_names(self.game) if not (name == "stars" and self.level)]
        return {name: value for name in names if (value := getattr(self, name)) is not None}

    @property
    def area(self) -> int:
        return self.size[0] * self.size[1]

    @property
    def key_steps(self) -> Span:
        """From three stars up, how many steps of the top tier are neither a fluke nor a grind."""
        fewest = 2 if self.level and self.area >= _ROOM_FOR_TWO_KEY_STEPS else 1
        return max(fewest, isqrt(self.area) // 10), max(8, self.area * 8 // 100)

    def fewest_numbers(self, walls: int) -> int:
        return 0 if self.removed is None else walls - ceil(walls * self.removed)

    def has_its_share(self, numbers: int, walls: int) -> bool:
        """Easy and medium say just how many numbers stay."""
        return self.removed in (None, 1) or numbers == self.fewest_numbers(walls)


LEVELS: Mapping[str, AkariSpec] = {
    "easy": AkariSpec("easy", (7, 7), (1, 1), removed=0),
    "medium": AkariSpec("medium", (9, 9), (2, 2), removed=1 / 3),
    "hard": AkariSpec("hard", (10, 10), (3, 4), removed=1),
}
_BY_STARS = AkariSpec(None, (10, 10), (1, MAX_STARS))


def spec_from(options: Mapping[str, Any]) -> AkariSpec:
    spec = _level_or_stars(options)
    style = choice(options.get("style", CRAFTED), STYLES, "style")
    walls = _wall_rows(options["walls"]) if "walls" in options else None
    spec = spec._replace(style=style, walls=walls, size=_size(options, walls, spec.size))
    if style == SCATTER and not walls:
        spec = spec._replace(black=22, symmetry="half-turn")
    if "black" in options:
        spec = spec._replace(black=_black(options["black"]))
    if "symmetry" in options:
        spec = spec._replace(symmetry=_symmetry(options["symmetry"], spec))
    if "difficulty" in options:
        difficulty = _span(options["difficulty"], "difficulty", 0, _MAX_DIFFICULTY, "80-120")
        spec = spec._replace(difficulty=difficulty)
    if "numbers" in options:
        spec = spec._replace(numbers=_digits(options["numbers"]))
    if "needs" in options:
        spec = _needing(options["needs"], spec, "stars" in options)
    if "only" in options:
        spec = _using_only(options["only"], spec, "stars" in options or "needs" in options)
    return spec


def _level_or_stars(options: Mapping[str, Any]) -> AkariSpec:
    if "stars" in options:
        if "level" in options:
            raise PuzzleError("stars takes the place of level; give only one of them")
        return _BY_STARS._replace(stars=_span(options["stars"], "stars", 1, MAX_STARS, "2-4"))
    if "level" not in options and options.keys() & _NARROWING:
        return _BY_STARS
    return LEVELS[choice(options.get("level", DEFAULT_LEVEL), LEVELS, "level")]


def _wall_rows(value: object) -> Rows:
    """From a list of rows, or from text with a line or a "/" for each. Numbers are walls."""
    lines = value.replace("/", "\n").splitlines() if isinstance(value, str) else value
    if not isinstance(lines, Sequence) or not all(isinstance(line, str) for line in lines):
        raise PuzzleError("walls must be rows of # for black, . for white and ? for either")
    rows = tuple(filter(None, (line.translate(_NUMBERS_AS_WALLS) for line in lines)))
    if not rows:
        raise PuzzleError("walls has no rows")
    for number, row in enumerate(rows, 1):
        if strange := row.strip("#.?"):
            raise PuzzleError(
                f"row {number} of the walls has {strange[0]!r}; "
                "write # for black, . for white and ? for either"
            )
        if len(row) != len(rows[0]):
            raise PuzzleError(
                f"row {number} of the walls has {len(row)} squares, but row 1 has {len(rows[0])}"
            )
    if not "".join(rows).strip("#"):
        raise PuzzleError("the walls leave no white square")
    return rows


def _size(options: Mapping[str, Any], walls: Rows | None, usual: Span) -> tuple[int, int]:
    own = (len(walls[0]), len(walls)) if walls else usual
    width, height = size_between(options.get("size", own), *_SIDES, "Akari")
    if walls and (width, height) != own:
        raise PuzzleError(f"the walls are {own[0]}×{own[1]}, not {width}×{height}; leave out size")
    return width, height


def _black(value: object) -> float:
    if not isinstance(value, Real) or isinstance(value, bool):
        raise PuzzleError(f"black must be a percentage, not {value!r:.40}")
    if value <= 0 or not value < 100:
        shown = str(value)[:40].removesuffix(".0")
        raise PuzzleError(
            f"a puzzle needs both black and white squares, so it cannot be {shown}% black"
        )
    return float(value)


def _symmetry(value: object, spec: AkariSpec) -> str:
    name = choice(value, SYMMETRIES, "symmetry")
    width, height = spec.size
    if name in ONLY_ON_SQUARE_BOARDS and width != height:
        raise PuzzleError(f"{name} symmetry needs a square board, not {width}×{height}")
    fixed = FixedSquares.of(spec.walls)
    if clashes := fixed.white & fixed.made_symmetric(width, height, name).black:
        raise PuzzleError(
            f"the walls cannot have {name} symmetry, as it would blacken "
            f"{named(Layout(width, height, 0).squares(clashes))}; leave out symmetry"
        )
    return name


def named(squares: Squares) -> str:
    more = len(squares) - _MOST_SQUARES_NAMED
    listed = "; ".join(f"row {r + 1}, column {c + 1}" for r, c in squares[:_MOST_SQUARES_NAMED])
    return f"{listed}; and {more} more" if more > 0 else listed


def _span(value: object, name: str, least: int, most: int, example: str) -> Span:
    """From 3, "3", "3-4" or [3, 4]."""
    ends = list(value) if isinstance(value, list | tuple) else [value, value]
    if isinstance(value, str) and (match := _SPAN.fullmatch(value)):
        ends = [int(match[1]), int(match[2] or match[1])]
    match ends:
        case [Integral() as low, Integral() as high] if bool not in map(type, ends):
            if least <= int(low) <= int(high) <= most:
                return int(low), int(high)
    raise PuzzleError(
        f"{name} must be a whole number from {least} to {most:,}, or a range such as {example}, "
        f"not {value!r:.40}"
    )


def _digits(value: object) -> str:
    """From "12", "1,2", 12 or [1, 2]."""
    parts = value if isinstance(value, list | tuple) else [value]
    digits = {symbol for part in parts for symbol in str(part)} - set(", ")
    if not digits or not digits <= set(DIGITS):
        raise PuzzleError(
            f"numbers must be some of the digits 0 to 4, such as 12, not {value!r:.40}"
        )
    return "".join(sorted(digits))


def _needing(name: object, spec: AkariSpec, stars_given: bool) -> AkariSpec:
    technique = choice(name, TEACHABLE, _NEEDABLE)
    (least, most), tier = spec.stars, TECHNIQUES[technique]
    if tier > most:
        relax = f"choose stars in place of level {spec.level}" if spec.level else "raise stars"
        raise PuzzleError(f"only a puzzle of {tier} stars or more needs {technique}; {relax}")
    if technique == "corner_of_three" and "3" not in (spec.numbers or DIGITS):
        raise PuzzleError("corner_of_three needs a 3; add it to numbers")
    stars = spec.stars if spec.level else (max(least, tier), most if stars_given else tier)
    return spec._replace(needs=technique, stars=stars)


def _using_only(value: object, spec: AkariSpec, stars_given: bool) -> AkariSpec:
    """From "a,b" or ["a", "b"]. The stars are narrowed to those that such steps can have."""
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(names, list | tuple | Set) or not names:
        raise PuzzleError(f"only must name one technique or more, not {value!r:.40}")
    given = {choice(name, TEACHABLE, _NEEDABLE) for name in names}
    only = tuple(name for name in TEACHABLE if name in given or TECHNIQUES[name] == 1)
    if spec.needs and spec.needs not in only:
        raise PuzzleError(f"{spec.needs} is needed but not allowed; add it to `only`")
    tiers = {TECHNIQUES[name] for name in only}
    if not (stars_given or spec.level):
        return spec._replace(only=only, stars=(max(tiers), max(tiers)))
    if "counting" in only:  # A large count has five stars.
        tiers.add(MAX_STARS)
    least, most = spec.stars
    if not (possible := tiers & set(range(least, most + 1))):
        kind = f"level {spec.level}" if spec.level else f"a puzzle of {least} stars"
        wanted = ", ".join(name for name in TEACHABLE if TECHNIQUES[name] == least)
        raise PuzzleError(f"{kind} needs a technique that is not in `only`; add one of {wanted}")
    return spec._replace(only=only, stars=(min(possible), max(possible)))
