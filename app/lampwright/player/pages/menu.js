// A game's own page: the choice of level, the archive and the rules.

import { copy, h } from "../core/dom.js";
import { freeSlot, loadPlay } from "../core/plays.js";
import { records } from "../core/profile.js";
import { loadGame, publicLink, site } from "../core/site.js";
import { dayText, timeText } from "../core/time.js";
import { calendar } from "./calendar.js";
import {
  almanac,
  coverArt,
  dailyLink,
  guideSections,
  levelLink,
  live,
  offlineNote,
} from "./parts.js";

export async function menuPage() {
  const [game, day] = await Promise.all([loadGame(site.game), almanac(site.game)]);
  const card = (title, aside, content) =>
    h(
      "section",
      { class: "card", "aria-label": title },
      h("header", {}, h("h2", {}, title), h("p", {}, aside)),
      content,
    );
  const levels = (draw) => live(h("ul", { class: "levels" }), () => site.levels.map(draw));
  return h(
    "div",
    { class: "menu" },
    h(
      "div",
      { class: "banner" },
      h("div", {}, h("h1", {}, game.title), h("p", {}, game.tagline)),
      coverArt(game),
    ),
    offlineNote(day),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        card(
          "Today",
          dayText(day.date),
          levels((level) => dailyLink(game, level, day.date)),
        ),
        card(
          "Free play",
          game.score ? "Stage after stage" : "As many as you like",
          levels((level) => freeLink(game, level)),
        ),
      ),
      day.first && card("Archive", "Every past daily", calendar(game, day)),
    ),
    h("h2", {}, "How to play"),
    guideSections(game, "h3"),
    embedOffer(game),
  );
}

function freeLink(game, level) {
  const { solved, best_ms, best_score } = records(game.name, level);
  const saved = loadPlay(freeSlot(game.name, level));
  const goesOn = saved && (!saved.result || (game.score && saved.result.won));
  const best = game.score ? best_score : best_ms && timeText(best_ms);
  const record =
    solved > 0 && h("small", { class: "record" }, ` ${solved} solved`, best && ` · best ${best}`);
  const verb = goesOn ? "Continue" : game.score ? "New run" : "New puzzle";
  return levelLink(game, level, { free: 1 }, h("span", {}, verb), record);
}

function embedOffer(game) {
  const source = publicLink(game.name, { embed: 1 });
  const line = `<iframe src="${source}" title="Daily ${game.title}" width="400" height="760" allow="clipboard-write; web-share"></iframe>`;
  const status = h("span", { role: "status" });
  const onclick = async () =>
    (status.textContent = (await copy(line)) ? "Copied." : "Select the line to copy it.");
  return h(
    "details",
    { class: "embed-offer" },
    h("summary", {}, `Put the daily ${game.title} on your own site`),
    h("code", { class: "copyable" }, line),
    h("div", { class: "buttons" }, h("button", { onclick }, "Copy"), status),
  );
}
