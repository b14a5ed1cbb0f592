// How the opened days went: their solves and median times, and whether the ramp holds.

import { h, STAR_COUNTS, stars, svg } from "../../core/dom.js";
import { sizeText } from "../../core/grid.js";
import { addDays, timeText, today } from "../../core/time.js";
import { figureTable, panel } from "../../pages/forms.js";
import { counted } from "../parts.js";
import { dayAddress, fetchDays, shortDay } from "./desk.js";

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

const [WIDTH, HEIGHT] = [420, 260];
const [LEFT, RIGHT, TOP, BOTTOM] = [52, WIDTH - 18, 10, HEIGHT - 28];
const SECONDS = [1, 3, 10, 30, 60, 120, 300, 600, 1200, 3600, 10_800, 86_400, 604_800];
const TIMES = SECONDS.map((seconds) => seconds * 1000);
/** How far days of one rating are spread sideways, so that they do not hide each other. */
const SPREAD = 26;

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
  const verdict =
    correlation >= 0.7 ? "holds" : correlation >= 0.4 ? "holds loosely" : "does not hold";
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

/** The fewest of the ticks that span the values, and where a value lies between two places. */
function logScale(allTicks, values, from, to) {
  const lowest = allTicks.findLastIndex((tick) => tick <= Math.min(...values));
  const first = Math.min(Math.max(lowest, 0), allTicks.length - 2);
  const last = allTicks.findIndex((tick, index) => index > first && tick >= Math.max(...values));
  const ticks = allTicks.slice(first, last < 0 ? undefined : last + 1);
  const share = (value) => Math.log(value / ticks[0]) / Math.log(ticks.at(-1) / ticks[0]);
  return { ticks, place: (value) => from + (to - from) * Math.min(Math.max(share(value), 0), 1) };
}

function rankScale(ticks) {
  return { ticks, place: (value) => LEFT + ((RIGHT - LEFT) * (value - 0.5)) / ticks.length };
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * A scatter plot of times, on logarithmic scales since a hard day takes many times as long as an
 * easy one. The table gives the same figures to keyboards and screen readers.
 */
function plot(points, { ticks, words, isRanked }) {
  const all = (key, some = points) => some.map((point) => point[key]);
  const across = isRanked ? rankScale(ticks) : logScale(ticks, all("x"), LEFT + 10, RIGHT);
  const up = logScale(TIMES, all("ms"), BOTTOM, TOP);

  function dot(point) {
    const alike = points.filter(({ x }) => isRanked && x === point.x);
    const shift = alike.length > 1 ? (alike.indexOf(point) / (alike.length - 1) - 0.5) * SPREAD : 0;
    const [cx, cy] = [across.place(point.x) + shift, up.place(point.ms)];
    const circle = svg("circle", { cx, cy, r: 4.5, class: point.isFirm ? "firm" : "" });
    return svg("a", { href: point.href, tabindex: -1 }, svg("title", {}, point.label), circle);
  }

  const middles = (isRanked ? ticks : [])
    .map((tick) => [tick, points.filter(({ x, isFirm }) => isFirm && x === tick)])
    .filter(([, some]) => some.length)
    .map(([tick, some]) => [across.place(tick), up.place(median(all("ms", some)))]);
  return svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
    up.ticks.map((ms) => [
      svg("path", { d: `M${LEFT} ${up.place(ms)}H${RIGHT}` }),
      svg("text", { x: LEFT - 6, y: up.place(ms) + 4, "text-anchor": "end" }, timeText(ms)),
    ]),
    across.ticks.map((tick) =>
      svg("text", { x: across.place(tick), y: HEIGHT - 6, "text-anchor": "middle" }, words(tick)),
    ),
    svg("polyline", { points: middles.join(" ") }),
    points.map(dot),
  );
}
