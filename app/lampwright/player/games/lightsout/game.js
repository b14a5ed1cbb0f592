import { counted, h } from "../../core/dom.js";
import { makeGrid, squareName } from "../../core/grid.js";
import { lights, movesLeft } from "./rules.js";

export { outcome, score } from "./rules.js";

export const tagline = "A press flips a cross of lights. Turn them all off.";

export const levels = { easy: "4×4", medium: "5×5", hard: "6×6" };

export const task = () => "Press one tile.";

export const cover = {
  puzzle: { width: 4, height: 4, rows: ["0100", "1110", "0101", "0011"] },
  position: { answer: [], dots: [] },
};

export const guide = {
  Rules: [
    "Turn every light off before your moves run out.",
    "A press flips a tile and the tiles above, below, left and right of it.",
    "Par is the fewest presses that clear the board.",
    "A run goes on, stage after stage, until you run out of moves. Quick clears in few moves score most.",
  ],
  "First tactics": [
    "The order of presses makes no difference.",
    "Two presses of one tile cancel, and cost two moves.",
    "Chase the lights down: press below each lit tile, a row at a time. What is left in the last row tells you what the first row needed.",
  ],
  Controls: ["Tap or click a tile.", "Arrow keys move. Space or Enter presses."],
};

export function readings(puzzle, position) {
  const left = movesLeft(puzzle, position);
  const moves = left === Infinity ? { Moves: position.answer.length } : { "Moves left": left };
  return { ...moves, Par: puzzle.par };
}

export const summary = ({ par }, { answer }) =>
  counted(answer.length, "move") + (par === null ? "" : ` (par ${par})`);

export function makeBoard(puzzle, session) {
  const grid = makeGrid(
    puzzle,
    { class: "lightsout", "aria-label": "Lights Out board" },
    (square) => {
      const onclick = () =>
        session.move({ answer: [...session.position.answer, square], dots: [] });
      // A held Enter key would spend every move.
      const onkeydown = (event) => event.key === "Enter" && event.repeat && event.preventDefault();
      return h(
        "div",
        { role: "gridcell" },
        h("button", { tabindex: -1, "aria-label": squareName(square), onclick, onkeydown }),
      );
    },
  );

  /** Only a lesson gives a hint. */
  function draw(position, { hint } = {}) {
    const pointed = (hint?.place ?? hint?.look ?? []).map(String);
    const labels = new Map(hint?.labels?.map(({ square, label }) => [String(square), label]));
    lights(puzzle, position).forEach((line, row) =>
      line.forEach((lit, column) => {
        const tile = grid.controls[row][column];
        tile.setAttribute("aria-pressed", lit);
        tile.toggleAttribute("data-hinted", pointed.includes(String([row, column])));
        tile.dataset.label = labels.get(String([row, column])) ?? "";
      }),
    );
  }

  return { element: grid.element, draw };
}
