"""What each sentence of an Akari step claims, as a test of its arguments against the position.

`at` is a Replay. The sentences of a what-if play their moves on it as they go.
"""

from itertools import combinations, product

CLAIMS = {}


def claim(*keys):
    def register(test):
        CLAIMS.update(dict.fromkeys(keys, test))
        return test

    return register


def each_kind(idea):
    of_numbers = {
        "either": "facing_sides",
        "full_lines": "shared_lines",
        "squeeze": "squeezed_sides",
    }
    kinds = of_numbers.get(idea, "shared_side"), "number_and_square", "two_squares"
    return [f"{kind}.{idea}" for kind in kinds]


@claim("finished_number.zero")
def _(at, step, clue):
    return at.number(clue) == 0


@claim("finished_number", "finished_number.one")
def _(at, step, clue, has, count):
    return has == at.number(clue) and not at.needed(clue) and count == len(at.spots(clue))


@claim("full_number", "full_number.more")
def _(at, step, clue, count):
    said_more = step.messages[0][0].endswith("more")
    return count == at.needed(clue) == len(at.spots(clue)) and said_more == (
        count < at.number(clue)
    )


@claim("one_source", "one_source.itself")
def _(at, step, clue, place=None):
    return at.spots(clue) == set(place or [clue]) == set(step.place)


@claim("blocked_number.needs", "blocked_number.needs_more")
def _(at, step, clue, count, sides):
    return (count, sides) == (at.needed(clue), len(at.spots(clue)))


@claim("blocked_square.sources")
def _(at, step, clue, sources):
    return set(sources) == at.spots(clue)


@claim("blocked_square.many_sources")
def _(at, step, clue, count):
    return count == len(at.spots(clue))


@claim("blocked_number", "blocked_square")
def _(at, step, close):
    return tuple(close) == step.close


@claim("corner_of_three")
def _(at, step, close):
    [three] = step.because
    return at.number(three) == 3 and all(
        is_diagonal(three, corner) and len(at.sees[corner] & at.spots(three)) == 2
        for corner in close
    )


@claim("blocked_number.finishing", "blocked_square.finishing")
def _(at, step, close, clues):
    return all(at.needed(clue) == 1 and set(close) <= at.spots(clue) for clue in clues)


@claim("no_bulb_there", "full_lines.close", "counting.close")
def _(at, step):
    return bool(step.close)


def is_diagonal(one, other):
    return abs(one[0] - other[0]) == abs(one[1] - other[1]) == 1


@claim("diagonal_pair")
def _(at, step, one, other, place, count):
    shared = at.spots(one) & at.spots(other)
    return (
        is_diagonal(one, other)
        and (len(shared), at.needed(other)) == (2, 1)
        and set(place) == set(step.place) == at.spots(one) - shared
        and count == len(place) == at.needed(one) - 1
    )


def run_through(at, line):
    start, end = line
    assert end in at.sees[start] - {start}
    axis = 0 if start[0] == end[0] else 1
    return {square for square in at.sees[start] if square[axis] == start[axis]}


def room(at, step, one, other, count, lines, spots):
    """The most bulbs on these spots, knowing only that each of the lines holds one at most."""
    runs = [run_through(at, line) for line in lines]
    kinds = {(True, True): "two_squares", (False, True): "number_and_square"}
    kind = kinds.get((one in at.sees, other in at.sees))
    assert step.technique == kind or (not kind and step.technique not in kinds.values())
    assert count == at.needed(one) + at.needed(other)
    assert all(run & at.spots(one) and run & at.spots(other) for run in runs)
    return max(
        size
        for size in range(len(spots) + 1)
        for bulbs in combinations(spots, size)
        if all(len(run.intersection(bulbs)) <= 1 for run in runs)
    )


@claim(*each_kind("shared_bulb"))
def _(at, step, one, other, count, lines, shared, close):
    return set(shared) == at.spots(one) & at.spots(other) == set(step.place) and (
        room(at, step, one, other, count, lines, at.spots(one) ^ at.spots(other)) < count
    )


@claim(*each_kind("shared_squeeze"), *each_kind("squeeze"))
def _(at, step, one, other, count, lines, shared, close):
    [bulb] = close
    unlit = (at.spots(one) | at.spots(other)) - at.sees[bulb]
    said_shared = "shared_squeeze" in step.messages[0][0]
    return (
        len(at.spots(one) & at.spots(other)) == said_shared
        and set(shared) <= at.sees[bulb]
        and room(at, step, one, other, count, lines, unlit) < count
    )


@claim(*each_kind("either"))
def _(at, step, one, other, count, lines, shared, close):
    [line] = lines
    room(at, step, one, other, count, lines, set())
    rests = {clue: at.spots(clue) - set(line) for clue in (one, other)}
    return all(
        len(rest) == at.needed(clue) == len(at.spots(clue)) - 1
        and all(at.sees[square] & rest for square in close)
        for clue, rest in rests.items()
    )


