// Today's puzzles, what the player has solved, and their streak.

import { ownGroups } from "../account/groups.js";
import { BRIEFLY } from "../core/api.js";
import { h } from "../core/dom.js";
import { link, loadGame, setTitle, site } from "../core/site.js";
import { dayText } from "../core/time.js";
import { say } from "../core/words.js";
import { allSeries, latestPuzzle, MAX_STOCKED_SERIES } from "../offline/series.js";
import { currentPlayer, knownPlayer } from "../saved/player.js";
import { seriesPath, seriesTitle } from "../saved/series.js";
import {
  card,
  coverArt,
  dailyDates,
  dailyLink,
  groupList,
  live,
  offerCard,
  offlineNote,
  seriesLink,
} from "./parts.js";
import { progress } from "./progress.js";

export async function homePage() {
  setTitle();
  const [day, series, groups, ...games] = await Promise.all([
    dailyDates(site.games[0]),
    seriesOnShow(),
    ownGroups(BRIEFLY),
    ...site.games.map(loadGame),
  ]);
  return live(h("div", { class: "home" }), () => [
    h(
      "div",
      { class: "hero" },
      h(
        "div",
        {},
        h(
          "p",
          { class: "eyebrow" },
          dayText(day.date),
          day.number && ` · ${say("common.number", day)}`,
        ),
        h("h1", {}, say("home.title")),
      ),
      progress(day.date),
    ),
    offlineNote(day),
    h(
      "div",
      { class: "columns" },
      games.map((game) => gameCard(game, day.date)),
    ),
    series.length > 0 && h("div", { class: "columns" }, series.map(seriesCard)),
    groupsCard(groups),
    offerCard("learn", "learn.title", "home.learn"),
    playerCard(),
  ]);
}

function groupsCard(groups) {
  if (!groups.length) return offerCard("groups", "groups.title", "groups.lead");
  const more = h("a", { class: "more", href: link("groups") }, say("groups.all"));
  return card(say("groups.title"), null, groupList(groups), more);
}

function playerCard() {
  if (currentPlayer()) return offerCard("me", "me.title", "me.offer");
  if (knownPlayer()) return offerCard("me", "refused.title", "refused.offer");
  return offerCard("me", "keep.title", "keep.offer");
}

async function seriesOnShow() {
  const withPuzzle = async (series, index) => [
    series,
    index < MAX_STOCKED_SERIES ? await latestPuzzle(series) : undefined,
  ];
  return Promise.all((await allSeries()).map(withPuzzle));
}

const seriesCard = ([series, puzzle]) =>
  card(
    seriesTitle(series),
    say(`${series.game}.title`),
    h("ul", { class: "levels" }, seriesLink(series, puzzle)),
    h(
      "a",
      { class: "more", href: link(seriesPath(series.name)) },
      say("series.more", { series: seriesTitle(series) }),
    ),
  );

function gameCard(game, date) {
  return h(
    "section",
    { class: "card", "aria-label": game.title },
    h(
      "div",
      { class: "banner" },
      h("div", {}, h("h2", {}, game.title), h("p", {}, game.tagline)),
      coverArt(game),
    ),
    h(
      "ul",
      { class: "levels" },
      site.levels.map((level) => dailyLink(game, level, date)),
    ),
    h("a", { class: "more", href: link(game.name) }, say("home.more", { game: game.title })),
  );
}
