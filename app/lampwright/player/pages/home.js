// Today's puzzles, what the player has solved, and their streak.

import { figures, h, icon } from "../core/dom.js";
import { link, loadGame, setTitle, site } from "../core/site.js";
import { addDays, dayText } from "../core/time.js";
import { solvedCount } from "../saved/profile.js";
import { DAILY_STREAK, streak } from "../saved/streaks.js";
import { almanac, coverArt, dailyLink, live, offlineNote } from "./parts.js";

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
        h("p", { class: "eyebrow" }, dayText(day.date), day.number && ` · No. ${day.number}`),
        h("h1", {}, "Today’s puzzles"),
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
      h("b", {}, "Learn to solve"),
      h("span", {}, "Short lessons on the board, from the rules to the hardest patterns."),
      icon("forward"),
    ),
  ]);
}

function progress(date) {
  const { days, counted, longest } = streak(DAILY_STREAK);
  const lamp = (day) => {
    const lit = counted.has(day);
    const label = `${dayText(day)}: ${lit ? "solved" : "not solved"}`;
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
    { class: "progress", "aria-label": "Your progress" },
    figures({ "Day streak": days.length, Longest: longest, Solved: solvedCount() }),
    h("ol", { class: "week", "aria-label": "The last seven days" }, week.map(lamp)),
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
    h("a", { class: "more", href: link(game.name) }, `More ${game.title}: free play and archive`),
  );
}
