// A group's table for one daily, and for the week around it.

import { call } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { DEFAULT_LEVEL, site } from "../../core/site.js";
import { addDays, dayText, isDay, timeText, today } from "../../core/time.js";
import { say } from "../../core/words.js";
import { currentPlayer } from "../../saved/player.js";
import { dailyTimes, preference, remembers, setPreference } from "../../saved/profile.js";
import { failure, figureTable, panel, paragraph } from "../forms.js";

const SHORT = { day: "numeric", month: "short" };

/** `ask` calls a route of the group. */
export function tables(ask, dailies) {
  const usual = firstShown(dailies);
  const option = ({ name, title }) => h("option", { value: name, selected: name === usual }, title);
  const series = h("select", { onchange: choose }, dailies.map(option));
  const date = h("input", { type: "date", value: today(), max: today(), onchange: draw });
  const scope = h("input", { type: "checkbox", onchange: draw });
  const scoping = h("label", {}, scope, say("ranking.one_series"));
  const [daily, week] = [h("div", { class: "content" }), h("div", { class: "content" })];
  let latest;

  function choose() {
    setPreference("groups/series", series.value);
    draw();
  }

  async function draw() {
    if (!isDay(date.value)) return;
    const chosen = dailies[series.selectedIndex];
    // The server's table of all dailies leaves out the editors' series.
    scoping.hidden = !chosen.isLevel;
    const only = (scope.checked || !chosen.isLevel) && chosen;
    const asked = (latest = Promise.all([
      dailyTable(ask, chosen, date.value).catch(failure),
      weekTable(ask, only, date.value).catch(failure),
    ]));
    const [first, second] = await asked;
    if (asked !== latest) return;
    fill(daily, first);
    fill(week, second);
  }

  draw();
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && daily.isConnected) draw();
  });
  return [
    panel(
      say("ranking.daily"),
      h(
        "div",
        { class: "field" },
        h("label", {}, say("history.puzzle"), series),
        h("label", {}, say("ranking.date"), date),
      ),
      daily,
      h("small", {}, say("ranking.daily_rule")),
    ),
    panel(say("ranking.week"), scoping, week, h("small", {}, say("ranking.week_rule"))),
  ];
}

/** The player's own choice, or else what they solved last in the past week. */
function firstShown(dailies) {
  const chosen = dailies.find(({ name }) => name === preference("groups/series"));
  const timeOf = dailyTimes();
  const solved = Array.from({ length: 7 }, (_, back) => addDays(today(), -back)).flatMap((day) =>
    dailies.filter(({ saved }) => timeOf(saved, day) !== null),
  );
  return (chosen ?? solved[0])?.name ?? `${site.games[0]}-${DEFAULT_LEVEL}`;
}

async function dailyTable(ask, { name, saved, address }, date) {
  const { id } = await call(`series/${name}/daily?date=${date}`, {
    ifRefused: say("error.no_daily"),
  });
  const { table } = await ask(`/table?puzzle=${id}`);
  const hasPlayed = table.some(({ player }) => player === currentPlayer()?.id);
  // A solve that was made as a player who is gone cannot be claimed, and a replay is not sent.
  const isSpent = dailyTimes()(saved, date) !== null || remembers("solved", id);
  const offer = isSpent
    ? paragraph("ranking.spent")
    : h("a", { class: "button", href: address(date) }, say("ranking.play"));
  return [
    ranking(say("ranking.daily"), table, {
      "ranking.hints": ({ hints }) => hints,
      "ranking.time": ({ time_ms }) => timeText(time_ms),
    }),
    !hasPlayed && offer,
  ];
}

async function weekTable(ask, series, date) {
  const query = new URLSearchParams({ date, ...(series && { series: series.name }) });
  const { from, to, table } = await ask(`/week?${query}`);
  return [
    paragraph("ranking.span", { from: dayText(from, SHORT), to: dayText(to, SHORT) }),
    ranking(say("ranking.week"), table, {
      "ranking.solved": ({ solves }) => solves,
      "ranking.hinted": ({ hinted }) => hinted,
      "ranking.time": ({ time_ms }) => timeText(time_ms),
    }),
  ];
}

/** `columns` has, by the key of each heading, a function from a member's line to the cell. */
function ranking(label, lines, columns) {
  if (!lines.length) return paragraph("ranking.empty");
  const row = (line, index) =>
    h(
      "tr",
      { "aria-current": line.player === currentPlayer()?.id && "true" },
      h(
        "th",
        { scope: "row" },
        h("div", {}, h("small", {}, index + 1), " ", h("bdi", {}, line.name)),
      ),
      Object.values(columns).map((cell) => h("td", {}, cell(line))),
    );
  const headings = ["ranking.player", ...Object.keys(columns)].map((key) => say(key));
  return figureTable(label, headings, lines.map(row));
}
