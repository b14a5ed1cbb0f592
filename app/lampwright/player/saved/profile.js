// The player's preferences and records. A change keeps the fields that it does not know.

import { site } from "../core/site.js";
import { daysBetween, today } from "../core/time.js";
import { announce, countIn, isCount, listIn, objectIn, pairsIn, read, update } from "./storage.js";

export const MAX_IDS = 1000;
export const MAX_DAYS = 750;
// Most browsers decide in silence, by how much the site is used. Firefox asks the player.
const ASK_TO_PERSIST_DAYS = 7;

export const preference = (name) => read("preferences")?.[name];

export function setPreference(name, value) {
  update("preferences", () => ({ [name]: value }));
  announce("preferences");
}

/** Asks the browser not to erase what is saved, as Safari otherwise does after seven idle days. */
export function askToPersist() {
  const days = daysBetween(preference("persistence/asked"), today());
  if (site.embedded || days < ASK_TO_PERSIST_DAYS) return;
  setPreference("persistence/asked", today());
  navigator.storage?.persist?.().catch(() => {});
}

export const isSwitchedOn = (game, key) => preference(`${game.name}/${key}`) !== false;

const lessonKey = (game, lesson) => `${game.name}/lesson/${lesson.name}`;

export const isLearnt = (game, lesson) => preference(lessonKey(game, lesson)) === true;

export const setLearnt = (game, lesson) => setPreference(lessonKey(game, lesson), true);

// Puzzles that the player has had. `list` is "seen" or "solved".

export const remembers = (list, id) => listIn(read("puzzles")?.[list]).includes(id);

export function remember(list, id) {
  if (remembers(list, id)) return;
  update("puzzles", (entry) => ({ [list]: [...listIn(entry[list]), id].slice(-MAX_IDS) }));
}

// Records, by game and shelf.

const keyOf = (game, shelf) => `${game}/${shelf ?? "other"}`;

export function records(game, shelf) {
  const { solved, best_ms, best_score } = objectIn(read("records")?.[keyOf(game, shelf)]);
  return {
    solved: countIn(solved) ?? 0,
    best_ms: countIn(best_ms),
    best_score: countIn(best_score),
  };
}

export function setRecords(game, shelf, changes) {
  const key = keyOf(game, shelf);
  update("records", (entry) => ({ [key]: { ...objectIn(entry[key]), ...changes } }));
}

/** In one game, or else in all. */
export function solvedCount(game) {
  return pairsIn(read("records"))
    .filter(([key]) => !game || key.startsWith(`${game}/`))
    .reduce((sum, [, each]) => sum + (countIn(each?.solved) ?? 0), 0);
}

// The time of each daily that was solved, by day and series.

/** A function that gives the time in which a series' daily of some day was solved, or null. */
export function dailyTimes() {
  const days = objectIn(read("dailies")?.days);
  return (series, day) => countIn(days[day]?.[series]);
}

export const solvedIn = (series) =>
  Object.values(objectIn(read("dailies")?.days)).filter((times) => isCount(times?.[series])).length;

/** The first time stands. */
export function noteDaily(series, day, ms) {
  if (dailyTimes()(series, day) !== null) return;
  update("dailies", (entry) => {
    const { [day]: others, ...days } = objectIn(entry.days);
    days[day] = { ...objectIn(others), [series]: ms };
    return { days: Object.fromEntries(Object.entries(days).slice(-MAX_DAYS)) };
  });
}
