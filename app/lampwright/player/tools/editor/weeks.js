// The schedule: three weeks of boards, to approve, to open, or to swap by dragging.

import { button, fill, h, icon, stars } from "../../core/dom.js";
import { sizeText } from "../../core/grid.js";
import {
  addDays,
  daysBetween,
  dayText,
  latestDay,
  mondayOf,
  timeText,
  weekOf,
} from "../../core/time.js";
import { counted } from "../parts.js";
import * as desk from "./desk.js";
import { editor } from "./key.js";

const WEEKS = 3;
const ADVICE =
  "Open a day to play or change it. Drag one day onto another to swap them. A day runs whether or not it is approved.";

/** Where the schedule opens: this week, or the series' first if that is still to come. */
function openingMonday({ series, zone }) {
  const today = latestDay(zone);
  return mondayOf(today > series.first_day ? today : series.first_day);
}

/** The weeks that hold a date, as Earlier and Later reach them. */
export function scheduleAddress(context, date) {
  const first = openingMonday(context);
  const pages = Math.floor(daysBetween(first, date) / (7 * WEEKS));
  return `#${context.series.name}/weeks/${addDays(first, pages * 7 * WEEKS)}`;
}

const weekTitle = (monday) =>
  `Week of ${dayText(monday, { day: "numeric", month: "short", year: "numeric" })}`;

function emptyWeek(monday) {
  const title = weekTitle(monday);
  const content = [h("header.row", h("h2", title)), h("p.vacant", "Getting the week…")];
  return h("section.schedule", { "aria-label": title }, content);
}

