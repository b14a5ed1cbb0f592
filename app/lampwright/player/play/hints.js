// Finding a hint, and what each of its two stages shows.

import { BRIEFLY, fetchBoardHint, fetchHint } from "../core/api.js";
import { keptSolution } from "../offline/solutions.js";

/** The server reasons from the player's own position. The kept steps stand in for it. */
export async function findHint(game, { puzzle, seed }, position) {
  const kept = await keptSolution(puzzle.id);
  const spare = kept?.steps && game.hints.fromSteps(puzzle, position, kept);
  const options = spare ? BRIEFLY : {};
  try {
    if (seed !== null) return await fetchBoardHint(puzzle, position, options);
    return await fetchHint(puzzle.id, position, options);
  } catch (error) {
    if (spare) return spare;
    throw error;
  }
}

/** Two hints that lead to the same marks are one hint, and are counted once. */
export const nameOfHint = ({ mistakes, place, close }) =>
  [mistakes, place, close].map((squares) => squares.slice(0, 8).join(" ")).join("/");

/** The words and the squares on show: first where to look, and once `explained`, the reason. */
export function onShow(hint) {
  if (!hint.explained) return { text: hint.nudge, look: hint.look };
  const { because, place, close, mistakes, labels, lines } = hint;
  const text = hint.labelled_text || hint.text;
  return { text, because, place, close, mistakes, labels, lines };
}
