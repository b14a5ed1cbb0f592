// The page that stands in for one that could not be opened.

import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { link, outward, setTitle, site } from "../core/site.js";

/** For an error that the server answered the address itself with. */
export function errorPage(status) {
  if (status >= 500) return trouble("Something went wrong", "Try again in a moment.", true);
  return trouble("No page here", "Nothing has this address. Check that it was copied whole.");
}

export function troublePage(error) {
  if (error.refusal) return trouble("No puzzle here", error.message);
  if (!(error instanceof ApiError)) console.error(error);
  const reason = error instanceof ApiError ? error.message : "Check your connection and try again.";
  return trouble("The puzzle didn’t load", reason, true);
}

function trouble(title, reason, mayPass = false) {
  const retry = () => location.reload();
  if (mayPass) addEventListener("online", retry);
  setTitle(title);
  const game = [...site.titles.keys()].find((name) => location.pathname.endsWith(`/${name}`));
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
      mayPass && h("button", { class: "primary", onclick: retry }, "Try again"),
      h("a", { class: "button", ...wayOn }, "Today’s puzzles"),
    ),
  );
}
