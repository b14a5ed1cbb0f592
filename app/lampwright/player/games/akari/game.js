import { legend } from "./board.js";

export { makeBoard } from "./board.js";
export * as hints from "./hints.js";
export { outcome } from "./rules.js";

export const tagline = "Place bulbs until every square is lit.";

export const levels = { easy: "7×7", medium: "9×9", hard: "10×10" };

export const undoes = true;

export const switches = { clashes: { label: "Show clashes", legend } };

/** The sizes on offer for a puzzle that is made to order. */
export const sizes = ["7x7", "10x10", "12x12", "14x14", "17x17", "20x20", "25x25"];

/** What a lesson asks the learner to do for a step. */
export function task({ place, close }) {
  if (place.length && close.length) return "Put in the bulbs, and dot what is ruled out.";
  if (place.length) return place.length > 1 ? `Put in ${place.length} bulbs.` : "Put in one bulb.";
  return close.length > 1
    ? `Dot ${close.length} squares: tap each twice.`
    : "Dot one square: tap it twice.";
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

export const guide = {
  Rules: [
    "Put bulbs on white squares until every white square is lit.",
    "A bulb shines along its row and column, as far as a black square or the edge.",
    "No bulb may shine on another.",
    "A number says how many bulbs touch its four sides. Corners don’t count.",
  ],
  "First tactics": [
    "Begin at the 4s and 0s: every side of a 4 has a bulb, and no side of a 0 has one.",
    "A 3 with one side blocked is forced, and so is a 2 in a corner.",
    "Look for a square that only one place can light.",
    "Dot the squares that you have ruled out.",
    "A blank black square says nothing about its neighbours.",
  ],
  Controls: [
    "Tap a square for a bulb, again for a dot, and again to clear it.",
    "Hold or right-click a square for a dot, and then drag for many.",
    "Bulbs that shine on each other are crossed out. A number on a red disc has too many bulbs, and one in a broken ring has too few and no side left.",
    "Arrow keys move. Space is a bulb, X is a dot and Backspace clears.",
    "Ctrl+Z undoes, and Ctrl+Shift+Z redoes. On a Mac, use Cmd.",
  ],
};
