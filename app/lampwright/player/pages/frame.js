// What surrounds every page: the masthead and the footer, with the theme and the language.

import { h, icon } from "../core/dom.js";
import { publicLink, site } from "../core/site.js";
import { language, say } from "../core/words.js";
import { currentPlayer } from "../saved/player.js";
import { preference, setPreference } from "../saved/profile.js";
import { isBlocked, watch } from "../saved/storage.js";

const query = new URLSearchParams(location.search);

export function applyTheme() {
  const theme = query.get("theme") ?? preference("theme");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
}

function switchTheme() {
  const { dataset } = document.documentElement;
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

function switchLanguage({ target: { value } }) {
  setPreference("language", value);
  const address = new URL(location);
  // Where nothing can be stored, the address carries the choice.
  if (isBlocked()) address.searchParams.set("language", value);
  else address.searchParams.delete("language");
  history.replaceState(history.state, "", address);
  location.reload();
}

function languageSwitch() {
  const option = (code) =>
    h(
      "option",
      { value: code, lang: code, selected: code === language },
      new Intl.DisplayNames(code, { type: "language" }).of(code),
    );
  const attributes = { "aria-label": say("site.language"), onchange: switchLanguage };
  return h("select", attributes, site.languages.map(option));
}

function sayWhatIsSent() {
  const player = currentPlayer();
  const keeping = isBlocked() ? say("site.not_keeping") : player ? "" : say("site.keeping");
  document.querySelector("#keeping")?.replaceChildren(keeping);
  document.querySelector("#sent").textContent = player
    ? say("site.sent_player", player)
    : say("site.sent");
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
  const theme = { class: "quiet", "aria-label": say("site.theme"), onclick: switchTheme };
  document.querySelector(".masthead").append(h("button", theme, icon("theme")));
  if (!site.tool) document.querySelector("footer nav").append(languageSwitch());
  for (const each of document.querySelectorAll(".masthead nav a"))
    if (each.href === publicLink(section)) each.setAttribute("aria-current", "true");
}
