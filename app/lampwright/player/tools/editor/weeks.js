// The schedule: three weeks of boards, to approve, to open, or to swap by dragging.

import { fill, h, icon, stars } from "../../core/dom.js";
import { sizeText } from "../../core/grid.js";
import { addDays, dayText, latestDay, mondayOf, timeText, weekOf } from "../../core/time.js";
import { counted } from "../english.js";
import { button } from "../parts.js";
import { badge, dayAddress, IN_FULL, lockText, shortDay, swap } from "./days.js";
import { editor, fetchDays } from "./key.js";
import { paper, paperField, saveFile } from "./print.js";

const WEEKS = 3;
const STALE =
  "Somebody else has just changed that day, so your change was not made. The schedule now shows theirs.";
const OWN =
  "Your own key had already changed that day, in another tab or in a try whose reply was lost. The schedule now shows it.";

let lastShown = [];

/** The weeks that were last on show, if the date is in them. */
export const scheduleAddress = (series, date) =>
  `#${series.name}/weeks/${lastShown.includes(mondayOf(date)) ? lastShown[0] : date}`;

/** Each week is drawn as it arrives, since its puzzles may have to be made first. */
export function weeksView(context, from) {
  const { series, game, notices, serverZone } = context;
  const first = mondayOf(from ?? firstToday(series, serverZone));
  const mondays = Array.from({ length: WEEKS }, (_, index) => addDays(first, 7 * index));
  const sections = new Map(mondays.map((monday) => [monday, h("section", { class: "seven" })]));
  const [days, gaps] = [new Map(), new Map()];
  const outlook = h("p", { class: "outlook" });
  lastShown = mondays;
  // A topic runs one action at a time, and the schedule before this one may still be loading.
  const topic = Symbol("schedule");
  let calendar, dragged;
  let edits = Promise.resolve();

  async function load() {
    for (const monday of mondays) {
      calendar = await fetchDays(series, monday, addDays(monday, 6));
      for (const date of weekOf(monday)) for (const map of [days, gaps]) map.delete(date);
      for (const { date, reason } of calendar.gaps) gaps.set(date, reason);
      for (const day of calendar.days) days.set(day.date, day);
      drawWeek(monday);
      if (!sections.get(monday).isConnected) return;
    }
  }

  function keep(day) {
    days.set(day.date, day);
    drawWeek(mondayOf(day.date));
  }

  /** Edits go one at a time. */
  function edit(action) {
    async function run() {
      try {
        await action();
      } catch (error) {
        if (!error.problem?.stale) throw error;
        await load();
        const text = error.problem.yours ? OWN : STALE;
        notices.show("conflict", text, { passes: true, look: "failure" });
      }
    }
    notices.clearPassing();
    edits = edits.then(() => notices.attempt(topic, "Saving…", run));
  }

  const approve = (some, approved) =>
    edit(async () => {
      // A second click may name a day that the first has dealt with.
      for (const { date, version } of some)
        if (days.get(date)?.approved !== approved)
          keep(await editor("PUT", `/${series.name}/days/${date}`, { approved, version }));
    });

  function exchange(one, other) {
    async function undo({ date, version }) {
      await editor("POST", `/${series.name}/days/${date}/undo`, { version });
      await load();
    }
    edit(async () => {
      const swapped = (await swap(series, one, other)).days;
      swapped.forEach(keep);
      const text = `Swapped ${dayText(one.date)} and ${dayText(other.date)}.`;
      const actions = [button("Undo", () => edit(() => undo(swapped[0])))];
      notices.show("done", text, { actions, passes: true });
    });
  }

  function dragging(day) {
    const accepts = () => dragged && dragged.date !== day.date;
    return {
      ondragstart: () => (dragged = day),
      ondragend: () => (dragged = null),
      ondragover(event) {
        if (!accepts()) return;
        event.preventDefault();
        event.currentTarget.classList.add("target");
      },
      ondragleave: ({ currentTarget }) => currentTarget.classList.remove("target"),
      ondrop(event) {
        event.preventDefault();
        event.currentTarget.classList.remove("target");
        if (accepts()) exchange(dragged, day);
      },
    };
  }

  function card(date) {
    const day = days.get(date);
    const name = h("b", {}, shortDay(date), date === calendar.today && h("em", {}, " Today"));
    const href = dayAddress(series, date);
    if (!day && gaps.has(date)) {
      const words = [name, h("small", {}, "Gap: no puzzle could be made")];
      return h("li", { class: "off gap" }, h("a", { href, title: gaps.get(date) }, words));
    }
    if (!day) {
      const isWithin = date >= series.first_day && date <= (series.last_day ?? date);
      const isFree = date > calendar.last_locked && isWithin;
      const words = [name, h("small", {}, "No puzzle"), isFree && icon("plus")];
      return h("li", { class: "off" }, h(isFree ? "a" : "div", { href: isFree && href }, words));
    }
    const facts = h("span", { class: "facts" }, sizeText(day), " ", day.stars && stars(day.stars));
    const credit = [day.title, day.author].filter(Boolean).join(" · ");
    const link = h(
      "a",
      { href, id: `open-${date}` },
      name,
      thumbnail(game, day),
      facts,
      !day.opened && day.expected_ms && expectedTime(day),
      h("small", { title: credit }, credit || (day.by_hand && "Set by hand")),
    );
    if (day.locked) return h("li", { class: "opened" }, link, playFigures(day));
    const toggle = button(
      day.approved ? [icon("check"), "Approved"] : "Approve",
      () => approve([day], !day.approved),
      {
        id: `approve-${date}`,
        class: day.approved && "approved",
        title: day.approved && "Press to withdraw the approval",
        "aria-label": `${day.approved ? "Approved" : "Approve"} ${dayText(date)}`,
      },
    );
    const lock = day.locks_at && h("small", {}, `Locks ${lockText(context, day)}`);
    return h("li", { class: !day.approved && "waiting", ...dragging(day) }, link, lock, toggle);
  }

  function drawOutlook() {
    const coming = [...days.values()].filter((day) => !day.locked);
    const waiting = coming.filter((day) => !day.approved);
    const [next] = waiting.sort((one, other) => one.date.localeCompare(other.date));
    if (!next) return fill(outlook, coming.length > 0 && "Every coming day below is approved.");
    const count = `${counted(waiting.length, "coming day")} below ${waiting[1] ? "are" : "is"}`;
    const lock = next.locks_at && `, which locks on ${lockText(context, next, IN_FULL)}`;
    fill(
      outlook,
      h("b", {}, `${count} not approved.`),
      ` The first is ${shortDay(next.date)}`,
      lock,
      ".",
    );
  }

  function printer(monday) {
    const query = () => `from=${monday}&to=${addDays(monday, 6)}&paper=${paper()}`;
    const save = () =>
      saveFile(notices, `${series.name}-${monday}.pdf`, `/${series.name}/sheets.pdf?${query()}`);
    return button("Sheets (PDF)", save, { id: `print-${monday}`, class: "quiet" });
  }

  function drawWeek(monday) {
    const section = sections.get(monday);
    const focused = section.contains(document.activeElement) && document.activeElement.id;
    const coming = weekOf(monday)
      .map((date) => days.get(date))
      .filter((day) => day && !day.locked);
    const waiting = coming.filter((day) => !day.approved);
    const all = button(
      waiting.length
        ? `Approve ${counted(waiting.length, "day")}`
        : [icon("check"), "All approved"],
      () => approve(waiting, true),
      { id: `week-${monday}`, class: "quiet", "aria-disabled": String(!waiting.length) },
    );
    const cards = h("ol", {}, weekOf(monday).map(card));
    const sheets = weekOf(monday).some((date) => days.has(date)) && printer(monday);
    fill(section, h("header", {}, weekTitle(monday), sheets, coming.length > 0 && all), cards);
    drawOutlook();
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  for (const [monday, section] of sections) {
    section.ariaLabel = weekTitle(monday).textContent;
    fill(
      section,
      h("header", {}, weekTitle(monday)),
      h("p", { class: "making" }, "Getting the week…"),
    );
  }
  addEventListener("hashchange", () => notices.clear(topic), { once: true });
  edits = notices.attempt(topic, "Getting the puzzles…", load);
  const step = (count, ...words) =>
    h("a", { class: "button", href: `#${series.name}/weeks/${addDays(first, 7 * count)}` }, words);
  const advice =
    "Open a day to play or change it. Drag one day onto another to swap them. A day runs whether or not it is approved.";
  const steps = [
    first > series.first_day && step(-WEEKS, icon("back"), "Earlier"),
    step(WEEKS, "Later", icon("forward")),
  ];
  return [
    h("div", { class: "overview" }, outlook, paperField()),
    ...sections.values(),
    h("div", { class: "buttons paging" }, h("p", { class: "remark" }, advice), steps),
  ];
}

/** Today in the series' zone, or its first day if that is still to come. */
function firstToday({ timezone, first_day: first }, serverZone) {
  const today = latestDay(timezone ?? serverZone);
  return today > first ? today : first;
}

const weekTitle = (monday) =>
  h("h2", {}, `Week of ${dayText(monday, { day: "numeric", month: "short", year: "numeric" })}`);

const expectedTime = (day) =>
  h("small", { title: "The typical player's expected time" }, `About ${timeText(day.expected_ms)}`);

function playFigures(day) {
  const median = day.timed_solves > 0 && ` · ${timeText(day.median_ms)}`;
  const title = "Solves, and their median time";
  return h("p", { title }, badge(day), h("small", {}, counted(day.solves, "solve"), median));
}

function thumbnail(game, day) {
  const board = game.makeBoard(day, null);
  board.draw({ answer: [], dots: [] });
  const attributes = { class: "thumbnail", inert: true, "--shape": day.width / day.height };
  return h("div", attributes, h("div", {}, board.element));
}
