// How the opened days went: their solves and median times, and whether the ramp holds.

import { h, STAR_COUNTS, stars } from "../../core/dom.js";
import { sizeText } from "../../core/grid.js";
import { addDays, timeText, today } from "../../core/time.js";
import { figureTable, panel } from "../../pages/forms.js";
import { counted } from "../parts.js";
import { dayAddress, fetchDays, shortDay } from "./desk.js";
import { plot } from "./plot.js";

const PERIODS = { "Four weeks": 28, "Three months": 91, "A year": 364 };
// The server's rank correlation has the same two floors.
const ENOUGH_SOLVES = 5;
const ENOUGH_DAYS = 10;
const DIFFICULTIES = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000];
const AXES = {
  stars: { ticks: STAR_COUNTS, words: (count) => "★".repeat(count), isRanked: true },
  difficulty: { ticks: DIFFICULTIES, words: String },
};
const LEGEND = `Each dot is a day. A hollow one has fewer than ${ENOUGH_SOLVES} timed solves, and does not count. The line joins the middle day of each rating.`;

export async function figuresView({ series }, from) {
  // Tomorrow may have opened already.
  const last = addDays(today(), 1);
  const first = from ?? addDays(last, -PERIODS["Three months"]);
  const { days, ramp } = await fetchDays(series, first, last, false);
  const opened = days.filter((day) => day.opened);
  function tab([words, length]) {
    const date = addDays(last, -length);
    const href = `#${series.name}/figures/${date}`;
    return h("a", { href, "aria-current": date === first && "page" }, words);
  }
  const periods = h("nav.tabs", { "aria-label": "Period" }, Object.entries(PERIODS).map(tab));
  if (!opened.length) return [periods, h("p.note", "No day has opened in this period.")];
  return [periods, plots(series, opened, ramp), table(series, opened)];
}

function plots(series, days, ramp) {
  const solved = days.filter((day) => day.timed_solves > 0);
  if (!solved.length)
    return h("p.note", "These days have no times yet. They will be plotted here.");

  function plotPanel([measure, axis]) {
    const points = solved
      .filter((day) => Number.isFinite(day[measure]))
      .map((day) => ({
        x: day[measure],
        ms: day.median_ms,
        isFirm: day.timed_solves >= ENOUGH_SOLVES,
        href: dayAddress(series, day.date),
        label: `${shortDay(day.date)}: ${timeText(day.median_ms)}, ${counted(day.timed_solves, "timed solve")}`,
      }));
    if (!points.length) return null;
    const verdict = h("p", rampWords(ramp[measure], ramp.puzzles));
    return panel(`Median time against ${measure}`, verdict, plot(points, axis));
  }

  return [h("div.columns", Object.entries(AXES).map(plotPanel)), h("small", LEGEND)];
}

function rampWords(correlation, count) {
  if (correlation === null)
    return count < ENOUGH_DAYS
      ? `Too early to tell: it takes ${ENOUGH_DAYS} days with ${ENOUGH_SOLVES} timed solves each, and there are ${count}.`
      : "These days are too much alike to compare.";
  const manner = correlation >= 0.7 ? "holds" : "holds loosely";
  const verdict = correlation >= 0.4 ? manner : "does not hold";
  const figure = ` The rank correlation is ${correlation.toFixed(2)}, over ${count} days.`;
  return [h("b", `The ramp ${verdict}.`), figure];
}

function table(series, days) {
  const columns = {
    Size: sizeText,
    Stars: (day) => (day.stars ? stars(day.stars) : "–"),
    Difficulty: (day) => day.difficulty ?? "–",
    Solves: (day) => day.solves,
    Median: (day) => (day.timed_solves ? timeText(day.median_ms) : "–"),
  };
  function row(day) {
    const link = h("a", { href: dayAddress(series, day.date) }, shortDay(day.date));
    const cells = Object.values(columns).map((cell) => h("td", cell(day)));
    return h("tr", h("th", { scope: "row" }, link, " ", h("small", day.title)), cells);
  }
  const rows = days.toReversed().map(row);
  return h("div.card.past", figureTable("Opened days", ["Day", ...Object.keys(columns)], rows));
}
