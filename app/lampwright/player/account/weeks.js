// A player's times, gathered by week.

import { addDays, dayOf, mondayOf } from "../core/time.js";
import { callAsPlayer } from "../saved/player.js";
import { seriesOf } from "../saved/profile.js";
import { isCount, objectIn, read } from "../saved/storage.js";

const PAGE_SIZE = 500;
const MAX_PAGES = 20;

/** The player's first solves, back to a day at least. */
export async function fetchSolves(since) {
  const found = [];
  let path = `me/solves?limit=${PAGE_SIZE}`;
  for (let page = 0; path && page < MAX_PAGES; page++) {
    const { solves, next } = await callAsPlayer(path);
    found.push(...solves.map((solve) => ({ ...solve, day: dayOf(new Date(solve.solved_at)) })));
    path = next && found.at(-1).day >= since && `me/solves?${next.split("?")[1]}`;
  }
  return found.filter(({ first }) => first);
}

/**
 * Times as {series, day, ms}. A daily counts on its own date, and the archive's marks stand in for
 * solves that the server cannot trace. A run's later stages are harder, and so left out.
 */
export function timesFrom(solves) {
  const times = new Map();
  for (const [day, marks] of Object.entries(objectIn(read("dailies")?.days)))
    for (const [series, ms] of Object.entries(objectIn(marks)))
      if (isCount(ms)) times.set(`${series} ${day}`, { series, day, ms });
  for (const solve of solves.filter(({ date, stage }) => date || !(stage > 1))) {
    // The server names a level's dailies as a series too, but they are saved under the level.
    const isLevel = solve.series === `${solve.game}-${solve.level}`;
    const series = seriesOf(isLevel ? { ...solve, series: null } : solve);
    const day = solve.date ?? solve.day;
    times.set(solve.date ? `${series} ${day}` : solve.attempt, { series, day, ms: solve.time_ms });
  }
  return [...times.values()];
}

/** {monday, count, fastest, median} for each week from the first with a time, the latest first. */
export function byWeek(times, firstMonday, lastMonday) {
  const grouped = Map.groupBy(times, ({ day }) => mondayOf(day));
  const weeks = [];
  for (let monday = firstMonday; monday <= lastMonday; monday = addDays(monday, 7)) {
    const sorted = (grouped.get(monday) ?? []).map(({ ms }) => ms).sort((a, b) => a - b);
    const middle = (sorted.length - 1) / 2;
    const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
    if (sorted.length || weeks.length)
      weeks.unshift({ monday, count: sorted.length, fastest: sorted[0], median });
  }
  return weeks;
}
