// Streaks: their rule, and the days that count towards each.
//
// A day counts if its daily is solved before that day ends on the player's device. A game that
// was begun in time may go on until 6 the next morning. A streak is a chain of days that count,
// and it lives until a whole day has been missed. A flight east can swallow a day, so one missed
// day is passed over if the device's zone is three hours or more ahead of the last solve's.
//
// A series' days off are not missed. Its puzzles are numbered with no gaps, so two numbers show
// what lay between them, whatever the plan was then. Elsewhere the present plan decides.

import { addDays, daysBetween, isDay, moment } from "../core/time.js";
import { allPlays } from "./plays.js";
import { keptSeries, runsOn } from "./series.js";
import { countIn, objectIn, pairsIn, read, update } from "./storage.js";

export const MAX_STREAK_DAYS = 4000;
const GRACE_HOURS = 6;
const FLIGHT_MINUTES = 180;
// Any plan has two puzzles in this many days, which is enough to end a streak.
const LONGEST_GAP = 14;

/** The name of a daily's streak. The levels share one, and each editor's series has its own. */
export const streakOf = ({ series }) => (series ? `series/${series}` : "daily");

/** `days` has the zone's offset at each day's solve, and `numbers` the number of its puzzle. */
function load(name) {
  const { days, numbers, longest } = read(`streak:${name}`) ?? {};
  const sound = pairsIn(days).filter(([day, offset]) => isDay(day) && Number.isFinite(offset));
  const [, series] = name.split("/");
  return {
    days: Object.fromEntries(sound),
    numbers: objectIn(numbers),
    longest: countIn(longest) ?? 0,
    series: series && keptSeries(series),
  };
}

/** Whether solving the daily of `date` counts. `begun` is the day of the first move, or null. */
export function counts(date, begun, now) {
  const isInGrace = now.day === addDays(date, 1) && now.hour < GRACE_HOURS;
  return now.day <= date || (isInGrace && begun !== null && begun <= date);
}

function missedBetween(first, last, { numbers, series }) {
  if (numbers[first] && numbers[last]) return numbers[last] - numbers[first] - 1;
  const length = Math.min(daysBetween(first, last) - 1, LONGEST_GAP);
  const between = Array.from({ length }, (_, index) => addDays(first, index + 1));
  return between.filter((day) => runsOn(series, day)).length;
}

function goesOn(chain, { day, offset }, saved) {
  const hasFlownEast = offset - saved.days[chain.at(-1)] >= FLIGHT_MINUTES;
  return missedBetween(chain.at(-1), day, saved) <= (hasFlownEast ? 1 : 0);
}

/** Every streak, oldest first, as a list of days. */
function chains(saved) {
  const found = [];
  for (const [day, offset] of Object.entries(saved.days).sort()) {
    if (found.length && goesOn(found.at(-1), { day, offset }, saved)) found.at(-1).push(day);
    else found.push([day]);
  }
  return found;
}

/** The days of the streak that is alive. Solving ahead can start a second, so take the longer. */
export function liveChain(saved, now) {
  const alive = chains(saved).filter((chain) => goesOn(chain, now, saved));
  return alive.reduce((best, chain) => (chain.length > best.length ? chain : best), []);
}

/**
 * `alive` are the days of the present streak. While a play can still `rescue` yesterday, that day
 * has not been missed.
 */
export function streak(name) {
  const saved = load(name);
  const now = moment(saved.series?.opens_in);
  const date = addDays(now.day, -1);
  const canRescue = ({ series, puzzle, result, first, begun }) =>
    series &&
    streakOf(puzzle) === name &&
    puzzle.date === date &&
    !(result?.won || first) &&
    counts(date, begun, now);
  const rescue = now.hour < GRACE_HOURS && !(date in saved.days) && allPlays().find(canRescue);
  return { ...saved, rescue, alive: liveChain(saved, rescue ? { ...now, day: date } : now) };
}

const latest = (byDay) => Object.fromEntries(Object.entries(byDay).sort().slice(-MAX_STREAK_DAYS));

/** Adds `days` and `numbers`. Their `longest` may be of a streak whose days are lost. */
export function addToStreak(name, added) {
  const saved = load(name);
  const days = latest({ ...objectIn(added.days), ...saved.days });
  const numbers = latest({ ...saved.numbers, ...added.numbers });
  const lengths = chains({ ...saved, days, numbers }).map((chain) => chain.length);
  const longest = Math.max(countIn(added.longest), saved.longest, ...lengths);
  update(`streak:${name}`, () => ({ days, numbers, longest }));
}
