import { say } from "../../core/words.js";
import { legend } from "./board.js";
import { survey } from "./rules.js";

export { makeBoard } from "./board.js";
export * as hints from "./hints.js";
export { outcome } from "./rules.js";

export const levels = { easy: "7×7", medium: "9×9", hard: "10×10" };

export const undoes = true;

export const switches = { clashes: { label: say("akari.clashes"), legend } };

const LARGE_AREA = 150;
const isLarge = ({ width, height }) => width * height >= LARGE_AREA;

export const hasDotMode = isLarge;

export function readings(puzzle, position) {
  if (!isLarge(puzzle)) return {};
  const squares = survey(puzzle, position).flat();
  return { [say("figure.unlit")]: squares.filter(({ white, lit }) => white && !lit).length };
}

/** The sizes on offer for free play by size and stars. */
export const sizes = ["7x7", "10x10", "12x12", "14x14", "17x17", "20x20", "25x25"];

/** What a lesson asks the learner to do for a step. */
export function task({ place, close }) {
  if (place.length && close.length) return say("akari.task.both");
  if (place.length) return say("akari.task.bulbs", { count: place.length });
  return say("akari.task.dots", { count: close.length });
}

export const cover = {
  puzzle: { width: 5, height: 5, rows: ["...1.", "#....", "..2..", "....#", ".0..."] },
  position: {
    answer: [
      [1, 2],
      [2, 1],
      [0, 4],
    ],
    dots: [
      [4, 0],
      [4, 2],
    ],
  },
};

const step = (key, squares) => ({ labelled_text: say(key), place: [], close: [], ...squares });

// prettier-ignore
const STEPS = [
  step("akari.lesson.aim", { because: [[0, 1]], place: [[0, 1]] }),
  step("akari.lesson.number", { because: [[0, 0]], place: [[1, 0]] }),
  step("akari.lesson.dot", { because: [[2, 2]], close: [[2, 3], [3, 2]] }),
  step("akari.lesson.clash", { place: [[3, 3]] }),
];

export const rulesBoard = { rows: ["2.#.", "....", "#.0.", "#..."], steps: STEPS };
