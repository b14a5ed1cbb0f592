// Controls and wording that the desk and the setter's board share. Both are in English only.

import { h } from "../core/dom.js";
import { shape } from "../core/grid.js";
import { zoomFrame } from "../table/zoom.js";

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The server's "days.monday: too large" becomes "Monday: too large." */
export const sentence = (detail) =>
  capital(detail.replace(/^(puzzle: |days\.)/, "")).replace(/(?<![.?])$/, ".");

export const field = (label, control) => h("label", label, control);

/** A card with no heading of its own. */
export const region = (label, ...content) =>
  h("section.card.content", { "aria-label": label }, content);

/** A view's heading, with any `series` above it and `controls` beside it. */
export function topline(title, series, ...controls) {
  const eyebrow = series && h("p.eyebrow", series.title, series.draft && " (draft)");
  return h("header.row", h("div", eyebrow, h("h1", { tabindex: -1 }, title)), controls);
}

export function form(classes, action, ...content) {
  function onsubmit(event) {
    event.preventDefault();
    action();
  }
  return h("form", { class: classes, onsubmit }, content);
}

/** A fold with a box for a puzzle in any format. `use(text)` gives whether it took the puzzle. */
export function pasteBox(summary, verb, use) {
  const placeholder = "A puzz.link link, a Tatham ID, a typed grid, JSON…";
  const text = h("textarea", { rows: 4, required: true, spellcheck: "false", placeholder });
  async function submit() {
    if (!(await use(text.value))) return;
    text.value = "";
    fold.open = false;
    fold.firstElementChild.focus();
  }
  const content = form("stack", submit, field("Puzzle", text), h("button", verb));
  const fold = h("details", h("summary", summary), content);
  return fold;
}

/** The player's frame, which pans and zooms a large board. */
export function framedBoard() {
  const zoom = zoomFrame(() => {});
  const element = h("div.stage", { "data-state": "live" }, zoom.element, zoom.bar);
  function show(puzzle, board) {
    shape(element, puzzle);
    zoom.show(board);
  }
  return { element, show };
}
