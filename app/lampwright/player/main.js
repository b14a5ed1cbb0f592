// Picks the page that the address names. The server sends the same HTML for all of them, so one
// kept copy serves every address when there is no network.

import { site } from "./core/site.js";
import { guardDoubleTaps } from "./core/taps.js";
import { loadLanguage } from "./core/words.js";
import { prepareForOffline } from "./offline/prepare.js";
import { applyTheme, fillFrame, wantedLanguages } from "./pages/frame.js";
import { errorPage, troublePage } from "./pages/trouble.js";
import { sendWaiting } from "./saved/outbox.js";
import { isStale, watch } from "./saved/storage.js";
import { sync } from "./saved/sync.js";
import { upgrade } from "./saved/upgrade.js";
import { reportHeight } from "./table/host.js";

const PLAY_KEYS = ["level", "date", "free", "stars", "needs", "board"];

const { tool } = site;
const query = new URLSearchParams(location.search);
const [section, ...rest] = location.pathname.slice(site.root.length).split("/").filter(Boolean);

async function page() {
  if (site.embedded && query.get("player") === "1")
    await (await import("./account/hosted.js")).meetHost();
  upgrade();
  if (site.status) return errorPage(site.status);
  if (tool) return (await import(`./tools/${tool}/page.js`)).toolPage();
  if (!section) return (await import("./pages/home.js")).homePage();
  if (section === "p") return (await import("./pages/play.js")).linkPage(rest[0]);
  if (section === "s") return seriesPage(rest[0], query.get("date") || null);
  if (section === "me") return (await import("./pages/me/page.js")).mePage();
  if (section === "groups" && rest[0])
    return (await import("./pages/groups/group.js")).groupPage(rest[0]);
  if (section === "groups") return (await import("./pages/groups/list.js")).groupsPage();
  if (section === "learn") return (await import("./pages/learn.js")).learnPage(...rest);
  if (site.embedded || PLAY_KEYS.some((key) => query.has(key)))
    return (await import("./pages/play.js")).playPage(section, query);
  return (await import("./pages/menu.js")).menuPage(section);
}

async function seriesPage(name, date) {
  if (date || site.embedded) return (await import("./pages/play.js")).seriesPlayPage(name, date);
  return (await import("./pages/series.js")).seriesPage(name);
}

function catchUp() {
  sendWaiting();
  sync();
}

applyTheme();
guardDoubleTaps();
if (site.embedded) reportHeight();
await loadLanguage(wantedLanguages());
fillFrame(section);

// A page that Back restores from the browser's memory would show stale progress.
addEventListener("pageshow", (event) => event.persisted && location.reload());
// Another tab has changed the player.
watch("epoch", () => isStale() && location.reload());
addEventListener("online", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || sync());

page()
  .catch(troublePage)
  .then((content) => {
    const main = document.querySelector("main");
    main.replaceChildren(content);
    main.removeAttribute("aria-busy");
    catchUp();
    if (!site.embedded && !tool) prepareForOffline();
  });
