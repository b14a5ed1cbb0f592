// Picks the page that the address names.

import { h, icon } from "./core/dom.js";
import { sendWaiting } from "./core/outbox.js";
import { preference, setPreference } from "./core/profile.js";
import { site } from "./core/site.js";
import { troublePage } from "./pages/trouble.js";

async function page() {
  const query = new URLSearchParams(location.search);
  if (
    site.puzzle ||
    (site.game && (site.embedded || ["level", "date", "free"].some((key) => query.has(key))))
  ) {
    return (await import("./pages/play.js")).playPage(query);
  }
  if (site.game) return (await import("./pages/menu.js")).menuPage();
  return (await import("./pages/home.js")).homePage();
}

function applyTheme() {
  const theme = new URLSearchParams(location.search).get("theme") ?? preference("theme");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  // Switching back to the system's theme means following it again.
  setPreference("theme", dataset.theme === system ? null : dataset.theme);
}

applyTheme();
if (!site.embedded) {
  const label = "Switch between the light and dark themes";
  const button = h(
    "button",
    { class: "quiet", "aria-label": label, onclick: switchTheme },
    icon("theme"),
  );
  document.querySelector(".masthead").append(button);
}

// A page that Back restores from the browser's memory would show stale progress.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("online", () => sendWaiting());

page()
  .catch(troublePage)
  .then((content) => {
    const main = document.querySelector("main");
    main.replaceChildren(content);
    main.removeAttribute("aria-busy");
    sendWaiting();
  });
