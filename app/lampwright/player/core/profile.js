// The player's preferences and records. Each change starts from what is stored at that moment,
// so that two tabs add to each other's results, and keeps the fields that it does not know.

import { isCount, isObject, read, write } from "./storage.js";
import { addDays, daysBetween, isDay } from "./time.js";

const MAX_IDS = 1000;
const MAX_DAYS = 750;
const MAX_STREAKS = 20;

const objectIn = (value) => (isObject(value) ? value : {});
const listIn = (value) => (Array.isArray(value) ? value : []);
const countIn = (value) => (isCount(value) ? value : null);

function update(name, change) {
  const entry = read(name) ?? {};
  write(name, { ...entry, ...change(entry) });
}

export const preference = (name) => read("preferences")?.[name];

export const setPreference = (name, value) => update("preferences", () => ({ [name]: value }));

// Puzzles that the player has had. `list` is "seen" or "solved".

export const remembers = (list, id) => listIn(read("puzzles")?.[list]).includes(id);

export function remember(list, id) {
  if (remembers(list, id)) return;
  update("puzzles", (entry) => ({ [list]: [...listIn(entry[list]), id].slice(-MAX_IDS) }));
}

// Records, by game and level.

const shelf = (game, level) => `${game}/${level ?? "other"}`;

export function records(game, level) {
  const { solved, best_ms, best_score } = objectIn(read("records")?.[shelf(game, level)]);
  return {
    solved: countIn(solved) ?? 0,
    best_ms: countIn(best_ms),
    best_score: countIn(best_score),
  };
}

export function setRecords(game, level, changes) {
  const key = shelf(game, level);
  update("records", (entry) => ({ [key]: { ...objectIn(entry[key]), ...changes } }));
}

export function solvedCount() {
  return Object.values(read("records") ?? {}).reduce(
    (sum, each) => sum + (countIn(each?.solved) ?? 0),
    0,
  );
}

// Dailies and streaks. A streak is stored as its first and last day.

/** A function that gives the time in which a daily was solved, or null. */
export function dailyTimes() {
  const days = objectIn(read("dailies")?.days);
  return (game, level, day) => countIn(days[day]?.[shelf(game, level)]);
}

export function noteDaily(game, level, day, ms) {
  update("dailies", (entry) => {
    const { [day]: others, ...days } = objectIn(entry.days);
    days[day] = { ...objectIn(others), [shelf(game, level)]: ms };
    return { days: Object.fromEntries(Object.entries(days).slice(-MAX_DAYS)) };
  });
}

function streaks() {
  const isSpan = (span) => Array.isArray(span) && span.length === 2 && span.every(isDay);
  return listIn(read("dailies")?.streaks).filter(isSpan);
}

const touches = ([first, last], day) => first <= addDays(day, 1) && last >= addDays(day, -1);

const lengthOf = ([first, last]) => daysBetween(first, last) + 1;

export const longestStreak = () =>
  Math.max(countIn(read("dailies")?.longest) ?? 0, ...streaks().map(lengthOf));

/** A streak that reached yesterday is still alive. */
export function streak(day) {
  const span = streaks().findLast((each) => touches(each, day));
  return span ? lengthOf(span) : 0;
}

export const isInStreak = (day) => streaks().some(([first, last]) => first <= day && day <= last);

export function extendStreak(day) {
  const days = [
    day,
    ...streaks()
      .filter((span) => touches(span, day))
      .flat(),
  ].sort();
  const joined = [days[0], days.at(-1)];
  const spans = [...streaks().filter((span) => !touches(span, day)), joined].sort();
  const longest = Math.max(longestStreak(), lengthOf(joined));
  update("dailies", () => ({ streaks: spans.slice(-MAX_STREAKS), longest }));
}
