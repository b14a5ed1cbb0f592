// The rule of streaks, apart from any clock or storage.
//
// A day counts if its daily is solved before that day ends on the player's device. A game that
// was begun in time may go on until 6 the next morning. A streak is a chain of days that count,
// and it lives until a whole day has been missed. A flight east can swallow a day, so one missed
// day is passed over if the device's zone is three hours or more ahead of the last solve's.
//
// `days` maps each day that counts to the zone's offset at its solve. `now` is a `moment()`.

import { addDays, daysBetween } from "./time.js";

const GRACE_HOURS = 6;
const FLIGHT_MINUTES = 180;

/** Whether solving the daily of `date` counts. `begun` is the day of the first move, or null. */
export function counts(date, begun, now) {
  const isInGrace = now.day === addDays(date, 1) && now.hour < GRACE_HOURS;
  return now.day <= date || (isInGrace && begun !== null && begun <= date);
}

function follows(earlier, later) {
  const hasFlownEast = later.offset - earlier.offset >= FLIGHT_MINUTES;
  return daysBetween(earlier.day, later.day) <= (hasFlownEast ? 2 : 1);
}

/** Every streak, oldest first, as a list of {day, offset}. */
export function chains(days) {
  const found = [];
  for (const day of Object.keys(days).sort()) {
    const link = { day, offset: days[day] };
    if (found.length && follows(found.at(-1).at(-1), link)) found.at(-1).push(link);
    else found.push([link]);
  }
  return found;
}

/** The days of the streak that is alive. Solving ahead can start a second, so take the longer. */
export function current(days, now) {
  const alive = chains(days).filter((chain) => follows(chain.at(-1), now));
  const longest = alive.reduce((best, chain) => (chain.length > best.length ? chain : best), []);
  return longest.map((link) => link.day);
}
