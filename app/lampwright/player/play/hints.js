// Finding a hint, and what each of its two stages shows.

import { BRIEFLY, call, worded } from "../core/api.js";
import { keptSolution } from "../offline/stock.js";

/** The server reasons from the player's own position. The kept steps stand in for it. */
export async function findHint(game, { puzzle, seed }, position) {
  const kept = await keptSolution(puzzle.id);
  const spare = kept?.steps && game.hints.fromSteps(puzzle, position, kept);
  const board = seed !== null && { game: puzzle.game, puzzle: puzzle.rows.join("\n") };
  const path = worded(board ? "hint" : `puzzles/${puzzle.id}/hint`);
  const body = { ...board, ...position };
  return spare ? call(path, { body, ...BRIEFLY }).catch(() => spare) : call(path, { body });
}

/** Two hints that lead to the same marks are one hint, and are counted once. */
export const nameOfHint = ({ mistakes, place, close }) =>
  [mistakes, place, close].map((squares) => squares.slice(0, 8).join(" ")).join("/");

/** The words and the squares on show: first where to look, and once `explained`, the reason. */
export function onShow(hint) {
  if (!hint.explained) return { text: hint.nudge, look: hint.look };
  return { ...hint, look: [], text: hint.labelled_text || hint.text };
}
