import { h } from "../../core/dom.js";
import { makeGrid, squareName } from "../../core/grid.js";
import { say } from "../../core/words.js";
import { lights, movesLeft } from "./rules.js";

export { outcome, score } from "./rules.js";

export const levels = { easy: "4×4", medium: "5×5", hard: "6×6" };

export const task = () => say("lightsout.task");

export const cover = {
  puzzle: { width: 4, height: 4, rows: ["0100", "1110", "0101", "0011"] },
  position: { answer: [], dots: [] },
};

const press = (square, key) => ({ labelled_text: say(key), place: [square], close: [] });

export const rulesBoard = {
  rows: ["11000", "10010", "00111", "01010", "11100"],
  steps: [
    press([2, 3], "lightsout.lesson.aim"),
    press([4, 1], "lightsout.lesson.edge"),
    press([0, 0], "lightsout.lesson.corner"),
  ],
};

export function readings(puzzle, position) {
  const left = movesLeft(puzzle, position);
  const [key, moves] =
    left === Infinity ? ["figure.moves", position.answer.length] : ["figure.moves_left", left];
  return { [say(key)]: moves, [say("figure.par")]: puzzle.par };
}

export const summary = ({ par }, { answer }) =>
  say(par === null ? "lightsout.moves" : "lightsout.moves_and_par", { count: answer.length, par });

export function makeBoard(puzzle, session) {
  function cellAt(square) {
    const onclick = () => session.move({ answer: [...session.position.answer, square], dots: [] });
    // A held Enter key would spend every move.
    const onkeydown = (event) => event.key === "Enter" && event.repeat && event.preventDefault();
    const tile = { tabindex: -1, "aria-label": squareName(square), onclick, onkeydown };
    return h("div", { role: "gridcell" }, h("button", tile));
  }
  const attributes = { class: "lightsout", "aria-label": say("lightsout.board") };
  const grid = makeGrid(puzzle, attributes, cellAt);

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
