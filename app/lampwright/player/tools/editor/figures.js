// How the opened days went: their solves and median times, and whether the ramp holds.

import { fill, h, STAR_COUNTS, stars } from "../../core/dom.js";
import { sizeText } from "../../core/grid.js";
import { addDays, timeText, today } from "../../core/time.js";
import { counted } from "../english.js";
import { field, panel, select } from "../parts.js";
import { dayAddress, shortDay } from "./days.js";
import { fetchDays } from "./key.js";
import { plot } from "./plot.js";

const PERIODS = [
  [28, "Four weeks"],
  [91, "Three months"],
  [364, "A year"],
];
// The server's rank correlation has the same two floors.
const ENOUGH_SOLVES = 5;
const ENOUGH_DAYS = 10;
const DIFFICULTIES = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000];

export async function figuresView({ series, notices }) {
  const onchange = () => notices.attempt(period.value, "Getting the figures…", load);
  const period = select(PERIODS, PERIODS[1][0], { onchange });
  const content = h("div", { class: "stack" });

  async function load() {
    // Tomorrow may have opened already.
    const last = addDays(today(), 1);
    const asked = period.value;
    const { days, ramp } = await fetchDays(series, addDays(last, -asked), last, false);
    if (asked !== period.value) return;
    const opened = days.filter((day) => day.opened);
    const none = h("p", { class: "note" }, "No day has opened in this period.");
    fill(content, opened.length ? [plots(series, opened, ramp), table(series, opened)] : none);
  }

  await load();
  return [h("div", { class: "period" }, field("Period", period)), content];
}

function plots(series, days, ramp) {
  const solved = days.filter((day) => day.timed_solves > 0);
  if (!solved.length)
    return h("p", { class: "note" }, "These days have no times yet. They will be plotted here.");

  function plotPanel(measure, axis) {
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
    const title = `Median time against ${measure}`;
    return panel(
      title,
      h("h2", {}, title),
      h("p", { class: "remark" }, rampWords(ramp[measure], ramp.puzzles)),
      plot(points, axis),
    );
  }

  const byStars = { ticks: STAR_COUNTS, words: (count) => "★".repeat(count), isRanked: true };
  const key = `Each dot is a day. A hollow one has fewer than ${ENOUGH_SOLVES} timed solves, and does not count. The line joins the middle day of each rating.`;
  return [
    h(
      "div",
      { class: "plots" },
      plotPanel("stars", byStars),
      plotPanel("difficulty", { ticks: DIFFICULTIES, words: String }),
    ),
    h("p", { class: "remark" }, key),
  ];
}

function rampWords(correlation, count) {
  if (correlation === null)
    return count < ENOUGH_DAYS
      ? `Too early to tell: it takes ${ENOUGH_DAYS} days with ${ENOUGH_SOLVES} timed solves each, and there are ${count}.`
      : "These days are too much alike to compare.";
  const verdict =
    correlation >= 0.7
      ? "The ramp holds."
      : correlation >= 0.4
        ? "The ramp holds loosely."
        : "The ramp does not hold.";
  return [
    h("b", {}, verdict),
    ` The rank correlation is ${correlation.toFixed(2)}, over ${count} days.`,
  ];
}

function table(series, days) {
  const columns = {
    Size: sizeText,
    Stars: (day) => (day.stars ? stars(day.stars) : "–"),
    Difficulty: (day) => day.difficulty ?? "–",
    Solves: (day) => day.solves,
    Median: (day) => (day.timed_solves ? timeText(day.median_ms) : "–"),
  };
  const row = (day) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("a", { href: dayAddress(series, day.date) }, shortDay(day.date)),
        " ",
        h("small", {}, day.title),
      ),
      Object.values(columns).map((cell) => h("td", {}, cell(day))),
    );
  const heads = ["Day", ...Object.keys(columns)].map((name) => h("th", { scope: "col" }, name));
  const body = h("tbody", {}, days.toReversed().map(row));
  return h(
    "div",
    { class: "panel past" },
    h("table", { "aria-label": "Opened days" }, h("thead", {}, h("tr", {}, heads)), body),
  );
}
