// A game's rules, first tactics and controls, in words.

import { h } from "../core/dom.js";
import { say } from "../core/words.js";

export function guideSections(game, heading) {
  const section = (part) =>
    h(
      "section",
      {},
      h(heading, {}, say(`guide.${part}`)),
      h(
        "ul",
        {},
        say(`${game.name}.${part}`).map((line) => h("li", {}, line)),
      ),
    );
  return h("div", { class: "guide" }, ["rules", "tactics", "controls"].map(section));
}