/** Each week is drawn as it arrives, since its puzzles may have to be made first. */
export function weeksView(context, from) {
  const { series, game, notices, zone } = context;
  const first = from ? mondayOf(from) : openingMonday(context);
  const mondays = Array.from({ length: WEEKS }, (_, index) => addDays(first, 7 * index));
  const sections = new Map(mondays.map((monday) => [monday, emptyWeek(monday)]));
  const days = new Map();
  const comingOf = (dates) =>
    dates.map((date) => days.get(date)).filter((day) => day && !day.locked);
  const outlook = h("p");
  // A topic runs one action at a time, and the schedule before this one may still be loading.
  const topic = Symbol("schedule");
  const listings = new Map();
  let dragged, edits;

  async function load() {
    for (const monday of mondays) {
      const listing = await desk.fetchDays(series, monday, addDays(monday, 6));
      listings.set(monday, listing);
      for (const date of weekOf(monday)) days.delete(date);
      for (const day of listing.days) days.set(day.date, day);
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
    async function onerror(error) {
      if (!error.problem?.stale) throw error;
      await load();
      desk.showConflict(notices, error.problem, "that day, as the schedule now shows");
    }
    notices.clearPassing();
    edits = edits.then(() => notices.attempt(topic, "Saving…", () => action().catch(onerror)));
  }

  const approve = (some, approved) =>
    edit(async () => {
      // A second click may name a day that the first has dealt with.
      for (const { date, version } of some)
        if (days.get(date)?.approved !== approved)
          keep(await editor("PUT", `/${series.name}/days/${date}`, { approved, version }));
    });

  const undo = ({ date, version }) =>
    edit(() => editor("POST", `/${series.name}/days/${date}/undo`, { version }).then(load));

  const exchange = (one, other) =>
    edit(async () => {
      const swapped = (await desk.swap(series, one, other)).days;
      swapped.forEach(keep);
      const text = `Swapped ${dayText(one.date)} and ${dayText(other.date)}. ${desk.AFTER_SWAP}`;
      const actions = [button("Undo", () => undo(swapped[0]))];
      notices.show("done", text, { actions, passes: true });
    });

  /** Only an element that cancels "dragover" can be dropped on. */
  const dragging = (day) => ({
    ondragstart: () => (dragged = day),
    ondragend: () => (dragged = null),
    ondragover(event) {
      if (!dragged || dragged.date === day.date) return;
      event.preventDefault();
      event.currentTarget.classList.add("target");
    },
    ondragleave: ({ currentTarget }) => currentTarget.classList.remove("target"),
    ondrop(event) {
      event.preventDefault();
      event.currentTarget.classList.remove("target");
      exchange(dragged, day);
    },
  });

  function card(date) {
    const day = days.get(date);
    const listing = listings.get(mondayOf(date));
    const name = h("b.row", desk.shortDay(date), date === listing.today && h("em", " Today"));
    if (!day) return emptyCard(series, date, name, listing);
    const attributes = { href: desk.dayAddress(series, date), id: `open-${date}` };
    const link = h("a", attributes, name, summary(game, day));
    if (day.locked) return h("li.card.opened", link, desk.badge(day), playFigures(day));
    const lock = day.locks_at && h("small", `Locks ${desk.lockTime(day, zone, { isBrief: true })}`);
    const look = !day.approved && "waiting";
    return h("li.card", { class: look, ...dragging(day) }, link, lock, dayApproval(day));
  }

  function dayApproval(day) {
    const label = day.approved ? "Approved" : "Approve";
    const toggle = () => approve([day], !day.approved);
    return button([day.approved && icon("check"), label], toggle, {
      id: `approve-${day.date}`,
      class: day.approved && "approved",
      title: day.approved && "Press to withdraw the approval",
      "aria-label": `${label} ${dayText(day.date)}`,
    });
  }

  function printButton(monday) {
    const sheets = `/${series.name}/sheets.pdf?from=${monday}&to=${addDays(monday, 6)}`;
    const name = `${series.name}-${monday}.pdf`;
    const save = () => desk.saveFile(notices, name, `${sheets}&paper=${desk.paper()}`);
    return button("Sheets (PDF)", save, { id: `print-${monday}`, class: "quiet" });
  }

  function weekApproval(monday, coming) {
    const waiting = coming.filter((day) => !day.approved).length;
    const label = waiting ? `Approve ${counted(waiting, "day")}` : "Withdraw approval";
    const attributes = { id: `week-${monday}`, class: "quiet" };
    return button(label, () => approve(coming, waiting > 0), attributes);
  }

  function drawWeek(monday) {
    const section = sections.get(monday);
    const dates = weekOf(monday);
    const focused = section.contains(document.activeElement) && document.activeElement.id;
    const coming = comingOf(dates);
    const sheets = dates.some((date) => days.has(date)) && printButton(monday);
    const approval = coming.length > 0 && weekApproval(monday, coming);
    const header = h("header.row", h("h2", weekTitle(monday)), h("div.row", sheets, approval));
    fill(section, header, h("ol", dates.map(card)));
    fill(outlook, outlookWords(comingOf(mondays.flatMap(weekOf)), zone));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  addEventListener("hashchange", () => notices.clear(topic), { once: true });
  edits = notices.attempt(topic, "Getting the puzzles…", load);
  const step = (count, ...words) =>
    h("a.button", { href: `#${series.name}/weeks/${addDays(first, 7 * count)}` }, words);
  const earlier = first > series.first_day && step(-WEEKS, icon("back"), "Earlier");
  const steps = h("div.buttons", earlier, step(WEEKS, "Later", icon("forward")));
  const overview = h("div.row", outlook, desk.paperField());
  return [overview, ...sections.values(), h("div.row", h("small", ADVICE), steps)];
}

function outlookWords(coming, zone) {
  const waiting = coming.filter((day) => !day.approved);
  const [next, second] = waiting;
  if (!next) return coming.length > 0 && "Every coming day below is approved.";
  const count = `${counted(waiting.length, "coming day")} below ${second ? "are" : "is"}`;
  const lock = next.locks_at ? `, which locks on ${desk.lockTime(next, zone)}` : "";
  return [h("b", `${count} not approved.`), ` The first is ${desk.shortDay(next.date)}${lock}.`];
}

function emptyCard(series, date, name, { gaps, last_locked: lastLocked }) {
  const href = desk.dayAddress(series, date);
  const gap = gaps.find((each) => each.date === date);
  const gapText = h("small", "Gap: no puzzle could be made");
  if (gap) return h("li.card.failure", h("a", { href, title: gap.reason }, name, gapText));
  const isWithin = date >= series.first_day && date <= (series.last_day ?? date);
  const words = [name, h("small", "No puzzle")];
  const isFree = isWithin && date > lastLocked;
  return h("li.card.off", isFree ? h("a", { href }, words, icon("plus")) : words);
}

function summary(game, day) {
  const board = game.makeBoard(day, null);
  board.draw({ answer: [], dots: [] });
  const frame = h("div.frame", board.element);
  const credit = [day.title, day.author].filter(Boolean).join(" · ");
  const expected = !day.opened && day.expected_ms && `About ${timeText(day.expected_ms)}`;
  return [
    h("div.thumbnail", { inert: true, "--shape": day.width / day.height }, frame),
    h("span.row", sizeText(day), " ", day.stars && stars(day.stars)),
    expected && h("small", { title: "The typical player's expected time" }, expected),
    h("small.credit", { title: credit }, credit || (day.by_hand && "Set by hand")),
  ];
}

function playFigures(day) {
  const median = day.timed_solves > 0 && ` · ${timeText(day.median_ms)}`;
  const title = "Solves, and their median time";
  return h("small", { title }, counted(day.solves, "solve"), median);
}
