"""From moves to steps and hints: which sentences tell a move, and with what arguments."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from math import prod
from operator import or_

from lampwright_solver.akari.bitboard import Bitboard, each, first, from_rows
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.analysis import HARD, analyse
from lampwright_solver.akari.reasoning.clues import cases_left, clue_at, collisions
from lampwright_solver.akari.reasoning.counting import rest_of_lines
from lampwright_solver.akari.reasoning.moves import Move
from lampwright_solver.akari.reasoning.walk import walk
from lampwright_solver.grid import require_on_board
from lampwright_solver.values import (
    Hint,
    Line,
    Message,
    NamedClue,
    Puzzle,
    Sides,
    Square,
    Squares,
    Step,
    Verdict,
    message,
)
from lampwright_solver.wording import ENGLISH

MAX_CHARACTERS = 320
"""Up to four stars, a step is no longer than this."""
_MOST_PLACES_NAMED = 2
_MOST_SOURCES_NAMED = 3
_MOST_CLUES_IN_A_NUDGE = 3


def explain(verdict: Verdict) -> Iterator[Step]:
    if verdict.solution is None:
        return
    position = Position.start(*from_rows(verdict.board.rows))
    ahead, solution = position.copy(), position.layout.mask(verdict.solution)
    analysis = analyse(ahead, walk(ahead, solution, search=verdict.sound))
    for move, effort in zip(*analysis, strict=True):
        move = _in_full(position, move)
        yield _Teller(position, move).step(effort)
        position.play(move.place, move.close)


def _in_full(position: Position, move: Move) -> Move:
    """A move that closes all the rest of something also closes what a move left out had closed."""
    if move.technique == "finished_number":
        return move._replace(close=position.spots(move.clues[0]))
    if move.idea == "full_lines":
        return move._replace(close=rest_of_lines(position, move.lines))
    return move


def hint(puzzle: Puzzle | Verdict, answer: Squares, dots: Squares) -> Step:
    """Wrong marks come first. The next move is sought near the last bulb of the answer."""
    require_on_board(puzzle.board, (*answer, *dots))
    position = Position.start(*from_rows(puzzle.board.rows))
    layout = position.layout
    bulbs, dotted, right = map(layout.mask, (answer, dots, puzzle.solution or ()))
    if mistakes := (bulbs & ~right) | (dotted & right):
        return _mistakes(position, mistakes, is_bulb=not first(mistakes) & right)
    position.play(bulbs, dotted)
    ahead = position.copy()
    moves = _until_of_use(walk(ahead, right, near=layout.mask(answer[-1:])))
    if useful := analyse(ahead, moves).moves:
        return _Teller(position, _in_full(position, useful[0])).step(effort=0)
    solved = message("solved.akari")
    return Step("solved", messages=(solved,), nudge_message=solved)


def _until_of_use(moves: Iterable[Move]) -> Iterator[Move]:
    """An easy first move stands by itself. A hard one is judged by the bulb that it leads to."""
    for number, move in enumerate(moves):
        yield move
        if move.place or (number == 0 and move.stars < HARD):
            return


def _mistakes(position: Position, mistakes: Bitboard, *, is_bulb: bool) -> Hint:
    squares = position.layout.squares(mistakes)
    (row, _), others = squares[0], len(squares) - 1
    key = f"mistake.{'bulb' if is_bulb else 'dot'}{'_and_others' if others else ''}"
    told = message(key, square=[squares[0]], count=others, others=others)
    look = position.layout.squares(position.layout.row(row))
    nudge = message("nudge.mistake", row=row + 1)
    return Hint("mistake", look=look, messages=(told,), nudge_message=nudge, mistakes=squares)


class _Teller:
    """Tells one move, from the position before it."""

    def __init__(self, position: Position, move: Move) -> None:
        self._position, self._layout, self._move = position, position.layout, move
        self._place, self._close = self._squares(move.place), self._squares(move.close)

    def step(self, effort: int) -> Step:
        messages, (nudge, look) = tuple(self._messages()), self._nudge()
        return Step(
            self._move.technique,
            place=tuple(self._place),
            close=tuple(self._close),
            because=self._layout.squares(sum(set(self._move.clues))),
            effort=effort,
            look=self._layout.squares(look),
            stars=self._move.stars,
            lines=tuple([line for told in messages for line in told.arguments.get("lines", ())]),
            messages=messages,
            nudge_message=nudge,
        )

    def _messages(self) -> Iterable[Message]:
        move, place = self._move, self._place
        if move.stars == 1:
            return [self._basic()]
        if move.stars == 2:
            return self._overlap()
        match move.technique:
            case "counting":
                return self._count()
            case "diagonal_pair":
                one, other = self._clues(move.clues)
                return [
                    message("diagonal_pair", one=one, other=other, place=place, count=len(place))
                ]
            case "two_clues" | "three_clues":
                return self._cases()
            case "what_if":
                return self._what_if()
            case "search":
                return [message("search", place=place)]
        return self._count_of_two()

    def _nudge(self) -> tuple[Message, Bitboard]:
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
            return message("one_source", clue=clue, place=self._place)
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
        if finished:
            key = f"{move.technique}.finishing"
            yield message(key, close=self._close, clues=self._clues(finished))
        else:
            yield message(move.technique, close=self._close)
        yield message("no_bulb_there")

    def _count(self) -> Iterator[Message]:
        move, layout = self._move, self._layout
        lines = self._lines(move.lines)
        places = reduce(or_, map(self._position.spots, move.clues))
        lit = layout.light(move.close) if move.idea == "squeeze" else 0
        others = (places & ~reduce(or_, move.lines, lit)).bit_count()
        yield message(
            f"counting.{move.idea}",
            clues=self._clues(move.clues),
            bulbs=sum(map(self._position.needed, move.clues)),
            lines=lines,
            count=len(lines),
            others=others,
            close=self._close,
        )
        if move.close:
            yield message("no_bulb_there" if lit else "counting.close")
        if move.place:
            key = "counting.place" if others <= _MOST_PLACES_NAMED else "counting.many_places"
            yield message(key, place=self._place, count=others)

    def _count_of_two(self) -> Iterator[Message]:
        position, move, place = self._position, self._move, self._place
        one, other = self._clues(move.clues)
        yield message(
            f"{move.technique}.{move.idea}",
            one=one,
            other=other,
            count=sum(map(position.needed, move.clues)),
            lines=self._lines(move.lines),
            shared=self._squares(position.spots(move.clues[0]) & position.spots(move.clues[1])),
            close=self._close,
        )
        if move.idea == "full_lines":
            if move.close:
                yield message("full_lines.close")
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

        def telling(listed: int, seeing: str) -> list[Message]:
            told = [message("cases", close=self._close), *map(self._cases_of, tried[:listed])]
            if tried[listed:]:
                told.append(message("cases.others", clues=self._clues(tried[listed:])))
            kinds = ["too_many"] * bool(overfull) + [seeing] * bool(lines)
            key, numbers = f"cases.{'_or_'.join(kinds)}", self._clues(overfull)
            told.append(message(key, clues=numbers, lines=lines, count=choices))
            return [*told, message("no_bulb_at", square=self._close)]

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
        where = self._place or self._close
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

    def _clue(self, square: Bitboard) -> NamedClue:
        number = None if square & self._layout.white else self._position.numbers.at(square)
        return NamedClue(self._layout.square(square), number)

    def _clues(self, squares: Iterable[Bitboard]) -> list[NamedClue]:
        return [self._clue(square) for square in squares]

    def _lines(self, groups: Iterable[Bitboard]) -> list[Line]:
        return [Line(squares[0], squares[-1]) for squares in map(self._squares, groups)]

    def _squares(self, squares: Bitboard) -> list[Square]:
        return [self._layout.square(square) for square in each(squares)]
