// The server's verdict on a draft: asking for it while the draft is drawn, and putting it in words.

import { h, stars } from "../../core/dom.js";
import { toId } from "../../core/grid.js";
import { counted } from "../parts.js";
import { post } from "../server.js";
import { GAME, isBlank } from "./draft.js";

const DEBOUNCE_MS = 250;
const GAP_MS = 1000;
const MAX_RETRIES = 3;
const MOST_COUNTED = 100;

/** Why a board is not yet a puzzle, for whoever is about to share or play it. */
export const FLAWS = {
  unsolvable: "has no solution, so it cannot be finished",
  multiple: "has more than one solution, so it cannot be solved by logic alone",
  unknown: "could not be checked in time, so it may have no solution",
};

export const fetchVerdict = (puzzle) => post("solve", { game: GAME, puzzle });

/**
 * Gives the function to call with each draft. `show` gets a verdict, {error}, or null to wait.
 * To keep within the rate limit, one request is out at a time, about the latest draft, and at most
 * one a second.
 */
export function judge(show) {
  let latest, timer, retries;
  let isAsking = false;
  let notBefore = 0;

  function schedule() {
    clearTimeout(timer);
    if (!isAsking) timer = setTimeout(ask, Math.max(DEBOUNCE_MS, notBefore - performance.now()));
  }

  async function ask() {
    const puzzle = latest;
    isAsking = true;
    notBefore = performance.now() + GAP_MS;
    const verdict = await fetchVerdict(puzzle).catch((error) => ({ error }));
    isAsking = false;
    const wait = verdict.error?.wait;
    if (wait) notBefore = performance.now() + wait * 1000;
    if (puzzle === latest) show(verdict);
    if (puzzle !== latest || (wait && retries++ < MAX_RETRIES)) schedule();
  }

  return function consider(rows) {
    latest = toId(rows);
    retries = 0;
    show(null);
    schedule();
  };
}

/** Gives a heading and a line below it. */
export function verdictWords(verdict, rows) {
  if (isBlank(rows))
    return ["A blank board", "Draw some walls, and then number them yourself or have it done."];
  if (!verdict) return ["Checking…", ""];
  if (verdict.error) return ["Not checked", verdict.error.message];
  const { status, solutions, ambiguous } = verdict;
  if (status === "unique") {
    const rating = verdict.stars
      ? `${counted(verdict.stars, "star")}, difficulty ${verdict.difficulty}.`
      : "It is too hard to rate in the time allowed.";
    const heading = [h("span", "One solution"), " ", verdict.stars && stars(verdict.stars)];
    return [heading, `${rating} It is ready to play.`];
  }
  if (status === "multiple") {
    const count = solutions >= MOST_COUNTED ? `${MOST_COUNTED} or more` : (solutions ?? "Several");
    const where = ambiguous ? `They differ on the ${ambiguous.length} striped squares. ` : "";
    return [`${count} solutions`, `${where}Add a number or a wall.`];
  }
  if (status === "unsolvable")
    return ["No solution", "The numbers contradict each other. Undo, or repair the draft."];
  return ["Too hard to tell", "The solver ran out of time. More walls or numbers will help it."];
}
