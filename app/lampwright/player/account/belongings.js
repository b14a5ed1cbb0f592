// The entries that are a player's own, as against the browser's.

import { ApiError } from "../core/api.js";
import { say } from "../core/words.js";
import { mergeProgress } from "../saved/progress.js";
import { entries, isKept, listIn, objectIn, read, remove, write } from "../saved/storage.js";
import { noteUnclaimed } from "../saved/sync.js";

const THE_BROWSERS = /^((preferences|invitation|epoch)$|(stock|series|aside):|hosted\/)/;

/** Changes with every solve. */
export const snapshot = () =>
  JSON.stringify(["records", "dailies", "streak:", "unclaimed"].map(entries));

export function clearProgress() {
  for (const [name] of entries("")) if (!THE_BROWSERS.test(name)) remove(name);
}

/** Keeps what the server cannot take, out of sight and out of any other player's reach. */
export function setAside(id) {
  const name = `aside:${id}`;
  write(name, {
    progress: mergeProgress({}),
    entries: Object.fromEntries(["game:", "free:", "outbox:"].flatMap(entries)),
    unclaimed: read("unclaimed")?.solves,
  });
  if (isKept(name)) return;
  remove(name);
  throw new ApiError(say("refused.no_room"));
}

export function bringBack(id) {
  const aside = read(`aside:${id}`);
  if (!aside) return;
  // Removing it first makes room for its parts.
  remove(`aside:${id}`);
  mergeProgress(objectIn(aside.progress));
  noteUnclaimed(listIn(aside.unclaimed));
  for (const [name, entry] of Object.entries(objectIn(aside.entries))) write(name, entry);
}
