// Elements, keys and the clipboard. Strings always become text, never markup.

import { say } from "./words.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  check: "M5 12.5l4.5 4.5L19 7.5",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M7 4.5v15l12-7.5z",
  hint: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  share: "M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8",
  clear: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  dots: "M4 4h16v16H4zM12 10.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
};

/**
 * `selector` is a tag and its classes, as in "a.button.quiet". An object of attributes may come
 * before the children: `on…` ones are listeners, `--…` ones are CSS variables, and false and null
 * are left out.
 */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, value);
  }
  element.classList.add(...classes);
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Leaves content that would look the same, so that it keeps the focus and is not read out again. */
export function refill(element, ...children) {
  const fresh = h("div", children);
  if (fresh.innerHTML !== element.innerHTML) fill(element, [...fresh.childNodes]);
}

/** While `enable` has it off, it does nothing. Unlike `disabled`, that keeps the keyboard's focus. */
export function button(content, action, attributes = {}) {
  const onclick = () => element.ariaDisabled !== "true" && action();
  const element = h("button", { type: "button", onclick, ...attributes }, content);
  return element;
}

export const enable = (control, isOn) => control.setAttribute("aria-disabled", !isOn);

/** `options` are pairs of a value and its words. */
export function select(options, chosen, attributes = {}) {
  const option = ([value, words]) => h("option", { value, selected: value === chosen }, words);
  return h("select", attributes, options.map(option));
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

export const icon = (name) =>
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** A row of labelled numbers, from {label: value}. */
export function figures(values) {
  const figure = ([label, value]) => h("div", h("dt", label), h("dd", value ?? "–"));
  return h("dl.figures", Object.entries(values).map(figure));
}

export function card(title, aside, ...content) {
  const header = h("header.row", h("h2", title), aside && h("small", aside));
  return h("section.card", { "aria-label": title }, header, content);
}

/** `rows` are `tr` elements. */
export function dataTable(label, headings, rows) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", { "aria-label": label }, h("thead", h("tr", cells)), h("tbody", rows));
}

/** A game's rules, first tactics and controls. `heading` is a tag. */
export function guideSections(game, heading) {
  function section(part) {
    const lines = say(`${game.name}.${part}`).map((line) => h("li", line));
    return h("section", h(heading, say(`guide.${part}`)), h("ul", lines));
  }
  return h("div.guide.columns", ["rules", "tactics", "controls"].map(section));
}

export const STAR_COUNTS = [1, 2, 3, 4, 5];

export function stars(count) {
  const label = say("common.stars_of_five", { count });
  const attributes = { role: "img", "aria-label": label, title: label };
  return h("span.stars", attributes, "★".repeat(count) + "☆".repeat(5 - count));
}

/** A key's name in lower case. On a layout with no Latin letters, a letter goes by its place. */
export function keyOf({ key = "", code = "" }) {
  const isForeign = /^Key[A-Z]$/.test(code) && /^[^ -~]$/u.test(key);
  return (isForeign ? code.slice(3) : key).toLowerCase();
}

/** Whether the text reached the clipboard, which plain HTTP and some frames do not offer. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
