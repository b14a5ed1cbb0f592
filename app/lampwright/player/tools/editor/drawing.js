// The setter's board, for one day. The draft stays out of the address, as it may be a coming puzzle.

import { h } from "../../core/dom.js";
import { dayText } from "../../core/time.js";
import { blank } from "../create/draft.js";
import { setter } from "../create/setter.js";
import { button, enable } from "../parts.js";

const FIRST_SIDE = 10;

export function drawingView({ game, notices }, date, day, { draft, use, close }) {
  const done = button("Use it for this day", () => use(board.rows()), { class: "primary" });
  const remark = h("p", { class: "remark" }, "A daily must have exactly one solution.");
  let rows = draft.read() ?? day?.rows ?? blank(FIRST_SIDE, FIRST_SIDE);

  function onchange(next, verdict) {
    if (next !== rows) draft.keep((rows = next));
    enable(done, verdict?.status === "unique");
  }

  const board = setter(game, rows, {
    notices,
    ending: h("div", { class: "panel stack" }, done, remark),
    onchange,
  });
  const title = h("h1", { tabindex: -1 }, `Setting ${dayText(date)}`);
  const top = h("header", { class: "topline" }, title, button("Discard the draft", close));
  return h("div", {}, top, board.element);
}
