// One day: its preview, and all that an editor can do to it.
//
// Every edit names the version of the day that is on the screen. If another editor has got there
// first, their day is shown with what they changed, and what was typed here stays in its box.

import { button, enable, figures, fill, h, icon, stars } from "../../core/dom.js";
import { sizeText, toId } from "../../core/grid.js";
import { addDays, dayText, timeText, weekdayOf, WEEKDAYS } from "../../core/time.js";
import { panel } from "../../pages/forms.js";
import { GAME as DRAWN_GAME, MAX_SIDE } from "../create/draft.js";
import { fetchVerdict, FLAWS } from "../create/verdict.js";
import { field, form, pasteBox, region, sentence, topline } from "../parts.js";
import { preview } from "../preview.js";
import { unsavedWork } from "../unsaved.js";
import * as desk from "./desk.js";
import { creditInputs, drawingView } from "./drawing.js";
import { editor } from "./key.js";
import { scheduleAddress } from "./weeks.js";

export async function dayView(context, date) {
  const { series, game, notices } = context;
  const path = `/${series.name}/days/${date}`;
  const inputs = creditInputs(keepTyped);
  const save = h("button", "Save credits");
  const easel = h("div");
  const facts = h("div.stack");
  const partner = h("input", { type: "date", required: true, max: series.last_day });
  const log = desk.logPanel(series, date);
  const approve = button("", () => put({ ...typed(), approved: !day.approved }));
  const isPlanned = WEEKDAYS[weekdayOf(date)] in series.days;
  const redrawLabel = isPlanned ? [icon("restart"), "Redraw"] : "Remove the puzzle";
  const redraw = button(redrawLabel, () => act("redraw", redrawnText));
  const undo = button([icon("undo"), "Undo edit"], () => act("undo", undoneText));
  const opener = button("", () => openSetter(unsavedBoard.read()));
  const unsavedCredits = unsavedWork(`credits${path}`);
  const unsavedBoard = unsavedWork(`board${path}`);
  let day, listing, shownId;

  /** A day with no puzzle has the empty version. */
  const version = () => day?.version ?? "";
  const saved = (name) => day?.[name] ?? "";
  const edited = () => Object.values(inputs).filter(({ name, value }) => value !== saved(name));
  const typed = () => Object.fromEntries(edited().map(({ name, value }) => [name, value]));

  function showCredits(unsaved) {
    for (const input of Object.values(inputs))
      input.value = unsaved[input.name] ?? saved(input.name);
    keepTyped();
  }

  function keepTyped() {
    enable(save, edited().length > 0);
    if (edited().length) unsavedCredits.keep({ version: version(), credits: typed() });
    else unsavedCredits.drop();
  }

  /** What is typed stays in its box, unless it is what was just `sent`. */
  async function load(sent = {}) {
    [listing] = await Promise.all([desk.fetchDays(series, date, date), log.load()]);
    const unsent = Object.entries(typed()).filter(([name, value]) => value !== sent[name]);
    [day] = listing.days;
    showCredits(Object.fromEntries(unsent));
    draw();
  }

  /** Gives whether the edit was made. `done(reply)` finishes a sentence that begins with the date. */
  async function edit(action, done, { sent, onmade, onrefused } = {}) {
    let isMade = false;
    notices.clearPassing();
    await notices.attempt(path, "Working on it…", async () => {
      const before = day;
      column.ariaBusy = "true";
      try {
        const reply = await action();
        await load(sent);
        const lines = [`${dayText(date)} ${done(reply)}`, ...(reply.warnings ?? [])];
        notices.show("done", lines.map(sentence).join(" "), { passes: true });
        isMade = true;
        onmade?.();
      } catch (error) {
        if (error.refusal === 422 && (await onrefused?.())) return;
        if (!error.problem?.stale) throw error;
        await load();
        desk.showConflict(notices, error.problem, changeText(before, day));
      } finally {
        column.ariaBusy = null;
      }
    });
    return isMade;
  }

  function put(sent, hooks) {
    const send = () => editor("PUT", path, { ...sent, version: version() });
    return edit(send, () => putText(sent), { sent, ...hooks });
  }

  const act = (verb, done) =>
    edit(() => editor("POST", `${path}/${verb}`, { version: version() }), done);

  function exchange() {
    const other = { date: partner.value, version: null };
    const done = () => `has been swapped with ${dayText(other.date)}. ${desk.AFTER_SWAP}`;
    edit(() => desk.swap(series, day, other), done);
  }

  const paste = (puzzle) => put({ ...typed(), puzzle }, { onrefused: () => offerRepair(puzzle) });

  /** Gives whether the text is a draft that the setter's board can mend. */
  async function offerRepair(puzzle) {
    if (series.game !== DRAWN_GAME) return false;
    const found = await fetchVerdict(puzzle).catch(() => null);
    if (!FLAWS[found?.status] || Math.max(found.width, found.height) > MAX_SIDE) return false;
    function open() {
      const draft = { rows: found.rows, title: found.title, author: found.author, ...typed() };
      unsavedBoard.keep(draft);
      openSetter(draft);
    }
    const text = `This draft ${FLAWS[found.status]}. “Repair the draft”, on the setter’s board, can mend it.`;
    const actions = [button("Open it on the setter’s board", open)];
    notices.show("draft", text, { ...desk.FAILURE, actions });
    return true;
  }

  function openSetter(draft) {
    function close() {
      unsavedBoard.drop();
      draw();
      replaceView(drawing, element);
    }
    function onmade() {
      showCredits({});
      close();
    }
    const use = ({ rows, ...credits }) => put({ ...credits, puzzle: toId(rows) }, { onmade });
    const start = draft ?? { ...day, ...typed() };
    const drawing = drawingView(context, date, start, { unsaved: unsavedBoard, use, close });
    replaceView(element, drawing);
  }

  function draw() {
    const [gap] = listing.gaps;
    const isLocked = day?.locked ?? (!gap && date <= listing.last_locked);
    const canUndo = day?.can_undo ?? listing.removed.includes(date);
    const vacancy = gap
      ? `No puzzle could be made: ${gap.reason}. Change the plan, or give the day one of your own.`
      : "This day has no puzzle.";
    if (!day) fill(easel, h("p.vacant", vacancy));
    else if (day.id !== shownId) fill(easel, preview(game, day, notices));
    shownId = day?.id;
    fill(facts, day && factsOf(day, context.zone));
    fill(approve, day?.approved ? "Withdraw approval" : [icon("check"), "Approve"]);
    approve.className = day?.approved ? "" : "primary";
    opener.textContent = unsavedBoard.read() ? "Go on with your draft" : "Open the setter’s board";
    partner.min = addDays(listing.last_locked, 1);
    enable(undo, canUndo);
    for (const part of [about, printing, redraw, swapping]) part.hidden = !day;
    approve.hidden = isLocked && !day?.approved;
    undo.hidden = !day && !canUndo;
    changing.hidden = isLocked;
  }

  const author = h("div.field", field("Author", inputs.author), save);
  const credits = [field("Title", inputs.title), author];
  const saveCredits = () => edited().length && put(typed());
  const about = region("This day", facts, form("stack", saveCredits, credits), approve);
  const swapping = form("field", exchange, field("Swap with", partner), h("button", "Swap"));
  const changing = region(
    "Change the puzzle",
    h("div.buttons.spread", redraw, undo),
    swapping,
    series.game === DRAWN_GAME && opener,
    pasteBox("Paste a puzzle", "Use this puzzle", paste),
    h("small", "A redrawn or pasted puzzle needs its own credits and approval."),
  );
  const printing = printPanel(notices, `${series.name}-${date}`, path);
  const column = h("div.stack", about, changing, printing, log.element);
  const top = topline(dayText(date), series, dayLinks(context, date));
  const element = h("div.stack", top, h("div.bench.stack", easel, column));
  const left = unsavedCredits.read();
  await load();
  // Credits that were typed for an older version would hide what has been saved since.
  if (left?.version === version()) showCredits(left.credits);
  const reminder = `The credits that you typed for ${dayText(date)} are not saved.`;
  desk.remindOnLeaving(notices, unsavedCredits, reminder, "Back to them");
  return element;
}

