// The page of an editor's series: its latest puzzle, the streak, the archive and the ways to follow.

import { worded } from "../core/api.js";
import { card, guideSections, h } from "../core/dom.js";
import { loadGame, publicLink, reload, setTitle } from "../core/site.js";
import { dayText, onNewDay, today, WEEKDAYS, weekOf } from "../core/time.js";
import { dotted, language, say } from "../core/words.js";
import { latestPuzzle } from "../offline/stock.js";
import * as schedule from "../saved/series.js";
import { calendar } from "./calendar.js";
import { embedOffer, latestList, live, pageTitle, progress } from "./parts.js";

export async function page(_, name) {
  const series = await schedule.loadSeries(name);
  const [game, puzzle] = await Promise.all([loadGame(series.game), latestPuzzle(series)]);
  const title = schedule.seriesTitle(series.name);
  const first = series.first_day;
  const last = schedule.hasEnded(series) ? series.last_day : schedule.todayIn(series);
  const heading = pageTitle(planText(game.title, series), title);
  const puzzles = () => [
    (series.latest_day || !schedule.isStopped(series)) && latestCard(series, puzzle),
    calendar({ series }, first, last < first ? first : last),
  ];
  const begins = h("p.note", say("series.begins", { day: dayText(first) }));
  setTitle(title);
  onNewDay(reload);
  return h(
    "div.page",
    live(h("div.hero.row"), () => [heading, progress(today(), series)]),
    schedule.hasBegun(series) ? h("div.columns", puzzles()) : begins,
    h("h2", say("common.how_to_play")),
    guideSections(game, "h3"),
    embedOffer(`s/${schedule.slugOf(series.name)}`, title, say("series.embed", { series: title })),
  );
}

function planText(game, series) {
  if (schedule.hasEnded(series)) return say("series.ended", { game });
  if (!series.weekdays.length) return say("series.paused", { game });
  if (series.weekdays.length === WEEKDAYS.length) return say("series.daily", { game });
  const days = weekOf(today()).filter((day, index) => series.weekdays.includes(WEEKDAYS[index]));
  const names = days.map((day) => dayText(day, { weekday: "long" }));
  return say("series.some_days", { game, days: new Intl.ListFormat(say("locale")).format(names) });
}

function latestCard(series, puzzle) {
  const route = `v1/series/${schedule.slugOf(series.name)}`;
  const sheet = publicLink(`${route}/daily.pdf`, { date: puzzle?.date, language });
  const day = puzzle && dayText(puzzle.date, { day: "numeric", month: "long" });
  return card(
    say(puzzle?.date === today() ? "menu.today" : "series.latest"),
    puzzle && dotted(say("common.number", puzzle), day),
    live(h("div"), () => latestList(series, puzzle)),
    h("a.more", { href: sheet }, say("series.print")),
    h("a.more", { href: publicLink(worded(`${route}/feed.xml`)) }, say("series.feed")),
  );
}
