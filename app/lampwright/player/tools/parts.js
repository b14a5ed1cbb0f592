// Controls that the desk and the setter's board share.

import { h } from "../core/dom.js";
import { shape } from "../core/grid.js";
import { zoomFrame } from "../table/zoom.js";

/** It does nothing while it is switched off by `enable`, but keeps the keyboard's focus. */
export function button(content, action, attributes = {}) {
  const onclick = () => element.ariaDisabled !== "true" && action();
  const element = h("button", { type: "button", onclick, ...attributes }, content);
  return element;
}

export const enable = (control, isOn) => control.setAttribute("aria-disabled", !isOn);

export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

export const panel = (label, ...content) =>
  h("section", { class: "panel stack", "aria-label": label }, content);

export function form(attributes, action, ...content) {
  function onsubmit(event) {
    event.preventDefault();
    action();
  }
  return h("form", { ...attributes, onsubmit }, content);
}

/** `options` are pairs of a value and its words. */
export function select(options, chosen, attributes = {}) {
  const option = ([value, words]) => h("option", { value, selected: value === chosen }, words);
  return h("select", attributes, options.map(option));
}

/** A fold with a box for a puzzle in any format. */
export function pasteBox(summary, verb, use) {
  const placeholder = "A puzz.link link, a Tatham ID, a typed grid, JSON…";
  const text = h("textarea", { rows: 4, required: true, spellcheck: "false", placeholder });
  async function submit() {
    if (!(await use(text.value))) return;
    [text.value, fold.open] = ["", false];
    fold.firstElementChild.focus();
  }
  const content = form({ class: "stack" }, submit, field("Puzzle", text), h("button", {}, verb));
  const fold = h("details", {}, h("summary", {}, summary), content);
  return fold;
}

/** The player's frame, which pans and zooms a large board. */
export function framedBoard() {
  const zoom = zoomFrame(() => {});
  const element = h("div", { class: "stage", "data-state": "live" }, zoom.element, zoom.bar);
  function show(puzzle, board) {
    shape(element, puzzle);
    zoom.show(board);
  }
  return { element, show, focus: () => element.querySelector("[tabindex='0']")?.focus() };
}
