// What surrounds every page: the masthead and the footer, with the theme and the language. And what
// stands in for a page that could not be opened.

import { reasonOf } from "../core/api.js";
import { button, h, icon } from "../core/dom.js";
import { link, outward, publicLink, query, reload, setTitle, site } from "../core/site.js";
import { language, say } from "../core/words.js";
import { currentPlayer } from "../saved/player.js";
import { preference, setPreference } from "../saved/profile.js";
import { isBlocked, watch } from "../saved/storage.js";

const { dataset } = document.documentElement;

export function applyTheme() {
  const theme = query.get("theme") ?? preference("theme");
  if (theme === "light" || theme === "dark") dataset.theme = theme;
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  // Switching back to the system's theme means following it again.
  setPreference("theme", dataset.theme === system ? null : dataset.theme);
}

/** The site's languages in order of choice: the address's, the player's, then the browser's. */
export function wantedLanguages() {
  if (site.tool) return ["en"];
  const browsers = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  const wanted = [query.get("language"), preference("language"), ...browsers, ...site.languages];
  return [...new Set(wanted)].filter((code) => site.languages.includes(code));
}

function languageSwitch() {
  function onchange({ target: { value } }) {
    setPreference("language", value);
    const address = new URL(location);
    // Where nothing can be stored, the address carries the choice.
    if (isBlocked()) address.searchParams.set("language", value);
    else address.searchParams.delete("language");
    history.replaceState(history.state, "", address);
    reload();
  }
  function option(code) {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
    return h("option", { value: code, lang: code, selected: code === language }, name);
  }
  return h("select", { "aria-label": say("site.language"), onchange }, site.languages.map(option));
}

function sayWhatIsSent() {
  const player = currentPlayer();
  const keeping = isBlocked() ? say("site.not_keeping") : player ? "" : say("site.keeping");
  const sent = player ? say("site.sent_player", player) : say("site.sent");
  document.querySelector("#keeping")?.replaceChildren(keeping);
  document.querySelector("#sent").replaceChildren(sent);
}

/** `section` is the first part of the page's path. */
export function fillFrame(section) {
  for (const each of document.querySelectorAll("[data-say]"))
    each.textContent = say(each.dataset.say);
  for (const each of document.querySelectorAll("[data-say-label]"))
    each.setAttribute("aria-label", say(each.dataset.sayLabel));
  sayWhatIsSent();
  watch("player", sayWhatIsSent);
  if (site.embedded) return;
  const attributes = { class: "quiet", "aria-label": say("site.theme") };
  document.querySelector(".masthead").append(button(icon("theme"), switchTheme, attributes));
  if (!site.tool) document.querySelector("footer nav").append(languageSwitch());
  for (const each of document.querySelectorAll(".masthead nav a"))
    if (each.href === publicLink(section)) each.setAttribute("aria-current", "true");
}

/** For an error that the server answered the address itself with. */
export function errorPage(status) {
  if (status >= 500) return trouble(say("error.wrong_title"), say("error.server"), true);
  return trouble(say("error.no_page_title"), say("error.no_page"));
}

export function troublePage(error) {
  if (error.refusal) return trouble(say("error.no_puzzle_title"), error.message);
  return trouble(say("error.not_loaded_title"), reasonOf(error, say("error.unreachable")), true);
}

function trouble(title, reason, mayPass) {
  if (mayPass) addEventListener("online", reload);
  setTitle(title);
  const game = site.games.find((name) => location.pathname.endsWith(`/${name}`));
  const buttons = h(
    "div.buttons",
    mayPass && button(say("common.try_again"), reload, { class: "primary" }),
    h("a.button", site.embedded && game ? { href: link(game) } : outward(""), say("home.title")),
  );
  return h("section.trouble.content", h("h1", title), h("p", reason), buttons);
}
