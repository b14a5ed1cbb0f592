// Versioned entries in localStorage. What cannot or must not be written there lives in memory.

import { tryStorage } from "../core/site.js";

const VERSION = 1;
const memory = new Map();
let prefix = "lampwright:";
let epoch = stored("epoch")?.id;

/** From here on, this page sees only the entries that are saved under a further prefix. */
export function addPrefix(name) {
  prefix += name;
  epoch = stored("epoch")?.id;
}

/** Cuts off every open page, so that what one player left there cannot reach the next. */
export const endEpoch = () => write("epoch", { id: Math.random() });

/** Whether this page has been cut off. It then changes nothing in storage. */
export const isStale = () => stored("epoch")?.id !== epoch;

export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const objectIn = (value) => (isObject(value) ? value : {});

export const listIn = (value) => (Array.isArray(value) ? value : []);

export const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

export const countIn = (value) => (isCount(value) ? value : null);

export const pairsIn = (value) => Object.entries(objectIn(value));

export const isBlocked = () => !tryStorage(() => localStorage);

function stored(name) {
  return tryStorage(() => JSON.parse(localStorage.getItem(prefix + name)));
}

/** A later release's entry is never read, replaced or removed. */
const isNewer = (name) => stored(name)?.version > VERSION;

const mayChange = (name) => !isNewer(name) && !isStale();

export function read(name) {
  const entry = memory.has(name) ? structuredClone(memory.get(name)) : stored(name);
  return entry?.version === VERSION ? entry : null;
}

export function write(name, value) {
  const entry = { ...value, version: VERSION };
  memory.set(name, entry);
  if (!mayChange(name)) return;
  // If this fails, the copy in memory serves until the page closes.
  tryStorage(() => {
    localStorage.setItem(prefix + name, JSON.stringify(entry));
    memory.delete(name);
  });
}

/** Starts from what is stored at this moment, so that two tabs add to each other's changes. */
export function update(name, change) {
  const entry = read(name) ?? {};
  write(name, { ...entry, ...change(entry) });
}

export function remove(name) {
  memory.delete(name);
  if (stored(name) !== null && mayChange(name)) localStorage.removeItem(prefix + name);
}

/** Whether an entry will outlive this page. */
export const isKept = (name) => !memory.has(name);

/** The entries whose names start with `kind`, as [name, entry], the latest `at` first. */
export function entries(kind) {
  const keys = isBlocked() ? [] : Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  return [...new Set([...memory.keys(), ...keys.map((key) => key.slice(prefix.length))])]
    .filter((name) => name.startsWith(kind))
    .map((name) => [name, read(name)])
    .filter(([, entry]) => entry)
    .sort(([, a], [, b]) => b.at - a.at);
}

/** A text that changes when any entry of these kinds does. */
export const snapshot = (...kinds) => JSON.stringify(kinds.map(entries));

/**
 * Removes entries of a kind beyond a count, or a total size in characters. Those of least `worth`
 * go first, and of those the oldest.
 */
export function prune(kind, maxCount, maxSize, worth = () => 0) {
  let size = 0;
  const ranked = entries(kind).sort(([, a], [, b]) => worth(b) - worth(a));
  ranked.forEach(([name, entry], index) => {
    size += JSON.stringify(entry).length;
    if (index >= maxCount || (index > 0 && size > maxSize)) remove(name);
  });
}

/** Calls back when another tab, or `announce`, changes an entry whose name starts with `kind`. */
export function watch(kind, callback) {
  addEventListener("storage", (event) => event.key?.startsWith(prefix + kind) && callback());
}

/** Tells this tab of its own change, as the browser tells other tabs. */
export const announce = (name) =>
  dispatchEvent(new StorageEvent("storage", { key: prefix + name }));
