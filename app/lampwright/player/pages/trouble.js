// The page that stands in for one that could not be opened.

import { reasonOf } from "../core/api.js";
import { h } from "../core/dom.js";
import { link, outward, setTitle, site } from "../core/site.js";
import { say } from "../core/words.js";

/** For an error that the server answered the address itself with. */
export function errorPage(status) {
  if (status >= 500) return trouble(say("error.wrong_title"), say("error.wrong"), true);
  return trouble(say("error.no_page_title"), say("error.no_page"));
}

export function troublePage(error) {
  if (error.refusal) return trouble(say("error.no_puzzle_title"), error.message);
  return trouble(say("error.not_loaded_title"), reasonOf(error, say("error.not_loaded")), true);
}

function trouble(title, reason, mayPass = false) {
  const retry = () => location.reload();
  if (mayPass) addEventListener("online", retry);
  setTitle(title);
  const game = site.games.find((name) => location.pathname.endsWith(`/${name}`));
  const wayOn = site.embedded && game ? { href: link(game) } : outward("");
  return h(
    "section",
    { class: "trouble" },
    h("div", { class: "unlit" }),
    h("h1", {}, title),
    h("p", {}, reason),
    h(
      "div",
      { class: "buttons" },
      mayPass && h("button", { class: "primary", onclick: retry }, say("common.try_again")),
      h("a", { class: "button", ...wayOn }, say("home.title")),
    ),
  );
}
