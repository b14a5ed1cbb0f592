// Picks the page that the address names. The server sends the same HTML for all of them, so one
// kept copy serves every address when there is no network.

import { fill } from "./core/dom.js";
import { guardDoubleTaps } from "./core/gestures.js";
import { query, site } from "./core/site.js";
import { loadLanguage } from "./core/words.js";
import { prepareForOffline } from "./offline/prepare.js";
import { applyTheme, errorPage, fillFrame, troublePage, wantedLanguages } from "./pages/frame.js";
import { isStale, watch } from "./saved/storage.js";
import { sendWaiting, sync } from "./saved/sync.js";
import { upgrade } from "./saved/upgrade.js";

const PLAY_KEYS = ["level", "date", "free", "stars", "needs", "board"];

const [section, ...rest] = location.pathname.slice(site.root.length).split("/").filter(Boolean);

/** The module whose `page` shows this address. */
function pageModule() {
  if (site.tool) return `tools/${site.tool}/page`;
  if (!section) return "pages/home";
  if (section === "groups" && rest[0]) return "pages/group";
  if (["me", "groups", "learn"].includes(section)) return `pages/${section}`;
  if (section === "p" || site.embedded) return "pages/play";
  if (section === "s") return query.get("date") ? "pages/play" : "pages/series";
  return PLAY_KEYS.some((key) => query.has(key)) ? "pages/play" : "pages/menu";
}

async function openPage() {
  if (site.embedded) await (await import("./account/host.js")).meetHost();
  upgrade();
  if (site.status) return errorPage(site.status);
  const { page } = await import(`./${pageModule()}.js`);
  return page(section, ...rest);
}

function catchUp() {
  sendWaiting();
  sync();
}

applyTheme();
guardDoubleTaps();
await loadLanguage(wantedLanguages());
fillFrame(section);

// A page that Back restores from the browser's memory would show stale progress.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// Another tab has changed the player.
watch("epoch", () => isStale() && location.reload());
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || sync());

// Awaiting this would hold back the first drawing, which waits for this script.
openPage()
  .catch(troublePage)
  .then((content) => {
    fill(document.querySelector("main"), content).removeAttribute("aria-busy");
    catchUp();
    if (!site.embedded && !site.tool) prepareForOffline();
  });
