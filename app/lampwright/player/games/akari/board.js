// Draws an Akari position.

import { h } from "../../core/dom.js";
import { makeGrid, squareName } from "../../core/grid.js";
import { listen } from "./input.js";
import { setOf } from "./marks.js";
import { survey } from "./rules.js";

const MAX_REACH = 8;
const HINTED = ["look", "because", "place", "close", "mistakes"];
const SPOKEN = {
  bulb: "bulb",
  dot: "dot",
  lit: "lit",
  clash: "sees another bulb",
  done: "finished",
  over: "too many bulbs",
  short: "too few bulbs",
  look: "hint: look here",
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

  function draw(position, { hint, clashes } = {}) {
    const hinted = HINTED.filter((key) => hint?.[key]).map((key) => [key, setOf(hint[key])]);
    const labels = new Map(hint?.labels?.map(({ square, label }) => [String(square), label]));
    survey(puzzle, position).forEach((line, row) =>
      line.forEach((facts, column) => {
        const [cell, square] = [grid.controls[row][column], [row, column]];
        const roles = hinted.filter(([, has]) => has(square)).map(([key]) => key);
        const states = [...statesOf(facts, clashes), ...roles];
        const label = labels.get(String(square)) ?? "";
        const reach = facts.lit && !facts.bulb ? Math.min(facts.across, facts.down, MAX_REACH) : 0;
        // Touching only what changed keeps a move quick on the largest boards.
        if (drawn.get(cell) === `${states} ${reach} ${label}`) return;
        drawn.set(cell, `${states} ${reach} ${label}`);
        cell.className = states.join(" ");
        cell.style.setProperty("--reach", reach);
        cell.setAttribute("aria-label", `${squareName(square)}: ${describe(facts, states, label)}`);
        cell.toggleAttribute("data-hinted", Boolean(roles.length || label));
        if (label) cell.dataset.label = label;
        else delete cell.dataset.label;
      }),
    );
  }

  return { element: grid.element, draw };
}

/** What the two warnings on a number mean. */
export function legend() {
  const entry = (state, words) => h("span", {}, h("i", { class: state }), words);
  return h("p", { class: "akari-legend" }, entry("over", "too many"), entry("short", "too few"));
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

function describe({ white, number, bulb, dot, lit }, states, label) {
  const words = states.filter((name) => !(bulb && name === "lit")).map((name) => SPOKEN[name]);
  if (!white) words.unshift(number === null ? "black" : `black, number ${number}`);
  else if (!bulb && !dot && !lit) words.unshift("unlit");
  if (label) words.push(`labelled ${label}`);
  return words.filter(Boolean).join(", ");
}
