// The setter's board, for one day. The draft stays out of the address, as it may be a coming puzzle.
//
// Credits follow a board through its changes, and through undo. A board that is cleared or
// replaced is another puzzle, and starts with its own.

import { h } from "../../core/dom.js";
import { dayText } from "../../core/time.js";
import { blank, isBlank } from "../create/draft.js";
import { setter } from "../create/setter.js";
import { button, enable, field } from "../parts.js";

const FIRST_SIDE = 10;
export const MAX_CREDIT = 200;

/** `start` has the `rows`, `title` and `author` to begin with, unless a `draft` was left. */
export function drawingView({ series, game, notices }, date, start, { draft, use, close }) {
  const left = draft.read();
  const first = left?.rows ? left : start;
  let rows = first.rows ?? blank(FIRST_SIDE, FIRST_SIDE);
  const creditsOf = new WeakMap();
  const onstart = (board, { title, author }) =>
    creditsOf.set(board, { title: title ?? "", author: author ?? "" });
  const credited = () => ({ rows, ...creditsOf.get(rows) });

  function box(name) {
    function oninput({ target }) {
      creditsOf.get(rows)[name] = target.value;
      draft.keep(credited());
    }
    return h("input", { maxlength: MAX_CREDIT, oninput });
  }
  const boxes = { title: box("title"), author: box("author") };
  const done = button("Use it for this day", () => use(credited()), { class: "primary" });

  function onchange(next, verdict) {
    if (!creditsOf.has(next)) {
      if (isBlank(next)) onstart(next, {});
      else creditsOf.set(next, creditsOf.get(rows));
    }
    if (next !== rows) {
      rows = next;
      draft.keep(credited());
    }
    for (const [name, input] of Object.entries(boxes)) input.value = creditsOf.get(rows)[name];
    enable(done, verdict?.status === "unique");
  }

  onstart(rows, first);
  const ending = h(
    "div",
    { class: "panel stack" },
    field("Title", boxes.title),
    field("Author", boxes.author),
    done,
    h("p", { class: "remark" }, "A daily must have exactly one solution."),
  );
  const board = setter(game, rows, { notices, ending, onchange, onstart });
  const title = h("h1", { tabindex: -1 }, `Setting ${dayText(date)}`);
  const heading = h("div", {}, h("p", { class: "eyebrow" }, series.title), title);
  const top = h("header", { class: "topline" }, heading, button("Discard the draft", close));
  return h("div", {}, top, board.element);
}
