// The archive: a month of dailies at one level.

import { fill, h, icon } from "../core/dom.js";
import { DEFAULT_LEVEL, link, site } from "../core/site.js";
import { addDays, dayText, isDay } from "../core/time.js";
import { say } from "../core/words.js";
import { dailyPlays, isUnderWay } from "../saved/plays.js";
import { dailyTimes, preference, seriesOf, setPreference } from "../saved/profile.js";
import { watch } from "../saved/storage.js";

const monthOf = (day) => `${day.slice(0, 8)}01`;
const range = (length) => Array.from({ length }, (_, index) => index);

export function calendar(game, { first, date: last }) {
  const placeName = `${game.name}/archive`;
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

  function dayCell(day, stateOf) {
    if (monthOf(day) !== month) return h("td");
    const number = Number(day.slice(8));
    if (day < first || day > last) return h("td", {}, h("span", {}, number));
    const state = stateOf(day);
    const name = dayText(day, { day: "numeric", month: "long", year: "numeric" });
    const attributes = {
      href: link(game.name, { level, date: day }),
      class: state,
      "aria-label": state ? say(`calendar.${state}`, { day: name }) : name,
      "aria-current": day === last && "date",
    };
    return h("td", {}, h("a", attributes, number, state === "solved" && icon("check")));
  }

  function draw() {
    const monday = addDays(month, -((new Date(month).getUTCDay() + 6) % 7));
    const weeks = range(6).map((week) => range(7).map((day) => addDays(monday, week * 7 + day)));
    const [timeOf, playOf] = [dailyTimes(), dailyPlays()];
    const series = seriesOf({ game: game.name, level });
    const stateOf = (day) =>
      timeOf(series, day) !== null ? "solved" : isUnderWay(playOf(series, day)) && "started";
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
  }

  for (const kind of ["game:", "dailies"]) watch(kind, draw);
  draw();
  return h(
    "div",
    { class: "calendar" },
    h(
      "div",
      { class: "tabs", role: "radiogroup", "aria-label": say("common.level") },
      site.levels.map(levelChoice),
    ),
    h("div", { class: "month" }, turners[0].button, title, turners[1].button),
    table,
  );
}