@claim(*each_kind("full_lines"))
def _(at, step, one, other, count, lines, shared, close):
    spots = at.spots(one) | at.spots(other)
    in_lines = set().union(*(run_through(at, line) for line in lines))
    return (
        not at.spots(one) & at.spots(other)
        and room(at, step, one, other, count, lines, spots) == count
        and set(step.close) == in_lines & at.open - spots
        and set(step.place) == spots - in_lines
        and not (step.technique == "two_squares" and step.place)
    )


@claim("counting.full_lines", "counting.squeeze")
def _(at, step, clues, bulbs, lines, count, others, close):
    """Each of the lines has room for one bulb, and so has each place that lies on none."""
    key, spots = step.messages[0][0], set().union(*map(at.spots, clues))
    in_lines = set().union(*(run_through(at, line) for line in lines))
    assert len(clues) > 2
    assert len(spots) == sum(len(at.spots(clue)) for clue in clues)
    assert (bulbs, count) == (sum(map(at.needed, clues)), len(lines))
    if "squeeze" in key:
        [bulb] = close
        return (
            (step.close, step.place) == ((bulb,), ())
            and bulb not in spots
            and others == len(spots - in_lines - at.sees[bulb])
            and count + others < bulbs
        )
    return (
        count + others == bulbs
        and others == len(step.place)
        and set(step.close) == in_lines & at.open - spots
        and set(step.place) == spots - in_lines
    )


@claim("full_lines.many_places", "counting.many_places")
def _(at, step, count, place=None):
    return count == len(step.place)


@claim("full_lines.place", "counting.place", "search")
def _(at, step, place, count=1):
    return tuple(place) == step.place and count == len(place)


@claim("cases")
def _(at, step, close):
    return tuple(close) == step.close


def cases(at, step, clue):
    return sorted(sorted(bulbs) for bulbs, closes in at.ways(clue) if step.close[0] not in closes)


@claim("cases.number")
def _(at, step, clue, ways, count):
    told = sorted(sorted(squares) for number, squares in ways if number == clue)
    return told == cases(at, step, clue) and count == at.needed(clue)


@claim("cases.square")
def _(at, step, clue, sources):
    return [[source] for source in sources] == cases(at, step, clue)


@claim("cases.itself")
def _(at, step, clue):
    return cases(at, step, clue) == [[clue]]


@claim("cases.others")
def _(at, step, clues):
    return all(cases(at, step, clue) for clue in clues)


@claim("cases.pairs", "cases.too_many", "cases.too_many_or_pairs")
@claim("cases.lines", "cases.too_many_or_lines")
def _(at, step, clues, lines, count):
    """Each choice among the cases has one of the collisions, and each of those is in a choice."""
    _, *told, (key, _), _ = step.messages
    tried = [square for _, said in told for square, _ in said.get("clues") or [said["clue"]]]
    found = []
    for choice in product(*(cases(at, step, clue) for clue in tried)):
        bulbs = set(step.close).union(*choice)
        overfull = {clue for clue in clues if len(at.spots(clue) & bulbs) > at.needed(clue)}
        found.append(overfull | {line for line in lines if set(line) <= bulbs})
    return (
        all(found)
        and set().union(*found) == {*clues, *lines}
        and count == len(found)
        and all(at.number(clue) for clue in clues)
        and ("too_many" in key, key.endswith(("pairs", "lines"))) == (bool(clues), bool(lines))
        and {end for line in lines for end in line} <= {square for _, square in step.labels}
    )


@claim("what_if.bulb")
def _(at, step, square):
    at.play(square, ())
    return tuple(square) == step.close


@claim("what_if.no_bulb")
def _(at, step, square):
    at.play((), square)
    return tuple(square) == step.place


@claim("then.finished")
def _(at, step, clue, bulbs, close, count):
    is_finished = set(bulbs) == at.reach(clue) & at.bulbs and count == len(bulbs) == at.number(clue)
    were_open = set(close) <= at.spots(clue)
    at.play((), close)
    return is_finished and were_open


def are_lit_sides(at, clue, lit):
    return set(lit) <= at.reach(clue) - at.dark - at.bulbs


@claim("then.full", "then.full_lit", "then.one_source", "then.itself")
def _(at, step, clue, place, count=1, lit=()):
    is_forced = at.needed(clue) == len(at.spots(clue)) and set(place) <= at.spots(clue)
    is_true = is_forced and count == len(place) and are_lit_sides(at, clue, lit)
    at.play(place, ())
    return is_true


@claim("what_if.too_many")
def _(at, step, clue):
    return at.needed(clue) < 0


@claim("what_if.too_few", "what_if.too_few_lit", "what_if.unlit")
def _(at, step, clue, lit=()):
    return at.needed(clue) > len(at.spots(clue)) and are_lit_sides(at, clue, lit)


@claim("bulb_at")
def _(at, step, square):
    return tuple(square) == step.place


@claim("no_bulb_at")
def _(at, step, square):
    return tuple(square) == step.close
