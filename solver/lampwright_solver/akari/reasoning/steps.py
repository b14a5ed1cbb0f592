"""Putting deduction into words, one step for each number or square."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import bit, cells, first
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.deduction import Move
from lampwright_solver.grid import spoken
from lampwright_solver.values import Step

_WORDS = ("no", "one", "two", "three", "four")
_TOO_FEW = "would have too few open sides"


class _Link(NamedTuple):
    """One use of a basic rule, about one number or one dark square."""

    technique: str
    anchor: int
    rests_on: int
    place: int
    close: int


def steps(position: Position, moves: Iterator[Move]) -> Iterator[Step]:
    """Word the moves as they are played on the position. A move's first step carries its effort."""
    for move in moves:
        effort = move.effort
        for step in _WORDING[move.grade](position, move):
            yield replace(step, effort=effort)
            effort = 0


def _basic_steps(position: Position, move: Move) -> Iterator[Step]:
    position = position.copy()
    for anchor in map(bit, cells(move.anchors)):
        if link := _link(position, anchor):
            yield _basic_step(position, link)
            position.play(link.place, link.close)


def _link(position: Position, anchor: int) -> _Link | None:
    """What the basic rules do with this number or square, if anything."""
    layout = position.layout
    if anchor & layout.white:
        seen = layout.sight(anchor.bit_length())
        sources = seen & position.open
        lonely = anchor & position.dark and sources.bit_count() == 1
        return _Link("one_source", anchor, seen, sources, 0) if lonely else None
    sides = layout.around(anchor) & layout.white
    open_sides, needed = sides & position.open, _needed(position, anchor)
    if open_sides and needed == 0:
        return _Link("finished_number", anchor, sides & position.bulbs, 0, open_sides)
    if open_sides and needed == open_sides.bit_count():
        return _Link("full_number", anchor, sides & ~position.bulbs ^ open_sides, open_sides, 0)
    return None


def _basic_step(position: Position, link: _Link) -> Step:
    subject = _name(position, link.anchor).capitalize()
    because = link.anchor
    if link.technique == "one_source":
        text = (
            f"Nothing else can light {_name(position, link.anchor)}, so it takes a bulb itself."
            if link.place == link.anchor
            else f"{subject} can be lit only from {_places(position, link.place)}, "
            "so a bulb goes there."
        )
    else:
        number, sides = position.numbers.at(link.anchor), (link.place | link.close).bit_count()
        because |= position.layout.around(link.anchor) & position.bulbs
        if number == 0:
            text = f"{subject} allows no bulb beside it."
        elif link.close:
            text = (
                f"{subject} already has its {'bulb' if number == 1 else _count(number, 'bulb')}, "
                f"so its other {'side takes' if sides == 1 else 'sides take'} none."
            )
        else:
            lack = "" if sides == number else f"needs {_count(sides, 'more bulb')} and "
            text = (
                f"{subject} {lack}has only {_count(sides, 'open side')}, "
                f"so {'a bulb goes there' if sides == 1 else 'each takes a bulb'}."
            )
    return _step(position, link.technique, text, link.place, link.close, because)


def _overlap_steps(position: Position, move: Move) -> Iterator[Step]:
    layout, anchor = position.layout, move.anchors
    bulb = f"A bulb at {_places(position, move.close, 'or')}"
    verdict = "So no bulb goes there."
    if anchor & layout.white:
        technique, starved = "blocked_square", layout.sight(anchor.bit_length()) & position.open
        text = (
            f"{_name(position, anchor).capitalize()} can be lit only from "
            f"{_places(position, starved, 'or')}. {bulb} would rule out "
            f"{'both' if starved.bit_count() == 2 else 'all of those'}"
        )
    else:
        technique, starved = "blocked_number", layout.around(anchor) & position.open
        corners = layout.tally(starved)[1]
        if anchor & position.numbers.three and not move.close & ~corners:
            technique = "corner_of_three"
            bulb += ", on its corner,"
        needed = _needed(position, anchor)
        some = "more bulb" if needed < position.numbers.at(anchor) else "bulb"
        text = (
            f"{_name(position, anchor).capitalize()} needs {_count(needed, some)} on its "
            f"{_count(starved.bit_count(), 'open side')}. {bulb} would leave it "
            f"{'none' if needed == 1 else 'too few'}"
        )
    # Numbers that the bulb would finish, and that close a square which its light does not.
    finished = 0
    for cell in cells(move.close):
        unseen = starved & ~layout.sight(cell)
        finished |= layout.around(bit(cell)) & layout.around(unseen) & ~anchor
    finished &= position.numbers.one_short(layout.tally(position.bulbs))
    if finished:
        names = _listed([_name(position, bit(cell)) for cell in cells(finished)], "or")
        text += f", as it would also finish {names}"
    yield _step(
        position, technique, f"{text}. {verdict}", 0, move.close, anchor | starved | finished
    )


