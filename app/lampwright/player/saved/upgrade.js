// Takes in what release 1.0 saved: a play for each address, and streaks as first and last days.
// It runs on every visit, since a tab of that release may still be open and saving.

import { addDays, daysBetween, isDay, moment } from "../core/time.js";
import { BLANK, bookmark, isPlayKept, isSound, loadPlay, savePlay } from "./plays.js";
import { entries, isKept, listIn, read, remove, update } from "./storage.js";
import { addToStreak, MAX_STREAK_DAYS } from "./streaks.js";

export function upgrade() {
  for (const [name, entry] of entries("play:").reverse()) upgradePlay(name, entry);
  upgradeStreaks();
}

/** The name is play:daily/GAME/LEVEL/DAY, play:free/GAME/LEVEL or play:link/ID. */
function upgradePlay(name, entry) {
  const [kind, game, level] = name.slice("play:".length).split("/");
  const play = { ...BLANK, ...entry };
  if (!isSound(play)) return remove(name);
  if (kind === "daily") play.series = `${game}/${level}`;
  if (kind === "free") play.choice = { level };
  if (!play.answer.length && !play.dots.length && !play.hints) play.begun = null;
  const twin = loadPlay(play.puzzle.id);
  savePlay(twin ? merged(twin, play) : play);
  if (play.choice) bookmark(play);
  if (isPlayKept(play)) remove(name);
}

/** Of two plays of one puzzle, keeps the one that got further, with what the other knows of it. */
function merged(one, other) {
  const progress = ({ result, answer, dots }) =>
    result?.won ? Number.MAX_SAFE_INTEGER : answer.length + dots.length;
  const kept = progress(one) >= progress(other) ? one : other;
  const { puzzle, series, choice } = [one, other].find((play) => play.series ?? play.choice) ?? one;
  const hints = kept.result ? kept.hints : Math.max(one.hints, other.hints);
  return { ...kept, puzzle, series, choice, hints };
}

function upgradeStreaks() {
  const { streaks, longest } = read("dailies") ?? {};
  if (!streaks) return;
  const { offset } = moment();
  const days = {};
  for (const [first, last] of listIn(streaks).map(listIn)) {
    const length = isDay(first) && isDay(last) ? daysBetween(first, last) + 1 : 0;
    for (let back = 0; back < Math.min(length, MAX_STREAK_DAYS); back++)
      days[addDays(last, -back)] = offset;
  }
  addToStreak("daily", { days, longest });
  if (isKept("streak:daily")) update("dailies", () => ({ streaks: undefined, longest: undefined }));
}
