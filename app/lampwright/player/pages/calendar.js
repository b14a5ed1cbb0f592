// The archive: a month of one series' dailies.

import { PREFETCH } from "../core/api.js";
import { button, card, dataTable, enable, h, icon, refill } from "../core/dom.js";
import { DEFAULT_LEVEL, link, site } from "../core/site.js";
import { addDays, dayText, isDay, weekOf } from "../core/time.js";
import { levelName, say } from "../core/words.js";
import { dailyPlays, isUnderWay } from "../saved/plays.js";
import { dailyTimes, preference, setPreference } from "../saved/profile.js";
import { dailyAddress, fetchDailies, runsOn, seriesOf } from "../saved/series.js";
import { watch } from "../saved/storage.js";

const monthOf = (day) => `${day.slice(0, 8)}01`;

/** Of a `game`'s levels, or of an editor's `series`. `first` and `last` are the archive's ends. */
export function calendar({ game, series }, first, last) {
  const placeName = series ? `s/${series.name}/archive` : `${game}/archive`;
  const place = preference(placeName) ?? {};
  const isInArchive = (start) => start >= monthOf(first) && start <= last;
  let month = monthOf(isDay(place.month) && isInArchive(place.month) ? place.month : last);
  let level = site.levels.includes(place.level) ? place.level : DEFAULT_LEVEL;
  const daysByMonth = new Map();
  const title = h("h3", { "aria-live": "polite" });
  const sheet = h("div");
  const previous = () => monthOf(addDays(month, -1));
  const next = () => monthOf(addDays(month, 31));
  const back = turner("back", "calendar.previous", previous);
  const forward = turner("forward", "calendar.next", next);

  /** The latest month is kept as none, so that it moves on with the calendar. */
  function go(newMonth, newLevel) {
    month = newMonth;
    level = newLevel;
    setPreference(placeName, { level, month: month === monthOf(last) ? null : month });
    draw();
  }

  function turner(picture, label, target) {
    const attributes = { class: "quiet", "aria-label": say(label) };
    return button(icon(picture), () => go(target(), level), attributes);
  }

  function levelChoice(choice) {
    const onchange = () => go(month, choice);
    const radio = h("input", { type: "radio", name: "level", checked: choice === level, onchange });
    return h("label", radio, levelName(choice));
  }

  /** The plan may have been different then, so it stands in only until the server has answered. */
  async function fetchDays(asked) {
    daysByMonth.set(asked, null);
    const end = addDays(next(), -1);
    const puzzles = await fetchDailies(series.name, asked, end, PREFETCH).catch(() => null);
    daysByMonth.set(asked, puzzles && new Set(puzzles.map(({ date }) => date)));
    draw();
  }

  function draw() {
    const name = seriesOf({ series: series?.name, game, level });
    const timeOf = dailyTimes();
    const playOf = dailyPlays();

    function cell(day) {
      if (monthOf(day) !== month) return h("td");
      const number = Number(day.slice(8));
      const hasPuzzle = daysByMonth.get(month)?.has(day) ?? runsOn(series, day);
      if (!hasPuzzle || day < first || day > last) return h("td", h("span", number));
      const isSolved = timeOf(name, day) !== null;
      const state = isSolved ? "solved" : isUnderWay(playOf(name, day)) && "started";
      const date = dayText(day, { day: "numeric", month: "long", year: "numeric" });
      const attributes = {
        href: link(...dailyAddress(name, day)),
        class: state,
        "aria-label": state ? say(`calendar.${state}`, { day: date }) : date,
        "aria-current": day === last && "date",
      };
      return h("td", h("a", attributes, number, isSolved && icon("check")));
    }

    const weeks = [0, 1, 2, 3, 4, 5].map((week) => weekOf(addDays(month, 7 * week)));
    const headings = weeks[0].map((day) => dayText(day, { weekday: "short" }));
    const rows = weeks.map((week) => week[0] < next() && h("tr", week.map(cell)));
    refill(sheet, dataTable(say("calendar.table"), headings, rows));
    refill(title, dayText(month, { month: "long", year: "numeric" }));
    enable(back, isInArchive(previous()));
    enable(forward, isInArchive(next()));
    if (series && !daysByMonth.has(month)) fetchDays(month);
  }

  for (const kind of ["game:", "dailies"]) watch(kind, draw);
  draw();
  const group = { role: "radiogroup", "aria-label": say("common.level") };
  const tabs = !series && h("div.tabs", group, site.levels.map(levelChoice));
  const content = h("div.calendar", tabs, h("div.month.row", back, title, forward), sheet);
  return card(say("menu.archive"), say("menu.every_daily"), content);
}
