// The page that stands in for one that could not be opened.

import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { publicLink, site } from "../core/site.js";

export function troublePage(error) {
  if (!(error instanceof ApiError)) console.error(error);
  const title = error.refused ? "No puzzle here" : "The puzzle didn’t load";
  let reason = error instanceof ApiError ? error.message : "Check your connection and try again.";
  if (error.status === 404 && site.puzzle)
    reason = "No puzzle has this link. Check that it was copied whole.";
  document.title = `${title} · Lampwright`;
  return h(
    "section",
    { class: "trouble" },
    h("div", { class: "unlit" }),
    h("h1", {}, title),
    h("p", {}, reason[0].toUpperCase() + reason.slice(1)),
    h(
      "div",
      { class: "buttons" },
      !error.refused &&
        h("button", { class: "primary", onclick: () => location.reload() }, "Try again"),
      h(
        "a",
        { class: "button", href: publicLink(""), target: site.embedded && "_blank" },
        "Today’s puzzles",
      ),
    ),
  );
}
