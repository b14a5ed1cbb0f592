"""Where `lampwright book` gets its puzzles: made fresh, read from inputs, or from the bank."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from operator import itemgetter
from typing import TYPE_CHECKING

from lampwright import batch
from lampwright.cli import BadInput
from lampwright.cli.report import Report
from lampwright_solver import packs
from lampwright_solver.formats.reading import Legend
from lampwright_solver.games import GAMES, LEVELS, make_spec
from lampwright_solver.sampling import hash64
from lampwright_solver.values import Puzzle, PuzzleError
from lampwright_solver.wording import counted

if TYPE_CHECKING:
    from lampwright.bank import Bank

# The smallest side if a course starts with these stars, and the largest if it ends with them.
_SIDES = {1: (6, 9), 2: (7, 10), 3: (8, 12), 4: (9, 12), 5: (10, 14)}
_STARS_OF_LEVELS, _SIDES_OF_LEVELS = range(1, 5), "6-10"


@dataclass(frozen=True)
class Wanted:
    """`excluded` holds fingerprints."""

    level: str
    stars: range | None
    excluded: frozenset[int]

    def admits(self, puzzle: Puzzle) -> bool:
        game = GAMES[puzzle.board.game]
        return (
            self.level in (batch.MIXED, game.nearest_level(puzzle))
            and (self.stars is None or puzzle.facts.get("stars") in self.stars)
            and not (self.excluded and game.fingerprint(puzzle.board) in self.excluded)
        )


def excluded(sources: Sequence[str], report: Report) -> frozenset[int]:
    entries = report.entries(sources) if sources else ()
    found = frozenset(GAMES[e.board.game].fingerprint(e.board) for _, e in entries)
    if report.refused:
        raise BadInput(
            "--exclude could not be read whole, so the book might repeat a puzzle. "
            "For an earlier book, give the file that its --save-puzzles wrote"
        )
    return found


def fresh(
    game: str, wanted: Wanted, size: tuple[int, int] | None, count: int, seed: int
) -> list[Puzzle]:
    """Akari follow a course, unless a size or a level leaves their boards no room to grow."""
    if game == packs.GAME and wanted.level == batch.MIXED and not size:
        return _course(wanted, count, seed)
    if wanted.stars:
        specs = tuple(make_spec(game, stars=stars, size=size) for stars in wanted.stars)
    else:
        levels = GAMES[game].levels if wanted.level == batch.MIXED else (wanted.level,)
        specs = tuple(make_spec(game, level, size=size) for level in levels)
    return batch.puzzles(specs, count, seed, excluded=wanted.excluded)


def _course(wanted: Wanted, count: int, seed: int) -> list[Puzzle]:
    tiers = (wanted.stars or _STARS_OF_LEVELS)[:count]
    stars = tiers[0], tiers[-1]
    sizes = f"{_SIDES[stars[0]][0]}-{_SIDES[stars[1]][1]}" if wanted.stars else _SIDES_OF_LEVELS
    with batch.open_workers(at_most=count) as workers:
        made = packs.make_pack(
            count, sizes, stars, seed, wanted.excluded, workers.map, for_book=True
        )
    return list(made)


def from_inputs(
    inputs: Sequence[str], legend: Legend, wanted: Wanted, report: Report
) -> Iterator[Puzzle]:
    """The sound puzzles that are wanted, each once."""
    places: dict[int, str] = {}
    for place, entry in report.entries(inputs, legend):
        if legend.game not in (None, entry.board.game):
            continue
        try:
            puzzle = entry.puzzle()
        except PuzzleError as error:
            report.unsound += 1
            report.warn(place, f"left out: {error}")
            continue
        fingerprint = GAMES[entry.board.game].fingerprint(entry.board)
        if fingerprint in places:
            report.warn(place, f"left out: it repeats {places[fingerprint]}")
        elif wanted.admits(puzzle):
            places[fingerprint] = place
            yield puzzle


def from_bank(game: str, wanted: Wanted, count: int, seed: int, unserved: bool) -> list[Puzzle]:
    """A sample that the seed fixes, spread evenly over the levels or stars as far as they go."""
    samples: dict[int, list[tuple[int, Puzzle]]] = defaultdict(list)
    with _open_bank() as bank:
        stream = bank.puzzles.stream(game, unserved=unserved)
        for puzzle in filter(wanted.admits, stream):
            level = LEVELS.index(GAMES[game].nearest_level(puzzle))
            sample = samples[int(puzzle.facts["stars"] or 0) if wanted.stars else level]
            insort(sample, (hash64(f"{seed}/{puzzle.board.id}"), puzzle), key=itemgetter(0))
            del sample[count:]
    rounds = zip_longest(*(samples[rank] for rank in sorted(samples)))
    in_turn = filter(None, chain.from_iterable(rounds))
    return [puzzle for _, puzzle in islice(in_turn, count)]


def reserve_or_warn(puzzles: Sequence[Puzzle], reserve: bool) -> list[str]:
    """Takes the bank's puzzles out of its stock, or warns of those that are still in it."""
    with _open_bank() as bank:
        if reserve and (taken := bank.puzzles.reserve(puzzles)):
            raise BadInput(
                f"the bank has meanwhile scheduled {len(taken)} of this book's puzzles, so none "
                "was reserved; make the book again, with --force"
            )
        stock = bank.puzzles.unserved(puzzles)
    warning = (
        f"it prints the answers to {counted(len(stock), 'puzzle')} that the bank may yet serve; "
        "give --reserve to take them out of stock"
    )
    return [warning] if stock else []


def _open_bank() -> "AbstractContextManager[Bank]":
    """Imported late, so that a book from any other source saves its time and memory."""
    from lampwright.bank import open_existing_bank
    from lampwright.settings import read_settings

    return open_existing_bank(read_settings())