function replaceView(shown, next) {
  shown.replaceWith(next);
  next.querySelector("h1").focus();
}

function dayLinks(context, date) {
  const step = (count, label, picture) => {
    const href = desk.dayAddress(context.series, addDays(date, count));
    return h("a.button", { href, "aria-label": label }, icon(picture));
  };
  const back = h("a.button", { href: scheduleAddress(context, date) }, "Back to the schedule");
  const steps = [step(-1, "The day before", "back"), step(1, "The day after", "forward")];
  return h("nav.buttons", { "aria-label": "Days" }, back, steps);
}

function printPanel(notices, name, path) {
  const save = (ending, route) => desk.saveFile(notices, name + ending, path + route);
  const solution = { "aria-label": "Solution as SVG" };
  const files = [
    button("PDF sheet", () => save(".pdf", `.pdf?paper=${desk.paper()}`)),
    button("SVG", () => save(".svg", ".svg")),
    button("PNG", () => save(".png", ".png")),
    button("Solution", () => save("-solution.svg", ".svg?solution=1"), solution),
  ];
  return panel("For print", desk.paperField(), h("div.buttons.spread", files));
}

function factsOf(day, zone) {
  const title = h("h2", `No. ${day.number}`, day.by_hand && h("small", " set by hand"));
  const played = { Solves: day.solves, Median: day.timed_solves ? timeText(day.median_ms) : null };
  const values = {
    Size: sizeText(day),
    ...(day.stars ? { Stars: stars(day.stars) } : { Par: day.par }),
    Difficulty: day.difficulty,
    ...(day.expected_ms && { Expected: timeText(day.expected_ms) }),
    ...(day.opened && played),
  };
  const header = h("header.row", title, desk.badge(day));
  return [header, figures(values), h("small", lockText(day, zone))];
}

function lockText(day, zone) {
  if (!day.locks_at) return "No day of a draft locks.";
  if (!day.locked) return `It locks on ${desk.lockTime(day, zone)}.`;
  const state = day.opened ? "has opened" : "is about to open";
  return `This day ${state}, so its board is fixed. Its title and author can be corrected.`;
}

const redrawnText = ({ days }) =>
  days.length ? "has been redrawn" : "has no puzzle now. Undo edit brings it back";

function undoneText({ days, as_before: isAsBefore }) {
  if (isAsBefore) return "is as it was before";
  const now = days.length ? "has a new puzzle by the plan" : "has no puzzle now";
  return `${now}, because its former one is in use elsewhere, or it had none`;
}

function putText({ puzzle, approved }) {
  if (puzzle) return "has your puzzle";
  if (approved === undefined) return "has its credits";
  return approved ? "is approved" : "is no longer approved";
}

function changeText(before, after) {
  if (!after) return "this day: now it has no puzzle";
  const differs = (name) => (after[name] || null) !== (before?.[name] || null);
  const credit = (name) => (after[name] ? `the ${name} is “${after[name]}”` : `it has no ${name}`);
  const changes = [
    differs("id") && "it has another puzzle",
    ...["title", "author"].filter(differs).map(credit),
    differs("approved") && (after.approved ? "it is approved" : "it is not approved"),
  ];
  const list = new Intl.ListFormat("en").format(changes.filter(Boolean));
  return list ? `this day: now ${list}` : "the schedule";
}
