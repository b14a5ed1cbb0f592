// The days that count towards each streak. core/streak.js has the rule.

import { chains, counts, current } from "../core/streak.js";
import { addDays, isDay, moment } from "../core/time.js";
import { allPlays } from "./plays.js";
import { keptSeries, runsOn } from "./series.js";
import { isCount, objectIn, read, update } from "./storage.js";

const KIND = "streak:";
const MAX_DAYS = 4000;

/** The name of the one streak that the dailies of every game and level share. */
export const DAILY_STREAK = "daily";

const SERIES = "series/";

/** The name of the streak that a daily counts for. Each editor's series has its own. */
export const streakOf = ({ series }) => (series ? SERIES + series : DAILY_STREAK);

const seriesFor = (name) =>
  name.startsWith(SERIES) ? keptSeries(name.slice(SERIES.length)) : undefined;

function scheduleOf(name) {
  const series = seriesFor(name);
  return { numbers: objectIn(read(KIND + name)?.numbers), runsOn: (day) => runsOn(series, day) };
}

function daysOf(name) {
  const pairs = Object.entries(objectIn(read(KIND + name)?.days));
  return Object.fromEntries(pairs.filter(([day, offset]) => isDay(day) && Number.isFinite(offset)));
}

/** Yesterday's daily, if nothing counts for that day yet and finishing this one still would. */
function rescueOf(name, counted, now) {
  const date = addDays(now.day, -1);
  if (date in counted || !counts(date, date, now)) return undefined;
  const isOpen = ({ series, puzzle, result, first }) =>
    series && streakOf(puzzle) === name && puzzle.date === date && !result?.won && !first;
  return allPlays().find((play) => isOpen(play) && counts(date, play.begun, now));
}

/**
 * `days` is the streak that is alive, and `counted` is every day that counts. While a play can
 * still `rescue` yesterday, that day has not been missed.
 */
export function streak(name) {
  const [counted, longest] = [daysOf(name), read(KIND + name)?.longest];
  const now = moment(seriesFor(name)?.opens_in);
  const rescue = rescueOf(name, counted, now);
  return {
    days: current(counted, { ...now, day: rescue?.puzzle.date ?? now.day }, scheduleOf(name)),
    rescue,
    counted: new Set(Object.keys(counted)),
    longest: isCount(longest) ? longest : 0,
  };
}

/** Counts a daily that was solved in time, in a zone with this offset. */
export function countDaily(puzzle, offset) {
  const name = streakOf(puzzle);
  if (puzzle.series) {
    const numbers = Object.entries({ ...scheduleOf(name).numbers, [puzzle.date]: puzzle.number });
    update(KIND + name, () => ({ numbers: Object.fromEntries(numbers.slice(-MAX_DAYS)) }));
  }
  countDays(name, { [puzzle.date]: offset });
}

/** Adds days, given as {day: offset}. `record` is the length of a streak whose days are lost. */
export function countDays(name, added, record = 0) {
  const days = Object.fromEntries(
    Object.entries({ ...added, ...daysOf(name) })
      .sort()
      .slice(-MAX_DAYS),
  );
  const lengths = chains(days, scheduleOf(name)).map((chain) => chain.length);
  const longest = Math.max(record, streak(name).longest, ...lengths);
  update(KIND + name, () => ({ days, longest }));
}
