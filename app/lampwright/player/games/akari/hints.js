// What a hint does to a position, how long it holds, and where one comes from with no server.

import { difference, markedSquares, setOf } from "../../core/grid.js";
import { say } from "../../core/words.js";
import { survey, withMark } from "./rules.js";

const NO_SQUARES = { because: [], place: [], close: [], mistakes: [], look: [], labels: [] };

export function apply(hint, position) {
  const mended = withMark(position, hint.mistakes, "empty");
  return withMark(withMark(mended, hint.place, "bulb"), hint.close, "dot");
}

/**
 * A hint about mistakes holds until one of them is touched. A step holds while the player works
 * on its squares and has not finished with them.
 */
export function stands(hint, before, after) {
  const changed = (one, other) => markedSquares(difference(one, other));
  if (changed(before, after).some(setOf(hint.mistakes))) return false;
  const goal = apply(hint, before);
  return !changed(goal, apply(hint, after)).length && changed(goal, after).length > 0;
}

/**
 * Wrong marks first, and else the first step that the player has not taken. Every step before
 * that one is on the board, so its reason holds there.
 */
export function fromSteps(puzzle, position, { solution, steps }) {
  const isBulb = setOf(solution);
  const wrongBulbs = position.answer.filter((square) => !isBulb(square));
  const mistakes = [...wrongBulbs, ...position.dots.filter(isBulb)];
  if (mistakes.length) {
    const nudge = say("hint.something_wrong");
    const text = say("hint.mistakes", { count: mistakes.length });
    return { ...NO_SQUARES, technique: "mistake", nudge, text, mistakes };
  }
  const board = survey(puzzle, position);
  const isTaken = ({ place, close }) =>
    place.every(([row, column]) => board[row][column].bulb) &&
    close.every(([row, column]) => board[row][column].dot || board[row][column].lit);
  const step = steps.find((each) => !isTaken(each));
  return step && { ...NO_SQUARES, ...step };
}
