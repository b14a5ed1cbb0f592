// A player's times over the weeks, in one series or level.

import { byWeek, fetchSolves, timesFrom } from "../../account/weeks.js";
import { fill, h } from "../../core/dom.js";
import { addDays, dayText, mondayOf, timeText, today } from "../../core/time.js";
import { say } from "../../core/words.js";
import { currentPlayer } from "../../saved/player.js";
import { sync } from "../../saved/sync.js";
import { failure, figureTable, panel, paragraph } from "../forms.js";

const WEEKS = 26;

export function historyPanel(offered) {
  const last = mondayOf(today());
  const first = addDays(last, -7 * (WEEKS - 1));
  const options = offered.map(({ saved, title }) => h("option", { value: saved }, title));
  const [shown, note] = [h("div"), h("div")];
  const select = h("select", { onchange: choose }, options);
  let [times, isChosen] = [[], false];

  function choose() {
    isChosen = true;
    draw();
  }

  function draw() {
    const chosen = times.filter(({ series }) => series === select.value);
    const weeks = byWeek(chosen, first, last);
    fill(shown, weeks.length ? weekTable(weeks) : paragraph("history.none", { count: WEEKS }));
  }

  /** Opens on what is played most. */
  function take(solves) {
    const savedAs = ({ series }) => offered.find(({ slug }) => slug === series)?.saved ?? series;
    const named = solves.map((solve) => ({ ...solve, series: savedAs(solve) }));
    times = timesFrom(named).filter(({ day }) => day >= first);
    const played = ({ value }) => times.filter(({ series }) => series === value).length;
    if (!isChosen) select.value = options.toSorted((a, b) => played(b) - played(a))[0].value;
    draw();
  }

  take([]);
  if (currentPlayer())
    sync()
      .then(() => fetchSolves(first))
      .then(take, (error) => fill(note, failure(error)));
  return panel(
    say("history.title"),
    h("div", { class: "field" }, h("label", {}, say("history.puzzle"), select)),
    note,
    shown,
    h("small", {}, say(currentPlayer() ? "history.counts" : "history.local")),
  );
}

function weekTable(weeks) {
  const longest = Math.max(1, ...weeks.map(({ median }) => median || 0));
  const line = ({ monday, count, fastest, median }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, dayText(monday, { day: "numeric", month: "short" })),
      h("td", {}, count),
      h("td", {}, count ? timeText(fastest) : "–"),
      count
        ? h("td", { class: "bar", "--share": median / longest }, timeText(median))
        : h("td", {}, "–"),
    );
  const headings = ["history.week", "ranking.solved", "history.fastest", "history.median"];
  return figureTable(
    say("history.title"),
    headings.map((key) => say(key)),
    weeks.map(line),
  );
}
