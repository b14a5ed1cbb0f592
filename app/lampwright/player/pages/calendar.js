// The archive: a month of one level's dailies, or of an editor's series.

import { AHEAD, fetchSeriesDailies } from "../core/api.js";
import { fill, h, icon } from "../core/dom.js";
import { DEFAULT_LEVEL, link, site } from "../core/site.js";
import { addDays, dayText, isDay, weekOf } from "../core/time.js";
import { say } from "../core/words.js";
import { dailyPlays, isUnderWay } from "../saved/plays.js";
import { dailyTimes, preference, seriesOf, setPreference } from "../saved/profile.js";
import { runsOn, seriesPath } from "../saved/series.js";
import { watch } from "../saved/storage.js";

const monthOf = (day) => `${day.slice(0, 8)}01`;
const range = (length) => Array.from({ length }, (_, index) => index);

/** `source` is {game} or {series}, and `first` and `date` are the archive's ends. */
export function calendar({ game, series }, { first, date: last }) {
  const placeName = series ? `s/${series.name}/archive` : `${game.name}/archive`;
  const daysByMonth = new Map();
  const place = preference(placeName) ?? {};
  const isInArchive = isDay(place.month) && place.month >= monthOf(first) && place.month <= last;
  let month = monthOf(isInArchive ? place.month : last);
  let level = site.levels.includes(place.level) ? place.level : DEFAULT_LEVEL;
  const title = h("h3", { "aria-live": "polite" });
  const table = h("table", { "aria-label": say("calendar.table") });

  /** The latest month is kept as none, so that it moves on with the calendar. */
  function keepPlace() {
    setPreference(placeName, { level, month: month === monthOf(last) ? null : month });
    draw();
  }

  function turner(label, name, days) {
    const target = () => monthOf(addDays(month, days));
    const isOff = () => target() < monthOf(first) || target() > last;
    const onclick = () => {
      if (!isOff()) month = target();
      keepPlace();
    };
    return {
      isOff,
      button: h("button", { class: "quiet", "aria-label": label, onclick }, icon(name)),
    };
  }
  const turners = [
    turner(say("calendar.previous"), "back", -1),
    turner(say("calendar.next"), "forward", 31),
  ];

  function levelChoice(choice) {
    const onchange = () => {
      level = choice;
      keepPlace();
    };
    return h(
      "label",
      {},
      h("input", { type: "radio", name: "level", checked: choice === level, onchange }),
      say(`level.${choice}`),
    );
  }

  /** The plan may have been different then, so it stands in only until the server has answered. */
  function hasPuzzle(day) {
    return day >= first && day <= last && (daysByMonth.get(month)?.has(day) ?? runsOn(series, day));
  }

  async function fetchDays() {
    const asked = month;
    if (!series || daysByMonth.has(asked)) return;
    daysByMonth.set(asked, null);
    const end = addDays(monthOf(addDays(asked, 31)), -1);
    const puzzles = await fetchSeriesDailies(series.name, asked, end, AHEAD).catch(() => null);
    if (!puzzles) return;
    const days = new Set(puzzles.map(({ date }) => date));
    const isAsPlanned = range(Number(end.slice(8)))
      .map((index) => addDays(asked, index))
      .every((day) => day < first || day > last || days.has(day) === runsOn(series, day));
    daysByMonth.set(asked, days);
    // Drawing again would take the keyboard's focus off a day.
    if (!isAsPlanned) draw();
  }

  function dayCell(day, stateOf) {
    if (monthOf(day) !== month) return h("td");
    const number = Number(day.slice(8));
    if (!hasPuzzle(day)) return h("td", {}, h("span", {}, number));
    const state = stateOf(day);
    const name = dayText(day, { day: "numeric", month: "long", year: "numeric" });
    const attributes = {
      href: series
        ? link(seriesPath(series.name), { date: day })
        : link(game.name, { level, date: day }),
      class: state,
      "aria-label": state ? say(`calendar.${state}`, { day: name }) : name,
      "aria-current": day === last && "date",
    };
    return h("td", {}, h("a", attributes, number, state === "solved" && icon("check")));
  }

  function draw() {
    const weeks = range(6).map((week) => weekOf(addDays(month, 7 * week)));
    const [timeOf, playOf] = [dailyTimes(), dailyPlays()];
    const shown = series?.name ?? seriesOf({ game: game.name, level });
    const stateOf = (day) =>
      timeOf(shown, day) !== null ? "solved" : isUnderWay(playOf(shown, day)) && "started";
    const heading = (day) => h("th", { scope: "col" }, dayText(day, { weekday: "short" }));
    const row = (week) =>
      monthOf(week[0]) <= month &&
      h(
        "tr",
        {},
        week.map((day) => dayCell(day, stateOf)),
      );
    fill(table, h("thead", {}, h("tr", {}, weeks[0].map(heading))), h("tbody", {}, weeks.map(row)));
    title.textContent = dayText(month, { month: "long", year: "numeric" });
    for (const { button, isOff } of turners) button.setAttribute("aria-disabled", isOff());
    fetchDays();
  }

  for (const kind of ["game:", "dailies"]) watch(kind, draw);
  draw();
  return h(
    "div",
    { class: "calendar" },
    !series &&
      h(
        "div",
        { class: "tabs", role: "radiogroup", "aria-label": say("common.level") },
        site.levels.map(levelChoice),
      ),
    h("div", { class: "month" }, turners[0].button, title, turners[1].button),
    table,
  );
}
