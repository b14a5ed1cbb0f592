// The board that is drawn on, by pointer or by keys.
//
// A stroke lays the chosen symbol, or takes it off if it began on one. A finger draws as a mouse
// does, except on a board so large that it must pan: there it taps.

import { h, keyOf } from "../../core/dom.js";
import { makeGrid, puzzleOf, setOf, squareName } from "../../core/grid.js";
import { survey } from "../../games/akari/rules.js";

const KEYS = { "#": "#", b: "#", w: "#", ".": ".", backspace: ".", delete: "." };
const SPOKEN = {
  ambiguous: "ambiguous",
  bulb: "bulb",
  short: "too few free sides",
  changed: "changed by the repair",
};

/** The `setter` gives the `rows()` and the `pen()`, and can `put(square, symbol, options)`. */
export function makeCanvas(setter) {
  const attributes = { class: "akari canvas", "aria-label": "Draft" };
  const makeCell = () => h("div", { role: "gridcell", tabindex: -1 });
  const { element, controls, squareOf } = makeGrid(puzzleOf(setter.rows()), attributes, makeCell);
  let stroke = null;
  let isTapSpent = false;

  /** The same symbol again takes it off: a number leaves its wall, and a wall a white square. */
  function toggled([row, column], symbol) {
    if (setter.rows()[row][column] !== symbol) return symbol;
    return /\d/.test(symbol) ? "#" : ".";
  }

  function paint(x, y) {
    const square = squareOf(document.elementFromPoint(x, y));
    if (!square) return;
    // A stroke of walls passes over numbers, once it has left the square on which it began.
    const isNumber = /\d/.test(setter.rows()[square[0]][square[1]]);
    if (stroke.symbol === "#" && isNumber && stroke.moved) return;
    if (setter.put(square, stroke.symbol, { joined: stroke.moved })) stroke.moved = true;
  }

  element.addEventListener("pointerdown", (event) => {
    const square = squareOf(event.target);
    const pans = event.pointerType !== "mouse" && element.closest(".scrolls");
    stroke = null;
    isTapSpent = !pans;
    if (!square || pans || !event.isPrimary || event.button === 1) return;
    const symbol = event.button === 2 ? "." : toggled(square, setter.pen());
    const drags = !/\d/.test(setter.pen()) || event.button === 2;
    const moved = setter.put(square, symbol);
    stroke = drags ? { symbol, moved, x: event.clientX, y: event.clientY } : null;
  });

  element.addEventListener("pointermove", ({ buttons, clientX, clientY, isPrimary }) => {
    if (!buttons) stroke = null;
    if (!stroke || !isPrimary) return;
    // A fast pointer reports few places, so walk the line between them.
    const [across, down] = [clientX - stroke.x, clientY - stroke.y];
    const steps = Math.ceil(Math.hypot(across, down) / 8);
    for (let step = 1; step <= steps; step++)
      paint(stroke.x + (across * step) / steps, stroke.y + (down * step) / steps);
    Object.assign(stroke, { x: clientX, y: clientY });
  });

  element.addEventListener("pointerleave", () => (stroke = null));
  element.addEventListener("contextmenu", (event) => event.preventDefault());

  // A screen reader's click has a detail of 0, and no pointer before it.
  element.addEventListener("click", ({ target, detail }) => {
    const square = squareOf(target);
    if (square && (!isTapSpent || detail === 0)) setter.put(square, toggled(square, setter.pen()));
  });

  element.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const square = squareOf(event.target);
    const isPen = key === " " || key === "enter";
    const symbol = isPen ? setter.pen() : /^[0-4]$/.test(key) ? key : KEYS[key];
    if (!symbol || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) setter.put(square, toggled(square, symbol));
  });

  /** Each of the marks is a list of squares. */
  function draw({ ambiguous, bulbs, changed }) {
    const [isAmbiguous, isChanged] = [setOf(ambiguous), setOf(changed)];
    survey({ rows: setter.rows() }, { answer: bulbs, dots: [] }).forEach((line, row) =>
      line.forEach(({ white, number, bulb, lit }, column) => {
        const cell = controls[row][column];
        const square = [row, column];
        const states = {
          white,
          black: !white,
          bulb,
          lit,
          ambiguous: white && isAmbiguous(square),
          short: number > freeSides(setter.rows(), square),
          changed: isChanged(square),
        };
        const names = Object.keys(states).filter((name) => states[name]);
        const kind = white ? "white" : number === null ? "wall" : `wall, number ${number}`;
        const words = [kind, ...names.map((name) => SPOKEN[name]).filter(Boolean)];
        const label = `${squareName(square)}: ${words.join(", ")}`;
        if (cell.className !== names.join(" ")) cell.className = names.join(" ");
        if (cell.ariaLabel === label) return;
        cell.setAttribute("aria-label", label);
        cell.textContent = number ?? "";
      }),
    );
  }

  return { element, draw };
}

function freeSides(rows, [row, column]) {
  const [above, line, below] = [rows[row - 1], rows[row], rows[row + 1]];
  const sides = [above?.[column], below?.[column], line[column - 1], line[column + 1]];
  return sides.filter((symbol) => symbol === ".").length;
}
