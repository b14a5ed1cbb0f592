// The progress that a player's devices share, and how two copies of it become one.
//
// Every part merges by union, least or most, so neither the order of merges nor a repeat changes
// the outcome. A count of solves cannot merge so, and is therefore kept for each device apart:
// `counts` has those of the others, and this device's is the total less theirs.

import { isDay } from "../core/time.js";
import { MAX_DAYS, MAX_IDS } from "./profile.js";
import { entries, isCount, listIn, objectIn, pairsIn, read, update } from "./storage.js";
import { addToStreak } from "./streaks.js";

/** The server takes 256 KiB. */
const MAX_SIZE = 250_000;

const sum = (counts) => counts.filter(isCount).reduce((total, count) => total + count, 0);
const pick = (choose) => (one, other) => {
  const counts = [one, other].filter(isCount);
  return counts.length ? choose(...counts) : undefined;
};
const [least, most] = [pick(Math.min), pick(Math.max)];

/** From a merge of two values, makes a merge of two objects of such values. Keys end up sorted. */
const each = (merge) => (one, other) => {
  const [ones, others] = [new Map(pairsIn(one)), new Map(pairsIn(other))];
  const keys = [...new Set([...ones.keys(), ...others.keys()])].sort();
  return Object.fromEntries(keys.map((key) => [key, merge(ones.get(key), others.get(key))]));
};

function ownCounts() {
  const others = Object.values(objectIn(read("devices")?.counts));
  const elsewhere = (shelf) => sum(others.map((counts) => counts?.[shelf]));
  const own = ([shelf, record]) => [shelf, sum([record?.solved]) - elsewhere(shelf)];
  const counts = pairsIn(read("records")).map(own);
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

/**
 * Takes another copy's progress into this browser, and gives the whole. Parts that only a later
 * release knows are passed on as they are.
 */
export function mergeProgress(theirs) {
  const whole = {
    ...theirs,
    ...mergeRecords(theirs),
    streaks: mergeStreaks(theirs.streaks),
    solved: mergeSolved(theirs.solved),
    dailies: mergeDailies(theirs.dailies),
  };
  for (const day of Object.keys(whole.dailies)) {
    if (JSON.stringify(whole).length <= MAX_SIZE) break;
    delete whole.dailies[day];
  }
  return whole;
}

function mergeRecords(theirs) {
  const device = read("devices")?.id || crypto.getRandomValues(new Uint32Array(2)).join("-");
  const own = ownCounts();
  const known = { ...read("devices")?.counts, ...(pairsIn(own).length && { [device]: own }) };
  const counts = each(each(most))(known, theirs.counts);
  const ours = Object.fromEntries(pairsIn(read("records")).filter(([key]) => key !== "version"));
  const bests = each((one, other) => ({
    best_ms: least(one?.best_ms, other?.best_ms),
    best_score: most(one?.best_score, other?.best_score),
  }))(ours, theirs.bests);
  const record = ([shelf, best]) => {
    const solved = sum(Object.values(counts).map((byShelf) => byShelf[shelf]));
    return [shelf, { ...ours[shelf], ...best, solved }];
  };
  update("records", () => Object.fromEntries(pairsIn(bests).map(record)));
  update("devices", () => ({ id: device, counts: { ...counts, [device]: undefined } }));
  return { bests, counts };
}

function mergeStreaks(theirs) {
  for (const [name, streak] of pairsIn(theirs)) addToStreak(name, objectIn(streak));
  // Where two devices give one day different zones, the stored one stands, or they would take turns.
  const shared = ([key, { days, longest }]) => {
    const name = key.slice("streak:".length);
    const zoned = ([day, offset]) => [day, theirs?.[name]?.days?.[day] ?? offset];
    return [name, { days: Object.fromEntries(pairsIn(days).map(zoned)), longest }];
  };
  return Object.fromEntries(entries("streak:").map(shared).sort());
}

function mergeSolved(theirs) {
  const { shared, solved } = read("puzzles") ?? {};
  // Ids that were shared before and are gone from the other copy have aged out of it.
  const known = listIn(theirs).length < MAX_IDS ? -1 : listIn(solved).indexOf(shared);
  const ids = [...new Set([...listIn(theirs), ...listIn(solved).slice(known + 1)])].slice(-MAX_IDS);
  update("puzzles", () => ({ solved: ids, shared: listIn(theirs).at(-1) }));
  return ids;
}

/** Of two times for one daily, the shorter stands. */
function mergeDailies(theirs) {
  const merged = pairsIn(each(each(least))(read("dailies")?.days, theirs));
  const days = Object.fromEntries(merged.filter(([day]) => isDay(day)).slice(-MAX_DAYS));
  update("dailies", () => ({ days }));
  return days;
}
