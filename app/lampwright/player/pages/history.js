// A player's times over the weeks, in one series.

import { fill, h, select } from "../core/dom.js";
import { addDays, dayOf, median, mondayOf, shortDayText, timeText, today } from "../core/time.js";
import { say } from "../core/words.js";
import { callAsPlayer, currentPlayer } from "../saved/player.js";
import { seriesOf, seriesTitle, slugOf } from "../saved/series.js";
import { isCount, pairsIn, read } from "../saved/storage.js";
import { sync } from "../saved/sync.js";
import { failure, figureTable, panel, paragraph } from "./forms.js";

const WEEKS = 26;
const PAGE_SIZE = 500;
const MAX_PAGES = 20;

/** `names` are those of the series to choose from. */
export function historyPanel(names) {
  const since = addDays(mondayOf(today()), -7 * (WEEKS - 1));
  const options = names.map((name) => [name, seriesTitle(name)]);
  const choice = select(options, null, { onchange: choose });
  const shown = h("div");
  const note = h("div");
  const timesIn = (name) => times.filter(({ series }) => series === name);
  const draw = () => fill(shown, weekTable(timesIn(choice.value)));
  let times, isChosen;

  function choose() {
    isChosen = true;
    draw();
  }

  /** Opens on what is played most. */
  function take(solves) {
    times = timesFrom(solves, names).filter(({ day }) => day >= since && mondayOf(day) <= today());
    const [most] = names.toSorted((a, b) => timesIn(b).length - timesIn(a).length);
    if (!isChosen) choice.value = most;
    draw();
  }

  take([]);
  if (currentPlayer()) fetchSolves(since).then(take, (error) => fill(note, failure(error)));
  const field = h("div.field", h("label", say("history.puzzle"), choice));
  const rule = h("small", say(currentPlayer() ? "history.counts" : "history.local"));
  return panel(say("history.title"), field, note, shown, rule);
}

/** The player's first solves, back to a day at least. */
async function fetchSolves(since) {
  await sync();
  const found = [];
  let path = `me/solves?limit=${PAGE_SIZE}`;
  for (let page = 0; path && page < MAX_PAGES; page++) {
    const { solves, next } = await callAsPlayer(path);
    found.push(...solves.map((solve) => ({ ...solve, day: dayOf(new Date(solve.solved_at)) })));
    path = next && found.at(-1).day >= since && `me/solves?${next.split("?")[1]}`;
  }
  return found.filter(({ first }) => first);
}

/**
 * Times as {series, day, ms}. A daily counts on its own date, and the archive's marks stand in for
 * solves that the server cannot trace. A run's later stages are harder, and so left out.
 */
function timesFrom(solves, names) {
  const nameOf = new Map(names.map((name) => [slugOf(name), name]));
  const times = new Map();
  for (const [day, marks] of pairsIn(read("dailies")?.days))
    for (const [series, ms] of pairsIn(marks))
      if (isCount(ms)) times.set(`${series} ${day}`, { series, day, ms });
  for (const solve of solves.filter(({ date, stage }) => date || !(stage > 1))) {
    const series = nameOf.get(solve.series) ?? seriesOf(solve);
    const day = solve.date ?? solve.day;
    times.set(solve.date ? `${series} ${day}` : solve.attempt, { series, day, ms: solve.time_ms });
  }
  return [...times.values()];
}

/** From this week back to the first that has a time. */
function weekTable(times) {
  if (!times.length) return paragraph("history.none");
  const weeks = Map.groupBy(times, ({ day }) => mondayOf(day));
  const timesOf = (monday) => weeks.get(monday)?.map(({ ms }) => ms) ?? [];
  const mondays = [...weeks.keys()].sort();
  const longest = Math.max(1, ...mondays.map(timesOf).map(median));
  const bar = (ms) => h("td.bar", { "--share": ms / longest }, timeText(ms));
  const rows = [];
  for (let monday = mondayOf(today()); monday >= mondays[0]; monday = addDays(monday, -7)) {
    const week = timesOf(monday);
    const cells = week.length
      ? [h("td", timeText(Math.min(...week))), bar(median(week))]
      : [h("td", "–"), h("td", "–")];
    const name = h("th", { scope: "row" }, shortDayText(monday));
    rows.push(h("tr", name, h("td", week.length), cells));
  }
  const keys = ["history.week", "figure.solved", "history.fastest", "history.median"];
  const headings = keys.map((key) => say(key));
  return figureTable(say("history.title"), headings, rows);
}
