// Draws an Akari position.

import { h } from "../../core/dom.js";
import { makeGrid, squareName } from "../../core/grid.js";
import { listen } from "./input.js";
import { setOf } from "./marks.js";
import { survey } from "./rules.js";

const MAX_REACH = 8;
const SPOKEN = {
  bulb: "bulb",
  dot: "dot",
  lit: "lit",
  clash: "sees another bulb",
  done: "finished",
  over: "too many bulbs",
  short: "too few bulbs",
  because: "reason for the hint",
  place: "hint: put a bulb here",
  close: "hint: no bulb here",
  mistakes: "hint: this is wrong",
};

export function makeBoard(puzzle, session) {
  const grid = makeGrid(
    puzzle,
    { class: "akari", "aria-label": "Akari board" },
    ([row, column]) => {
      const symbol = puzzle.rows[row][column];
      return h(
        "div",
        { role: "gridcell", tabindex: symbol === "." && -1 },
        /\d/.test(symbol) && symbol,
      );
    },
  );
  if (session) listen(grid, puzzle, session);
  const drawn = new Map();
  let shownHint;

  /** A hint's text names squares by row and column, which nobody should have to count out. */
  function tag(hint) {
    for (const cell of grid.element.querySelectorAll("[data-tag]")) delete cell.dataset.tag;
    for (const [, row, column] of hint?.text.matchAll(/row (\d+), column (\d+)/gi) ?? [])
      grid.controls[row - 1][column - 1].dataset.tag = `${row},${column}`;
  }

  /** On a board that scrolls, a hint's squares may be out of sight. */
  function reveal(hint) {
    const [row, column] = [...hint.mistakes, ...hint.place, ...hint.close][0] ?? [0, 0];
    if (grid.element.closest(".scrolls"))
      grid.controls[row][column].scrollIntoView({ block: "center", inline: "center" });
  }

  function draw(position, { hint, clashes } = {}) {
    const hinted = hint
      ? ["because", "place", "close", "mistakes"].map((key) => [key, setOf(hint[key])])
      : [];
    survey(puzzle, position).forEach((line, row) =>
      line.forEach((facts, column) => {
        const [cell, square] = [grid.controls[row][column], [row, column]];
        const states = [
          ...statesOf(facts, clashes),
          ...hinted.filter(([, has]) => has(square)).map(([key]) => key),
        ];
        const reach = facts.lit && !facts.bulb ? Math.min(facts.across, facts.down, MAX_REACH) : 0;
        // Touching only what changed keeps a move quick on the largest boards.
        if (drawn.get(cell) === `${states} ${reach}`) return;
        drawn.set(cell, `${states} ${reach}`);
        cell.className = states.join(" ");
        cell.style.setProperty("--reach", reach);
        cell.setAttribute("aria-label", `${squareName(square)}: ${describe(facts, states)}`);
      }),
    );
    if (hint === shownHint) return;
    tag(hint);
    if (hint) reveal(hint);
    shownHint = hint;
  }

  return { element: grid.element, draw };
}

function statesOf(facts, clashes) {
  if (!facts.white) {
    // A 0 has its bulbs from the start, but is a clue to work on until its sides are ruled out.
    const shows = facts.state === "done" ? facts.number > 0 || facts.decided : clashes;
    return shows && facts.state ? ["black", facts.state] : ["black"];
  }
  const { bulb, dot, lit, clash, across, down } = facts;
  const states = {
    white: true,
    bulb,
    dot,
    lit,
    clash: clashes && clash,
    across: across < Infinity,
    down: down < Infinity,
  };
  return Object.keys(states).filter((name) => states[name]);
}

function describe({ white, number, bulb, dot, lit }, states) {
  const words = states.filter((name) => !(bulb && name === "lit")).map((name) => SPOKEN[name]);
  if (!white) words.unshift(number === null ? "black" : `black, number ${number}`);
  else if (!bulb && !dot && !lit) words.unshift("unlit");
  return words.filter(Boolean).join(", ");
}