def _what_if_steps(position: Position, move: Move) -> Iterator[Step]:
    where, trial = _places(position, move.anchors), position.copy()
    trial.play(place=move.close, close=move.place)
    chain, culprit, contradiction = _chain_to_contradiction(trial)
    sentences = [f"Suppose {where} {'had a bulb' if move.close else 'had no bulb'}."]
    because, unmentioned = culprit, position.open & ~move.anchors
    for link in chain:
        sentences.append(_consequence(position, link, link.rests_on & unmentioned))
        because |= link.anchor | link.place
        unmentioned &= ~(link.place | link.close)
    lit = position.layout.around(culprit) & unmentioned & ~trial.open
    cause = f", with {_places(position, lit)} lit," if lit and contradiction == _TOO_FEW else ""
    sentences.append(f"But then{cause} {_name(position, culprit)} {contradiction}.")
    sentences.append(f"So {'no bulb goes' if move.close else 'a bulb goes'} at {where}.")
    yield _step(position, "what_if", " ".join(sentences), move.place, move.close, because)


def _chain_to_contradiction(trial: Position) -> tuple[list[_Link], int, str]:
    """Follow the basic rules, breadth first, and keep the links that the contradiction needs."""
    layout, played = trial.layout, []
    links = _links(trial)
    while not any(trial.broken()):
        link, before = next(links), trial.open
        trial.play(link.place, link.close)
        played.append((link, before ^ trial.open))
    too_many, too_few, no_source = trial.broken()
    culprit = first(too_many or too_few or no_source)
    if too_many:
        contradiction, needed = "would have too many bulbs", layout.around(culprit) & trial.bulbs
    elif too_few:
        contradiction, needed = _TOO_FEW, layout.around(culprit) & ~trial.bulbs
    else:
        contradiction, needed = "could not be lit", layout.light(culprit)
    chain = []
    for link, decided in reversed(played):
        if decided & needed:
            chain.append(link)
            needed |= link.rests_on
    return chain[::-1], culprit, contradiction


def _links(trial: Position) -> Iterator[_Link]:
    while True:
        anchors = cells(trial.finished()) or cells(trial.full()) + cells(trial.with_one_source())
        if not anchors:
            return
        yield from filter(None, (_link(trial, bit(cell)) for cell in anchors))


def _consequence(position: Position, link: _Link, lit: int) -> str:
    """`lit` are the squares that the link rests on, and that only the what-if's light closed."""
    subject, places = _name(position, link.anchor), _places(position, link.place | link.close)
    if link.technique == "finished_number":
        return f"That finishes {subject}, which closes {places}."
    if link.technique == "full_number":
        bulbs = "a bulb" if link.place.bit_count() == 1 else "bulbs"
        if lit:
            return f"With {_places(position, lit)} lit, {subject} needs {bulbs} at {places}."
        return f"{subject.capitalize()} then needs {bulbs} at {places}."
    if link.place == link.anchor:
        return f"Nothing else could then light {subject}, so it needs a bulb itself."
    return f"{subject.capitalize()} could then be lit only by a bulb at {places}."


def _search_steps(position: Position, move: Move) -> Iterator[Step]:
    text = (
        "No single what-if decides anything here. A full search finds no solution without a bulb "
        f"at {_places(position, move.place)}."
    )
    yield _step(position, "search", text, move.place, 0, 0)


_WORDING = {
    "basic": _basic_steps,
    "overlap": _overlap_steps,
    "lookahead": _what_if_steps,
    "search": _search_steps,
}


def _step(position: Position, technique: str, text: str, *masks: int) -> Step:
    place, close, because = map(position.layout.squares, masks)
    return Step(technique, text, place, close, because)


def _needed(position: Position, wall: int) -> int:
    return position.numbers.at(wall) - (position.layout.around(wall) & position.bulbs).bit_count()


def _name(position: Position, square: int) -> str:
    what = "square" if square & position.layout.white else position.numbers.at(square)
    return f"the {what} at {_places(position, square)}"


def _places(position: Position, mask: int, joint: str = "and") -> str:
    return _listed([spoken(square) for square in position.layout.squares(mask)], joint)


def _listed(items: list[str], joint: str) -> str:
    """The items hold commas, so semicolons part them."""
    return (
        f" {joint} ".join(items)
        if len(items) < 3
        else f"{'; '.join(items[:-1])}; {joint} {items[-1]}"
    )


def _count(count: int, thing: str) -> str:
    return f"{_WORDS[count]} {thing}{'' if count == 1 else 's'}"
