// A group's table for one daily, and for the week around it. `ask` calls a route of the group.

import { fill, h, select } from "../core/dom.js";
import { DEFAULT_LEVEL, link, site } from "../core/site.js";
import { addDays, isDay, shortDayText, timeText, today } from "../core/time.js";
import { say } from "../core/words.js";
import { isMe } from "../saved/player.js";
import { dailyTimes, preference, remembers, setPreference } from "../saved/profile.js";
import * as schedule from "../saved/series.js";
import { failure, figureTable, panel, paragraph } from "./forms.js";

/** By the key of each heading, a function from a member's line to the cell. */
const COLUMNS = {
  "figure.hints": ({ hints }) => hints,
  "figure.solved": ({ solves }) => solves,
  "ranking.hinted": ({ hinted }) => hinted,
  "figure.time": ({ time_ms }) => timeText(time_ms),
};

/** `names` are those of the series to choose from. */
export function tables(ask, names) {
  const options = names.map((name) => [name, schedule.seriesTitle(name)]);
  const series = select(options, firstShown(names), { onchange: choose });
  const date = h("input", { type: "date", value: today(), max: today(), onchange: draw });
  const scope = h("input", { type: "checkbox", onchange: draw });
  const scoping = h("label", scope, say("ranking.one_series"));
  const daily = h("div.content");
  const week = h("div.content");
  let draws = 0;

  function choose() {
    setPreference("groups/series", schedule.slugOf(series.value));
    draw();
  }

  async function draw() {
    if (!isDay(date.value)) return;
    // The server's table of all dailies leaves out the editors' series.
    scoping.hidden = Boolean(schedule.keptSeries(series.value));
    const only = (scope.checked || scoping.hidden) && schedule.slugOf(series.value);
    const number = ++draws;
    const [first, second] = await Promise.all([
      dailyTable(ask, series.value, date.value).catch(failure),
      weekTable(ask, only, date.value).catch(failure),
    ]);
    if (number < draws) return;
    fill(daily, first);
    fill(week, second);
  }

  draw();
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && daily.isConnected) draw();
  });
  const fields = [h("label", say("history.puzzle"), series), h("label", say("ranking.date"), date)];
  const choice = h("div.field", fields);
  return [
    panel(say("ranking.daily"), choice, daily, h("small", say("ranking.daily_rule"))),
    panel(say("ranking.week"), scoping, week, h("small", say("ranking.week_rule"))),
  ];
}

/** The player's own choice, or else what they solved last in the past week. */
function firstShown(names) {
  const chosen = names.find((name) => schedule.slugOf(name) === preference("groups/series"));
  const timeOf = dailyTimes();
  const week = [0, 1, 2, 3, 4, 5, 6].map((ago) => addDays(today(), -ago));
  const [solved] = week.flatMap((day) => names.filter((name) => timeOf(name, day) !== null));
  return chosen ?? solved ?? schedule.seriesOf({ game: site.games[0], level: DEFAULT_LEVEL });
}

async function dailyTable(ask, series, date) {
  const { id } = await schedule.fetchDaily(series, date);
  const { table } = await ask(`/table?puzzle=${id}`);
  // A solve that was made as a player who is gone cannot be claimed, and a replay is not sent.
  const isSpent = dailyTimes()(series, date) !== null || remembers("solved", id);
  const href = link(...schedule.dailyAddress(series, date));
  const offer = isSpent ? paragraph("ranking.spent") : h("a.button", { href }, say("ranking.play"));
  return [
    ranking("ranking.daily", table, ["figure.hints", "figure.time"]),
    !table.some(isMe) && offer,
  ];
}

async function weekTable(ask, series, date) {
  const { from, to, table } = await ask("/week", { query: { date, series } });
  return [
    paragraph("ranking.span", { from: shortDayText(from), to: shortDayText(to) }),
    ranking("ranking.week", table, ["figure.solved", "ranking.hinted", "figure.time"]),
  ];
}

function ranking(title, lines, columns) {
  if (!lines.length) return paragraph("ranking.empty");
  function row(line, index) {
    const name = h("div", h("small", index + 1), " ", h("bdi", line.name));
    const header = h("th", { scope: "row" }, name);
    const cells = columns.map((key) => h("td", COLUMNS[key](line)));
    return h("tr", { "aria-current": isMe(line) && "true" }, header, cells);
  }
  const headings = ["ranking.player", ...columns].map((key) => say(key));
  return figureTable(say(title), headings, lines.map(row));
}
