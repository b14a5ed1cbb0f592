"""From moves to steps: which sentences tell a move, and with what arguments."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from math import prod
from operator import or_

from lampwright_solver.akari.board.bitboard import Bitboard, each, first
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.cases import cases_left, collisions
from lampwright_solver.akari.reasoning.clues import clue_at
from lampwright_solver.akari.reasoning.moves import Move
from lampwright_solver.values import Square, Step
from lampwright_solver.wording import ENGLISH, Clue, Line, Message, Sides, message, worded

MAX_CHARACTERS = 320
"""Up to four stars, a step is no longer than this."""
_MOST_PLACES_NAMED = 2
_MOST_SOURCES_NAMED = 3
_MOST_CLUES_IN_A_NUDGE = 3


def step_of(position: Position, move: Move, effort: int) -> Step:
    """The position is the one before the move."""
    teller, layout = _Teller(position, move), position.layout
    messages = teller.messages()
    nudge, look = teller.nudge()
    return worded(
        move.technique,
        messages,
        nudge,
        look=layout.squares(look),
        place=layout.squares(move.place),
        close=layout.squares(move.close),
        because=layout.squares(sum(set(move.clues))),
        effort=effort,
        stars=move.stars,
        lines=tuple([line for told in messages for line in told.arguments.get("lines", ())]),
    )


class _Teller:
    def __init__(self, position: Position, move: Move) -> None:
        self._position, self._layout, self._move = position, position.layout, move

    def messages(self) -> list[Message]:
        move = self._move
        if move.stars == 1:
            return [self._basic()]
        if move.stars == 2:
            return list(self._overlap())
        match move.technique:
            case "counting":
                return list(self._count())
            case "diagonal_pair":
                one, other = self._clues(move.clues)
                place = self._squares(move.place)
                return [
                    message(move.technique, one=one, other=other, place=place, count=len(place))
                ]
            case "two_clues" | "three_clues":
                return self._cases()
            case "what_if":
                return list(self._what_if())
            case "search":
                return [message("search", place=self._squares(move.place))]
        return [self._count_of_two(), *self._full_lines()]

    def nudge(self) -> tuple[Message, Bitboard]:
        """Where to look. An unlit square is not named, as it may be the very one to decide."""
        move, layout = self._move, self._layout
        numbers = [clue for clue in dict.fromkeys(move.clues) if not clue & layout.white]
        is_trial = move.technique in ("what_if", "search")
        if numbers and not is_trial:
            key = "nudge.numbers" if len(numbers) == len(move.clues) else "nudge.numbers_and_dark"
            numbers = numbers[:_MOST_CLUES_IN_A_NUDGE]
            return message(key, clues=self._clues(numbers), count=len(numbers)), sum(numbers)
        square = first(move.place | move.close) if is_trial else move.clues[0]
        key = f"nudge.{move.technique}" if is_trial else "nudge.dark"
        row = layout.square(square)[0]
        return message(key, row=row + 1), layout.row(row)

    def _basic(self) -> Message:
        position, move = self._position, self._move
        square = move.clues[0]
        clue = self._clue(square)
        if clue.number is None:
            if move.place == square:
                return message("one_source.itself", clue=clue)
            return message("one_source", clue=clue, place=self._squares(move.place))
        if clue.number == 0:
            return message("finished_number.zero", clue=clue)
        if move.close:
            key = "finished_number.one" if clue.number == 1 else "finished_number"
            return message(key, clue=clue, has=clue.number, count=move.close.bit_count())
        needed = position.needed(square)
        key = "full_number" if needed == clue.number else "full_number.more"
        return message(key, clue=clue, count=needed)

    def _overlap(self) -> Iterator[Message]:
        position, move = self._position, self._move
        square, *finished = move.clues
        clue, spots = self._clue(square), position.spots(square)
        if clue.number is not None:
            needed = position.needed(square)
            key = "blocked_number.needs" if needed == clue.number else "blocked_number.needs_more"
            yield message(key, clue=clue, count=needed, sides=spots.bit_count())
        elif spots.bit_count() <= _MOST_SOURCES_NAMED:
            yield message("blocked_square.sources", clue=clue, sources=self._squares(spots))
        else:
            yield message("blocked_square.many_sources", clue=clue, count=spots.bit_count())
        close = self._squares(move.close)
        if finished:
            yield message(f"{move.technique}.finishing", close=close, clues=self._clues(finished))
        else:
            yield message(move.technique, close=close)
        yield message("no_bulb_there")

    def _count(self) -> Iterator[Message]:
        move, layout = self._move, self._layout
        lines, close = self._lines(move.lines), self._squares(move.close)
        places = reduce(or_, map(self._position.spots, move.clues))
        lit = layout.light(move.close) if move.idea == "squeeze" else 0
        others = (places & ~reduce(or_, move.lines, lit)).bit_count()
        yield message(
            f"counting.{move.idea}{('', '.one_place', '.places')[min(others, 2)]}",
            clues=self._clues(move.clues),
            bulbs=self._bulbs_needed(),
            lines=lines,
            count=len(lines),
            others=others,
            close=close,
        )
        if move.close:
            yield message("no_bulb_there" if lit else "counting.close")
        if place := self._squares(move.place):
            key = "counting.place" if others <= _MOST_PLACES_NAMED else "counting.many_places"
            yield message(key, place=place, count=others)

    def _count_of_two(self) -> Message:
        position, move = self._position, self._move
        one, other = self._clues(move.clues)
        return message(
            f"{move.technique}.{move.idea}",
            one=one,
            other=other,
            count=self._bulbs_needed(),
            lines=self._lines(move.lines),
            shared=self._squares(position.spots(move.clues[0]) & position.spots(move.clues[1])),
            close=self._squares(move.close),
        )

    def _bulbs_needed(self) -> int:
        position, clues = self._position, self._move.clues
        return sum([1 if clue & position.unlit else position.needed(clue) for clue in clues])

    def _full_lines(self) -> Iterator[Message]:
        if self._move.idea != "full_lines":
            return
        if self._move.close:
            yield message("full_lines.close")
        place = self._squares(self._move.place)
        if len(place) > _MOST_PLACES_NAMED:
            yield message("full_lines.many_places", count=len(place))
        elif place:
            yield message("full_lines.place", place=place, count=len(place))

    def _cases(self) -> list[Message]:
        """The fullest telling that fits. It lists fewer cases before it names lines for pairs."""
        position, move = self._position, self._move
        clues = {square: clue_at(position, square) for square in move.clues}
        found = collisions(position, list(clues.values()), move.close)
        lines = self._lines([squares for squares in found if squares not in clues])
        overfull = [square for square in clues if square in found]
        # Where one number's surplus is all that goes wrong, its own cases do not matter.
        tried = [square for square in clues if [square] != found]
        choices = prod([len(cases_left(clues[square], move.close)) for square in tried])
        close = self._squares(move.close)

        def telling(listed: int, seeing: str) -> list[Message]:
            told = [message("cases", close=close), *map(self._cases_of, tried[:listed])]
            if tried[listed:]:
                told.append(message("cases.others", clues=self._clues(tried[listed:])))
            kinds = ["too_many"] * bool(overfull) + [seeing] * bool(lines)
            key, numbers = f"cases.{'_or_'.join(kinds)}", self._clues(overfull)
            told.append(message(key, clues=numbers, lines=lines, count=choices))
            return [*told, message("no_bulb_at", square=close)]

        for seeing, listed in product(("pairs", "lines"), range(len(tried), -1, -1)):
            if len(ENGLISH.tell(*(told := telling(listed, seeing)))) <= MAX_CHARACTERS:
                break
        return told

    def _cases_of(self, square: Bitboard) -> Message:
        clue = clue_at(self._position, square)
        cases, named = cases_left(clue, self._move.close), self._clue(square)
        if cases == [square]:
            return message("cases.itself", clue=named)
        if not clue.is_number:
            return message("cases.square", clue=named, sources=self._squares(sum(cases)))
        ways = [Sides(named.square, self._layout.squares(bulbs)) for bulbs in cases]
        return message("cases.number", clue=named, ways=ways, count=clue.needed)

    def _what_if(self) -> Iterator[Message]:
        move, trial = self._move, self._position.copy()
        where = self._squares(move.place | move.close)
        yield message("what_if.bulb" if move.close else "what_if.no_bulb", square=where)
        trial.play(place=move.close, close=move.place)
        for link in move.chain:
            yield self._consequence(trial, link)
            trial.play(link.place, link.close)
        broken = move.clues[-1]
        if move.idea == "too_few" and (lit := self._newly_lit_sides(trial, broken)):
            yield message("what_if.too_few_lit", clue=self._clue(broken), lit=lit)
        else:
            yield message(f"what_if.{move.idea}", clue=self._clue(broken))
        yield message("no_bulb_at" if move.close else "bulb_at", square=where)

    def _consequence(self, trial: Position, link: Move) -> Message:
        square = link.clues[0]
        clue, place = self._clue(square), self._squares(link.place)
        if link.technique == "finished_number":
            bulbs = self._squares(self._layout.around(square) & trial.bulbs)
            close = self._squares(link.close)
            return message("then.finished", clue=clue, bulbs=bulbs, close=close, count=len(bulbs))
        if link.technique == "one_source":
            key = "then.itself" if link.place == square else "then.one_source"
            return message(key, clue=clue, place=place)
        if lit := self._newly_lit_sides(trial, square):
            return message("then.full_lit", clue=clue, lit=lit, place=place, count=len(place))
        return message("then.full", clue=clue, place=place, count=len(place))

    def _newly_lit_sides(self, trial: Position, number: Bitboard) -> list[Square]:
        return self._squares(self._position.spots(number) & ~trial.unlit & ~trial.bulbs)

    def _clue(self, square: Bitboard) -> Clue:
        number = None if square & self._layout.white else self._position.numbers.at(square)
        return Clue(self._layout.square(square), number)

    def _clues(self, squares: Iterable[Bitboard]) -> list[Clue]:
        return [self._clue(square) for square in squares]

    def _lines(self, groups: Iterable[Bitboard]) -> list[Line]:
        return [Line(squares[0], squares[-1]) for squares in map(self._squares, groups)]

    def _squares(self, squares: Bitboard) -> list[Square]:
        return [self._layout.square(square) for square in each(squares)]
