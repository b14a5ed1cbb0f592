// The page of an editor's series: its latest puzzle, the streak, the archive and the ways to follow.

import { worded } from "../core/api.js";
import { h } from "../core/dom.js";
import { loadGame, publicLink, setTitle } from "../core/site.js";
import { dayText, latestDay, onNewDay, today, WEEKDAYS, weekOf } from "../core/time.js";
import { language, say } from "../core/words.js";
import { latestPuzzle, loadSeries } from "../offline/series.js";
import { hasEnded, isStopped, seriesPath, seriesTitle, todayIn } from "../saved/series.js";
import { guideSections } from "../table/guide.js";
import { calendar } from "./calendar.js";
import { embedOffer } from "./embed.js";
import { card, live, seriesLink } from "./parts.js";
import { progress } from "./progress.js";

export async function seriesPage(name) {
  const series = await loadSeries(name);
  const [title, first] = [seriesTitle(series), series.first_day];
  const [game, puzzle] = await Promise.all([loadGame(series.game), latestPuzzle(series)]);
  const ends = {
    first,
    date: [hasEnded(series) ? series.last_day : todayIn(series), first].sort()[1],
  };
  setTitle(title);
  onNewDay(() => location.reload());
  const heading = h(
    "div",
    {},
    h("p", { class: "eyebrow" }, planText(game, series)),
    h("h1", {}, title),
  );
  return h(
    "div",
    { class: "menu" },
    live(h("div", { class: "hero" }), () => [heading, progress(today(), series)]),
    first > latestDay(series.opens_in)
      ? h("p", { class: "note" }, say("series.begins", { day: dayText(first) }))
      : h(
          "div",
          { class: "columns" },
          (series.latest_day || !isStopped(series)) && latestCard(series, puzzle),
          card(say("menu.archive"), say("menu.every_daily"), calendar({ series }, ends)),
        ),
    h("h2", {}, say("common.how_to_play")),
    guideSections(game, "h3"),
    embedOffer(seriesPath(series.name), title, say("series.embed", { series: title })),
  );
}

function planText(game, series) {
  if (isStopped(series))
    return say(hasEnded(series) ? "series.ended" : "series.paused", { game: game.title });
  const days = weekOf(today()).filter((day, index) => series.weekdays.includes(WEEKDAYS[index]));
  if (days.length === WEEKDAYS.length) return say("series.daily", { game: game.title });
  const names = days.map((day) => dayText(day, { weekday: "long" }));
  return say("series.some_days", {
    game: game.title,
    days: new Intl.ListFormat(say("locale")).format(names),
  });
}

function latestCard(series, puzzle) {
  const name = series.slug ?? series.name;
  const sheet = publicLink(`v1/series/${name}/daily.pdf`, { date: puzzle?.date, language });
  return card(
    say(puzzle?.date === today() ? "menu.today" : "series.latest"),
    puzzle &&
      `${say("common.number", puzzle)} · ${dayText(puzzle.date, { day: "numeric", month: "long" })}`,
    live(h("ul", { class: "levels" }), () => seriesLink(series, puzzle)),
    h("a", { class: "more", href: sheet }, say("series.print")),
    h(
      "a",
      { class: "more", href: publicLink(worded(`v1/series/${name}/feed.xml`)) },
      say("series.feed"),
    ),
  );
}
