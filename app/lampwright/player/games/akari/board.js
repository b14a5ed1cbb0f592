// Draws an Akari position.

import { fill, h } from "../../core/dom.js";
import { makeGrid, setOf, squareName } from "../../core/grid.js";
import { say } from "../../core/words.js";
import { listen } from "./input.js";
import { survey } from "./rules.js";

const MAX_REACH = 8;
const HINTED = ["look", "because", "place", "close", "mistakes"];
const UNSPOKEN = ["white", "black", "across", "down", "open"];

export function makeBoard(puzzle, session) {
  function cellAt([row, column]) {
    const symbol = puzzle.rows[row][column];
    const attributes = { role: "gridcell", tabindex: symbol === "." && -1 };
    return h("div", attributes, /\d/.test(symbol) && symbol);
  }
  const grid = makeGrid(puzzle, { class: "akari", "aria-label": say("akari.board") }, cellAt);
  if (session) listen(grid, puzzle, session);
  const drawn = new Map();
  const overlay = h("div.hint-lines", { "aria-hidden": "true" });
  grid.element.append(overlay);

  function draw(position, { hint, clashes } = {}) {
    const hinted = HINTED.filter((key) => hint?.[key]).map((key) => [key, setOf(hint[key])]);
    const lines = hint?.lines ?? [];
    hinted.push(["lines", setOf(lines.flatMap(squaresOn))]);
    fill(overlay, lines.map(stroke));
    const labels = new Map(hint?.labels?.map(({ square, label }) => [String(square), label]));
    survey(puzzle, position).forEach((line, row) =>
      line.forEach((facts, column) => {
        const cell = grid.controls[row][column];
        const square = [row, column];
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

function squaresOn({ start: [top, left], end: [bottom, right] }) {
  const length = bottom - top + right - left + 1;
  return Array.from({ length }, (_, n) => (top === bottom ? [top, left + n] : [top + n, left]));
}

const stroke = ({ start: [top, left], end: [bottom, right] }) =>
  h("i", { "--top": top, "--left": left, "--down": bottom - top, "--along": right - left });

/** What the two warnings on a number mean. */
export function legend() {
  const entry = (state, key) => h("span.buttons", h("i", { class: state }), say(key));
  return h(
    "p.akari-legend.buttons",
    entry("over", "akari.too_many"),
    entry("short", "akari.too_few"),
  );
}

function statesOf(facts, clashes) {
  if (!facts.white) {
    // A 0 has its bulbs from the start, but is a clue to work on until its sides are ruled out.
    const shows = facts.state === "done" ? facts.number > 0 || facts.decided : clashes;
    return shows && facts.state ? ["black", facts.state] : ["black"];
  }
  const marks = ["white", "bulb", "dot", "lit"].filter((name) => facts[name]);
  const beams = ["across", "down"].filter((way) => facts[way] < Infinity);
  return clashes && facts.clash ? [...marks, "clash", ...beams] : [...marks, ...beams];
}

function describe({ white, number, bulb, dot, lit }, states, label) {
  const spoken = states.filter((name) => !UNSPOKEN.includes(name) && !(bulb && name === "lit"));
  if (!white) spoken.unshift(number === null ? "black" : "number");
  else if (!bulb && !dot && !lit) spoken.unshift("unlit");
  if (label) spoken.push("label");
  const words = spoken.map((name) => say(`akari.square.${name}`, { number, label }));
  return words.join(say("akari.square.between"));
}
