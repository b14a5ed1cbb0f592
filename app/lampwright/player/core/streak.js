// The rule of streaks, apart from any clock or storage.
//
// A day counts if its daily is solved before that day ends on the player's device. A game that
// was begun in time may go on until 6 the next morning. A streak is a chain of days that count,
// and it lives until a whole day has been missed. A flight east can swallow a day, so one missed
// day is passed over if the device's zone is three hours or more ahead of the last solve's.
//
// A series' days off are not missed. Its puzzles are numbered with no gaps, so two numbers show
// what lay between them, whatever the plan was then. Elsewhere the present plan decides.
//
// A `schedule` is {numbers, runsOn}: the number of each day's puzzle, and a test of a day.
// `days` maps each day that counts to the zone's offset at its solve. `now` is a `moment()`.

import { addDays, daysBetween } from "./time.js";

const GRACE_HOURS = 6;
const FLIGHT_MINUTES = 180;
const EVERY_DAY = { numbers: {}, runsOn: () => true };
// Any plan has two puzzles in this many days, which is enough to end a streak.
const LONGEST_GAP = 14;

/** Whether solving the daily of `date` counts. `begun` is the day of the first move, or null. */
export function counts(date, begun, now) {
  const isInGrace = now.day === addDays(date, 1) && now.hour < GRACE_HOURS;
  return now.day <= date || (isInGrace && begun !== null && begun <= date);
}

function missedBetween(first, last, { numbers, runsOn }) {
  if (numbers[first] && numbers[last]) return numbers[last] - numbers[first] - 1;
  const length = Math.min(daysBetween(first, last) - 1, LONGEST_GAP);
  return Array.from({ length }, (_, index) => addDays(first, index + 1)).filter(runsOn).length;
}

function follows(earlier, later, schedule) {
  const hasFlownEast = later.offset - earlier.offset >= FLIGHT_MINUTES;
  return missedBetween(earlier.day, later.day, schedule) <= (hasFlownEast ? 1 : 0);
}

/** Every streak, oldest first, as a list of {day, offset}. */
export function chains(days, schedule = EVERY_DAY) {
  const found = [];
  for (const day of Object.keys(days).sort()) {
    const link = { day, offset: days[day] };
    if (found.length && follows(found.at(-1).at(-1), link, schedule)) found.at(-1).push(link);
    else found.push([link]);
  }
  return found;
}

/** The days of the streak that is alive. Solving ahead can start a second, so take the longer. */
export function current(days, now, schedule = EVERY_DAY) {
  const alive = chains(days, schedule).filter((chain) => follows(chain.at(-1), now, schedule));
  const longest = alive.reduce((best, chain) => (chain.length > best.length ? chain : best), []);
  return longest.map((link) => link.day);
}
