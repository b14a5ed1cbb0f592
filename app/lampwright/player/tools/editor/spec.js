// One weekday of a plan: whether it has a puzzle, its size, how hard it is, and any other options.

import { h, select, STAR_COUNTS } from "../../core/dom.js";
import { site } from "../../core/site.js";
import { WEEKDAYS } from "../../core/time.js";
import { capital, counted, field } from "../parts.js";

const FIRST_SIZES = ["7x7", "9x9", "10x10", "10x10", "14x14", "17x17", "12x12"];
const FIRST_STARS = [1, 2, 2, 3, 3, 4, 2];

/** A week that climbs. A game that offers `sizes` is made to order by stars. */
export function firstPlan(game) {
  const spec = (index) =>
    game.sizes
      ? { size: FIRST_SIZES[index], stars: FIRST_STARS[index] }
      : { level: site.levels[Math.max(0, FIRST_STARS[index] - 2)] };
  return Object.fromEntries(WEEKDAYS.map((weekday, index) => [weekday, spec(index)]));
}

/** Gives the row, and its `spec()`: null for a day off, and the one given until it is edited. */
export function specRow(game, weekday, given) {
  const { size = "", ...rest } = given ?? firstPlan(game).monday;
  const choices = [
    ...(game.sizes ? STAR_COUNTS : []).map((count) => [`stars=${count}`, counted(count, "star")]),
    ...site.levels.map((level) => [`level=${level}`, capital(level)]),
  ];
  const pairs = Object.entries(rest).map(([key, value]) => `${key}=${written(value)}`);
  const chosen = pairs.find((pair) => choices.some(([value]) => value === pair)) ?? "";
  const others = pairs.filter((pair) => pair !== chosen).join(" ");
  const runs = h("input", { type: "checkbox", checked: Boolean(given), onchange: draw });
  const inputs = {
    Size: h("input", { value: [size].flat().join("x"), placeholder: "Usual" }),
    Rating: select([...choices, ["", "By the options"]], chosen),
    Options: h("input", { value: others, autocapitalize: "none", spellcheck: "false" }),
  };
  const texts = () => Object.values(inputs).map(({ value }) => value.trim());
  const first = String(texts());

  function draw() {
    for (const input of Object.values(inputs)) input.disabled = !runs.checked;
  }

  function spec() {
    if (!runs.checked) return null;
    if (given && String(texts()) === first) return given;
    const [across, rating, options] = texts();
    const words = `${rating} ${options}`.replace(/\s*=\s*/g, "=").match(/\S+/g) ?? [];
    const entries = words
      .map((word) => word.split("="))
      .map(([key, text = ""]) => [key, read(key, text)]);
    const sides = across.replace(/\s*[×xX]\s*/, "x");
    return { ...(sides && { size: sides }), ...Object.fromEntries(entries) };
  }

  draw();
  const fields = Object.entries(inputs).map(([label, input]) => field(label, input));
  const attributes = { role: "group", "aria-label": weekday };
  const element = h("div", attributes, h("label", runs, weekday), fields);
  return { element, spec };
}

const written = (value) =>
  typeof value === "string" && !/\s/.test(value) ? value : JSON.stringify(value);

/** Numbers and lists are JSON. The digits of `numbers=12` are a word, and not twelve. */
function read(key, text) {
  try {
    return key === "numbers" && /^\d+$/.test(text) ? text : JSON.parse(text);
  } catch {
    return text;
  }
}
