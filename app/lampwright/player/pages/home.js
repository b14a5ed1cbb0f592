// Today's puzzles, what the player has solved, and their streak.

import { BRIEFLY } from "../core/api.js";
import { card, h } from "../core/dom.js";
import { link, loadGame, setTitle, site } from "../core/site.js";
import { dayText } from "../core/time.js";
import { dotted, say } from "../core/words.js";
import { latestPuzzle, MAX_STOCKED_SERIES } from "../offline/stock.js";
import { currentPlayer, knownPlayer, ownGroups } from "../saved/player.js";
import { dailyAddress, isRunning, loadAllSeries, seriesTitle } from "../saved/series.js";
import * as parts from "./parts.js";

export async function page() {
  setTitle();
  const [day, series, groups, ...games] = await Promise.all([
    parts.currentDay(site.games[0]),
    runningSeries(),
    ownGroups(BRIEFLY),
    ...site.games.map(loadGame),
  ]);
  const date = dotted(dayText(day.date), day.number && say("common.number", day));

  function gameCard(game) {
    const more = h("a.more", { href: link(game.name) }, say("home.more", { game: game.title }));
    const content = [parts.banner(game, "h2"), parts.dailyList(game, day.date), more];
    return h("section.card", { "aria-label": game.title }, content);
  }

  return parts.live(h("div.page"), () => [
    h("div.hero.row", parts.pageTitle(date, say("home.title")), parts.progress(day.date)),
    day.note,
    h("div.columns", games.map(gameCard)),
    series.length > 0 && h("div.columns", series.map(seriesCard)),
    groupsCard(groups),
    parts.offerCard("learn", "learn.title", "home.learn"),
    playerCard(),
  ]);
}

/** Each with its latest puzzle. */
async function runningSeries() {
  const withPuzzle = async (series, index) => [
    series,
    index < MAX_STOCKED_SERIES ? await latestPuzzle(series) : undefined,
  ];
  return Promise.all((await loadAllSeries()).filter(isRunning).map(withPuzzle));
}

function seriesCard([series, puzzle]) {
  const title = seriesTitle(series.name);
  const href = link(...dailyAddress(series.name));
  const more = h("a.more", { href }, say("series.more", { series: title }));
  return card(title, say(`${series.game}.title`), parts.latestList(series, puzzle), more);
}

function groupsCard(groups) {
  if (!groups.length) return parts.offerCard("groups", "groups.title", "groups.lead");
  const more = h("a.more", { href: link("groups") }, say("groups.all"));
  return card(say("groups.title"), null, parts.groupList(groups), more);
}

function playerCard() {
  if (currentPlayer()) return parts.offerCard("me", "me.title", "me.offer");
  if (knownPlayer()) return parts.offerCard("me", "refused.title", "refused.offer");
  return parts.offerCard("me", "keep.title", "keep.offer");
}
