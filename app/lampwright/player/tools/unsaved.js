// Unfinished work, kept until the tab closes so that Back or a reload does not lose it.

import { tryStorage } from "../core/site.js";

const PREFIX = "lampwright-draft:";

export const unsavedWork = (name) => ({
  read: () => tryStorage(() => JSON.parse(sessionStorage.getItem(PREFIX + name))),
  keep: (value) => tryStorage(() => sessionStorage.setItem(PREFIX + name, JSON.stringify(value))),
  drop: () => tryStorage(() => sessionStorage.removeItem(PREFIX + name)),
});

function keysOf(kind) {
  const keys = tryStorage(() => Object.keys(sessionStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + kind));
}

export const hasUnsaved = (kind) => keysOf(kind).length > 0;

export const dropAllUnsaved = () => keysOf("").forEach((key) => sessionStorage.removeItem(key));
