// Puts the server's verdict on a draft into words.

import { h, stars } from "../../core/dom.js";
import { counted } from "../english.js";
import { isBlank } from "./draft.js";

const MOST_COUNTED = 100;

/** Gives a heading and a line below it. */
export function verdictWords(verdict, rows) {
  if (isBlank(rows))
    return ["A blank board", "Draw some walls, and then number them yourself or have it done."];
  if (!verdict) return ["Checking…", ""];
  if (verdict.error) return ["Not checked", verdict.error.message];
  if (verdict.status === "unique") return unique(verdict);
  if (verdict.status === "multiple") return multiple(verdict);
  if (verdict.status === "unsolvable")
    return ["No solution", "The numbers contradict each other. Undo, or repair the draft."];
  return ["Too hard to tell", "The solver ran out of time. More walls or numbers will help it."];
}

function unique(verdict) {
  const rating = verdict.stars
    ? `${counted(verdict.stars, "star")}, difficulty ${verdict.difficulty}.`
    : "It is too hard to rate in the time allowed.";
  const heading = [h("span", {}, "One solution"), " ", verdict.stars && stars(verdict.stars)];
  return [heading, `${rating} It is ready to play.`];
}

function multiple({ solutions, ambiguous }) {
  const count = solutions >= MOST_COUNTED ? `${MOST_COUNTED} or more` : (solutions ?? "Several");
  const where = ambiguous ? `They differ on the ${ambiguous.length} striped squares. ` : "";
  return [`${count} solutions`, `${where}Add a number or a wall.`];
}

/** Why a board is not yet a puzzle, for whoever is about to share or play it. */
export const FLAWS = {
  unsolvable: "has no solution, so it cannot be finished",
  multiple: "has more than one solution, so it cannot be solved by logic alone",
  unknown: "could not be checked in time, so it may have no solution",
};
