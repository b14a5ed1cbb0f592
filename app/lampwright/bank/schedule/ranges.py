"""Restates a stored plan's ranges of difficulty when the game's measure has changed.

The puzzles that were made for a range show what the editor meant by it. So the new range is the
one that they span by today's measure, and nothing needs to be known about the old scale.
"""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from math import ceil, floor
from typing import Any

from lampwright.bank import tables
from lampwright.bank.database import Database
from lampwright.bank.schedule import slots
from lampwright.bank.schedule.plans import Series
from lampwright.bank.stock.making import Make
from lampwright.bank.stock.puzzles import Puzzles
from lampwright.bank.stock.storing import to_puzzle
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.values import PuzzleError

_SAMPLES = 20
_MARGIN = 0.1
"""A few puzzles seldom reach the ends of their range."""

log = logging.getLogger(__name__)


def restate_ranges(database: Database, series: Series, puzzles: Puzzles, make: Make) -> None:
    """For a series that was stored under another measure. Call it outside a transaction."""
    with database.reading() as connection:
        drawn = [row for row in slots.read(connection, series) if not row.by_hand]
    restated: dict[str, Mapping[str, Any]] = {}

    def restate(options: Mapping[str, Any]) -> Mapping[str, Any]:
        key = json.dumps(options, sort_keys=True)
        if options.get("difficulty") is not None and key not in restated:
            made = [row for row in drawn if series.options_on(row.date) == options]
            found = [puzzles.rated(to_puzzle(row)).difficulty for row in made[-_SAMPLES:]]
            restated[key] = _in_todays_measure(series.game, options, found, make)
            log.info("In %s, %s has become %s", series.name, key, json.dumps(restated[key]))
        return restated.get(key, options)

    plans = {
        str(start): {weekday: restate(options) for weekday, options in plan.items()}
        for start, plan in series.plans.items()
    }
    column, measure = tables.series.c, GAMES[series.game].measure
    # Another process, or an editor, may have saved the series meanwhile.
    untouched = tables.series.update().where(column.name == series.name, column.measure != measure)
    with database.writing() as connection:
        connection.execute(untouched.values(plans=plans, measure=measure))


def _in_todays_measure(
    game: str, options: Mapping[str, Any], found: list[int], make: Make
) -> Mapping[str, Any]:
    if found:
        least, most = floor(min(found) * (1 - _MARGIN)), ceil(max(found) * (1 + _MARGIN))
        ranged = {**options, "difficulty": f"{least}-{most}"}
        with suppress(PuzzleError):
            make(make_spec(game, **ranged), 1)
            return ranged
    # With nothing to go by, or no way to meet it, the range goes and the other demands stay.
    rest = {name: value for name, value in options.items() if name != "difficulty"}
    spec = make_spec(game, **options)
    if spec.level or "stars" in options:
        return rest
    # Without its range, a spec that names no hardness would mean the default level.
    return rest | {"stars": "{}-{}".format(*spec.options()["stars"])}
