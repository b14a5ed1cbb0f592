// Today's puzzles, what the player has solved, and their streak.

import { figures, h, icon } from "../core/dom.js";
import { link, loadGame, setTitle, site } from "../core/site.js";
import { addDays, dayText } from "../core/time.js";
import { say } from "../core/words.js";
import { currentPlayer, knownPlayer } from "../saved/player.js";
import { solvedCount } from "../saved/profile.js";
import { DAILY_STREAK, streak } from "../saved/streaks.js";
import { almanac, coverArt, dailyLink, live, offerCard, offlineNote } from "./parts.js";

export async function homePage() {
  setTitle();
  const names = [...site.titles.keys()];
  const [day, ...games] = await Promise.all([almanac(names[0]), ...names.map(loadGame)]);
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
    h(
      "a",
      { class: "card invitation", href: link("learn") },
      h("b", {}, say("learn.title")),
      h("span", {}, say("home.learn")),
      icon("forward"),
    ),
    playerCard(),
  ]);
}

function playerCard() {
  if (currentPlayer()) return offerCard("me", "me.title", "me.offer");
  if (knownPlayer()) return offerCard("me", "refused.title", "refused.offer");
  return offerCard("me", "keep.title", "keep.offer");
}

function progress(date) {
  const { days, counted, longest } = streak(DAILY_STREAK);
  const lamp = (day) => {
    const lit = counted.has(day);
    const label = say(lit ? "home.day_solved" : "home.day_unsolved", { day: dayText(day) });
    const initial = h(
      "span",
      { role: "img", "aria-label": label },
      dayText(day, { weekday: "narrow" }),
    );
    return h("li", { class: lit && "lit" }, initial);
  };
  const week = [6, 5, 4, 3, 2, 1, 0].map((ago) => addDays(date, -ago));
  return h(
    "section",
    { class: "progress", "aria-label": say("home.progress") },
    figures({
      [say("figure.streak")]: days.length,
      [say("figure.longest")]: longest,
      [say("figure.solved")]: solvedCount(),
    }),
    h("ol", { class: "week", "aria-label": say("home.week") }, week.map(lamp)),
  );
}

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
