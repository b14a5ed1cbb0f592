// A board's squares: as lists of [row, column], and as an ARIA grid with one tab stop.

import { h } from "./dom.js";
import { say } from "./words.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const LARGE_AREA = 1000;

export const puzzleOf = (rows) => ({ rows, width: rows[0].length, height: rows.length });

export const sizeText = ({ width, height }) => `${width}×${height}`;

/** The game ID of Tatham's Light Up: B is a wall, and a to z are runs of 1 to 26 white squares. */
export function toId(rows) {
  const run = (whites) => String.fromCharCode(96 + whites.length);
  const squares = rows.join("").replaceAll("#", "B");
  return `${rows[0].length}x${rows.length}:${squares.replace(/\.{1,26}/g, run)}`;
}

/** A test of whether a square is among these. */
export function setOf(squares) {
  const keys = new Set(squares.map(String));
  return (square) => keys.has(String(square));
}

/** The marks that are in just one of two positions. Applied to either, they give the other. */
export function difference(one, other) {
  function of(key) {
    const [inOne, inOther] = [setOf(one[key]), setOf(other[key])];
    return [...one[key], ...other[key]].filter((square) => inOne(square) !== inOther(square));
  }
  return { answer: of("answer"), dots: of("dots") };
}

export const markedSquares = ({ answer, dots }) => [...answer, ...dots];

export const squareName = ([row, column]) =>
  say("common.square", { row: row + 1, column: column + 1 });

/**
 * `makeCell(square)` gives a gridcell. Where it or its button has a tabindex, that is the square's
 * control; the arrow keys jump the other squares.
 */
export function makeGrid(puzzle, attributes, makeCell) {
  const cells = puzzle.rows.map((line, row) =>
    Array.from(line, (_, column) => makeCell([row, column])),
  );
  const controls = cells.map((line) => line.map((cell) => cell.firstElementChild ?? cell));
  const squares = new Map(
    controls.flatMap((line, row) => line.map((each, column) => [each, [row, column]])),
  );
  const takesFocus = (control) => control.hasAttribute("tabindex");
  let stop = controls.flat().find(takesFocus);
  if (stop) stop.tabIndex = 0;

  function onfocusin({ target }) {
    if (!squares.has(target)) return;
    stop.tabIndex = -1;
    stop = target;
    stop.tabIndex = 0;
  }

  function onkeydown(event) {
    if (!Object.hasOwn(ARROWS, event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, across] = ARROWS[event.key];
    let [row, column] = squares.get(stop);
    let control;
    do control = controls[(row += down)]?.[(column += across)];
    while (control && !takesFocus(control));
    control?.focus({ focusVisible: true });
  }

  const counts = { "--columns": puzzle.width, "--rows": puzzle.height };
  const rows = cells.map((line) => h("div", { role: "row" }, line));
  const element = h("div", { role: "grid", ...attributes, ...counts, onfocusin, onkeydown }, rows);
  element.classList.toggle("large", puzzle.width * puzzle.height > LARGE_AREA);
  return { element, controls, squareOf: (control) => squares.get(control) };
}

/** Tells the style sheet what it needs to size a stage for a board. */
export function shape(stage, { width, height }) {
  stage.style.setProperty("--shape", width / height);
  stage.style.setProperty("--across", width);
}
