// Picks the page that the address names. The server sends the same HTML for all of them, so one
// kept copy serves every address when there is no network.

import { h, icon } from "./core/dom.js";
import { publicLink, site } from "./core/site.js";
import { guardDoubleTaps } from "./core/taps.js";
import { prepareForOffline } from "./offline/prepare.js";
import { errorPage, troublePage } from "./pages/trouble.js";
import { sendWaiting } from "./saved/outbox.js";
import { preference, setPreference } from "./saved/profile.js";
import { isBlocked } from "./saved/storage.js";
import { upgrade } from "./saved/upgrade.js";
import { reportHeight } from "./table/host.js";

const PLAY_KEYS = ["level", "date", "free", "stars", "needs"];

const { tool } = document.body.dataset;
const query = new URLSearchParams(location.search);
const [section, ...rest] = location.pathname.slice(site.root.length).split("/").filter(Boolean);

async function page() {
  upgrade();
  if (site.status) return errorPage(site.status);
  if (tool) return (await import(`./tools/${tool}/page.js`)).toolPage();
  if (!section) return (await import("./pages/home.js")).homePage();
  if (section === "p") return (await import("./pages/play.js")).linkPage(rest[0]);
  if (section === "learn") return (await import("./pages/learn.js")).learnPage(...rest);
  if (site.embedded || PLAY_KEYS.some((key) => query.has(key)))
    return (await import("./pages/play.js")).playPage(section, query);
  return (await import("./pages/menu.js")).menuPage(section);
}

function applyTheme() {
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

function dressSite() {
  const label = "Switch between the light and dark themes";
  const theme = { class: "quiet", "aria-label": label, onclick: switchTheme };
  document.querySelector(".masthead").append(h("button", theme, icon("theme")));
  for (const each of document.querySelectorAll(".masthead nav a"))
    if (each.href === publicLink(section)) each.setAttribute("aria-current", "true");
  if (isBlocked())
    document.querySelector("#keeping").textContent = "This browser is not keeping your progress.";
}

applyTheme();
guardDoubleTaps();
if (site.embedded) reportHeight();
else dressSite();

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
    if (!site.embedded && !tool) prepareForOffline();
  });
