// The setter's board, for one day. The draft stays out of the address, as it may be a coming puzzle.
//
// Credits follow a board through its changes, and through undo. A board that is cleared or
// replaced is another puzzle, and starts with its own.

import { button, enable, h } from "../../core/dom.js";
import { dayText } from "../../core/time.js";
import { blank, isBlank } from "../create/draft.js";
import { setter } from "../create/setter.js";
import { field, region, topline } from "../parts.js";

const FIRST_SIDE = 10;

/** Inputs for a title and an author, by those names. */
export function creditInputs(oninput) {
  const input = (name) => h("input", { name, maxlength: 200, autocomplete: "off", oninput });
  return { title: input("title"), author: input("author") };
}

/** `start` has the `rows`, `title` and `author` to begin with. */
export function drawingView({ series, game, notices }, date, start, { unsaved, use, close }) {
  let rows = start.rows ?? blank(FIRST_SIDE, FIRST_SIDE);
  const creditsOf = new WeakMap();
  const onstart = (board, { title, author }) =>
    creditsOf.set(board, { title: title ?? "", author: author ?? "" });
  const credited = () => ({ rows, ...creditsOf.get(rows) });
  const done = button("Use it for this day", () => use(credited()), { class: "primary" });
  const inputs = creditInputs(({ target }) => {
    creditsOf.get(rows)[target.name] = target.value;
    unsaved.keep(credited());
  });

  function onchange(next, verdict) {
    if (!creditsOf.has(next)) onstart(next, isBlank(next) ? {} : creditsOf.get(rows));
    if (next !== rows) {
      rows = next;
      unsaved.keep(credited());
    }
    for (const input of Object.values(inputs)) input.value = creditsOf.get(rows)[input.name];
    enable(done, verdict?.status === "unique");
  }

  onstart(rows, start);
  const credits = [field("Title", inputs.title), field("Author", inputs.author)];
  const rule = h("small", "A daily must have exactly one solution.");
  const ending = region("Credits", credits, done, rule);
  const top = topline(`Setting ${dayText(date)}`, series, button("Discard the draft", close));
  return h("div.stack", top, setter(game, rows, { notices, ending, onchange, onstart }));
}
