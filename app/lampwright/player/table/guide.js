// A game's rules, first tactics and controls, in words.

import { h } from "../core/dom.js";

export function guideSections(game, heading) {
  const section = ([title, lines]) =>
    h(
      "section",
      {},
      h(heading, {}, title),
      h(
        "ul",
        {},
        lines.map((line) => h("li", {}, line)),
      ),
    );
  return h("div", { class: "guide" }, Object.entries(game.guide).map(section));
}
