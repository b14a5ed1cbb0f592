// Picks the page that the address names. The server sends the same HTML for all of them, so one
// kept copy serves every address when there is no network.

import { site } from "./core/site.js";
import { guardDoubleTaps } from "./core/taps.js";
import { loadLanguage } from "./core/words.js";
import { prepareForOffline } from "./offline/prepare.js";
import { applyTheme, dressFrame, wantedLanguages } from "./pages/frame.js";
import { errorPage, troublePage } from "./pages/trouble.js";
import { sendWaiting } from "./saved/outbox.js";
import { upgrade } from "./saved/upgrade.js";
import { reportHeight } from "./table/host.js";

const PLAY_KEYS = ["level", "date", "free", "stars", "needs"];

const { tool } = site;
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

applyTheme();
guardDoubleTaps();
if (site.embedded) reportHeight();
await loadLanguage(wantedLanguages());
dressFrame(section);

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
