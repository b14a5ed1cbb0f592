// Asks the server about a draft while it is being drawn, and keeps within the rate limit.
//
// One question is out at a time, always about the latest draft. It waits until the hand has rested,
// and for a second after the one before, which makes at most 60 a minute. Answers are kept, so
// undo and redo ask nothing.

import { toId } from "../../core/grid.js";
import { post } from "../server.js";
import { GAME } from "./draft.js";

const REST_MS = 250;
const GAP_MS = 1000;
const MAX_KEPT = 200;
const MAX_RETRIES = 3;

/** Gives the function to call with each draft. `show` gets a verdict, {error}, or null to wait. */
export function judge(show) {
  const kept = new Map();
  let latest, timer, retries;
  let isAsking = false;
  let notBefore = 0;

  function schedule() {
    clearTimeout(timer);
    if (isAsking || kept.has(latest)) return;
    timer = setTimeout(ask, Math.max(REST_MS, notBefore - performance.now()));
  }

  async function ask() {
    const puzzle = latest;
    [isAsking, notBefore] = [true, performance.now() + GAP_MS];
    const verdict = await post("solve", { game: GAME, puzzle }).catch((error) => ({ error }));
    isAsking = false;
    const wait = verdict.error?.wait;
    if (wait) notBefore = performance.now() + wait * 1000;
    if (!verdict.error) kept.set(puzzle, verdict);
    if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value);
    if (puzzle === latest) show(verdict);
    if (puzzle !== latest || (wait && retries++ < MAX_RETRIES)) schedule();
  }

  return function consider(rows) {
    [latest, retries] = [toId(rows), 0];
    show(kept.get(latest) ?? null);
    schedule();
  };
}
