// One day: its preview, and all that an editor can do to it.
//
// Every edit names the version of the day that is on the screen. If another editor has got there
// first, their day is shown with what they changed, and what was typed here stays in its box.

import { figures, fill, h, icon, stars } from "../../core/dom.js";
import { sizeText, toId } from "../../core/grid.js";
import { addDays, dayText, timeText, weekdayOf, WEEKDAYS } from "../../core/time.js";
import { GAME as DRAWN_GAME, MAX_SIDE } from "../create/draft.js";
import { FLAWS } from "../create/verdict.js";
import { draftOf } from "../drafts.js";
import { sentence } from "../english.js";
import { button, enable, field, form, panel, pasteBox } from "../parts.js";
import { preview } from "../preview.js";
import { post } from "../server.js";
import { badge, dayAddress, IN_FULL, lockText, swap } from "./days.js";
import { drawingView, MAX_CREDIT } from "./drawing.js";
import { editor, fetchDays } from "./key.js";
import { logPanel } from "./log.js";
import { paper, paperField, saveFile } from "./print.js";
import { scheduleAddress } from "./weeks.js";

export async function dayView(context, date) {
  const { series, game, notices } = context;
  const path = `/${series.name}/days/${date}`;
  const box = () => h("input", { maxlength: MAX_CREDIT, oninput: markUnsaved });
  const boxes = { title: box(), author: box() };
  const save = h("button", {}, "Save credits");
  const [easel, facts] = [h("div", { class: "easel" }), h("div", { class: "stack" })];
  const partner = h("input", { type: "date", required: true, max: series.last_day });
  const log = logPanel(series, date);
  const approve = button("", () => put({ ...typed(), approved: !day.approved }), {
    class: "primary",
  });
  const isPlanned = WEEKDAYS[weekdayOf(date)] in series.days;
  const redraw = button(isPlanned ? [icon("restart"), "Redraw"] : "Remove the puzzle", () =>
    act("redraw", redrawnText),
  );
  const undo = button([icon("undo"), "Undo edit"], () => act("undo", undoneText));
  const opener = button("", openSetter);
  const [typing, drawn] = [draftOf(`credits${path}`), draftOf(`board${path}`)];
  let day, gap, isLocked, canUndo, shownId;

  /** A day with no puzzle has the empty version. */
  const version = () => day?.version ?? "";
  const saved = (name) => day?.[name] ?? "";
  const typed = () =>
    Object.fromEntries(
      Object.entries(boxes)
        .map(([name, { value }]) => [name, value])
        .filter(([name, value]) => value !== saved(name)),
    );
  const isUnsaved = () => Object.keys(typed()).length > 0;

  function markUnsaved() {
    enable(save, isUnsaved());
    if (isUnsaved()) typing.keep({ version: version(), credits: typed() });
    else typing.drop();
  }

  /** Credits that were typed for an older version would hide what has been saved since. */
  function restore(left) {
    if (left?.version !== version()) return;
    for (const [name, value] of Object.entries(left.credits)) boxes[name].value = value;
    markUnsaved();
  }

  /** What is typed stays in its box, unless it is what was just `sent`. */
  async function load(sent = {}) {
    const [listing] = await Promise.all([fetchDays(series, date, date), log.load()]);
    const kept = typed();
    [day, gap] = [listing.days[0], listing.gaps[0]];
    isLocked = day?.locked ?? (!gap && date <= listing.last_locked);
    canUndo = day?.can_undo ?? listing.removed.includes(date);
    partner.min = addDays(listing.last_locked, 1);
    for (const [name, input] of Object.entries(boxes))
      if (!(name in kept) || kept[name] === sent[name]) input.value = saved(name);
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
        const warnings = (reply.warnings ?? []).map(sentence);
        notices.show("done", [`${dayText(date)} ${done(reply)}.`, ...warnings].join(" "), {
          passes: true,
        });
        isMade = true;
        onmade?.();
      } catch (error) {
        if (error.refusal === 422 && (await onrefused?.())) return;
        if (!error.problem?.stale) throw error;
        await load();
        const text = conflictText(before, day, error.problem.yours);
        notices.show("conflict", text, { passes: true, look: "failure" });
      } finally {
        column.ariaBusy = null;
      }
    });
    return isMade;
  }

  function put(sent, hooks) {
    const send = () => editor("PUT", path, { ...sent, version: version() });
    return edit(send, () => doneBy(sent), { sent, ...hooks });
  }

  const act = (verb, done) =>
    edit(() => editor("POST", `${path}/${verb}`, { version: version() }), done);

  function exchange() {
    const other = { date: partner.value, version: null };
    const done = () => `has been swapped with ${dayText(other.date)}`;
    edit(() => swap(series, day, other), done);
  }

  const paste = (puzzle) => put({ ...typed(), puzzle }, { onrefused: () => offerRepair(puzzle) });

  /** Gives whether the text is a draft that the setter's board can mend. */
  async function offerRepair(puzzle) {
    if (series.game !== DRAWN_GAME) return false;
    const found = await post("solve", { game: DRAWN_GAME, puzzle }).catch(() => null);
    if (!FLAWS[found?.status] || Math.max(found.width, found.height) > MAX_SIDE) return false;
    function open() {
      drawn.keep({ rows: found.rows, title: found.title, author: found.author, ...typed() });
      openSetter();
    }
    const text = `This draft ${FLAWS[found.status]}. “Repair the draft”, on the setter’s board, can mend it.`;
    const actions = [button("Open it on the setter’s board", open)];
    notices.show("draft", text, { actions, passes: true, look: "failure" });
    return true;
  }

  function openSetter() {
    function close() {
      drawn.drop();
      draw();
      drawing.replaceWith(element);
      heading.focus();
    }
    function onmade() {
      for (const [name, input] of Object.entries(boxes)) input.value = saved(name);
      close();
    }
    const use = ({ rows, ...credits }) => put({ ...credits, puzzle: toId(rows) }, { onmade });
    const start = { rows: day?.rows, title: boxes.title.value, author: boxes.author.value };
    const drawing = drawingView(context, date, start, { draft: drawn, use, close });
    element.replaceWith(drawing);
    drawing.querySelector("h1").focus();
  }

  function draw() {
    const vacancy = gap
      ? `No puzzle could be made: ${gap.reason}. Change the plan, or give the day one of your own.`
      : "This day has no puzzle.";
    if (!day) fill(easel, h("p", { class: "vacant" }, vacancy));
    else if (day.id !== shownId) fill(easel, preview(game, day, notices));
    shownId = day?.id;
    fill(facts, day && factsOf(context, day));
    fill(approve, day?.approved ? "Withdraw approval" : [icon("check"), "Approve"]);
    approve.className = day?.approved ? "" : "primary";
    opener.textContent = drawn.read() ? "Go on with your draft" : "Open the setter’s board";
    enable(undo, canUndo);
    markUnsaved();
    for (const part of [about, printing, redraw, swapping]) part.hidden = !day;
    approve.hidden = isLocked && !day?.approved;
    undo.hidden = !day && !canUndo;
    changing.hidden = isLocked;
  }

  /** A link would leave typed credits behind. */
  function guardLinks(event) {
    const href = event.target.closest("a")?.href;
    if (!href || !isUnsaved()) return;
    event.preventDefault();
    const leave = () => {
      typing.drop();
      location.assign(href);
    };
    const actions = [
      button("Save them", async () => (await put(typed())) && leave(), { class: "primary" }),
      button("Leave without them", leave),
    ];
    notices.show("unsaved", "The credits that you typed are not saved.", { actions, passes: true });
    actions[0].focus();
  }

  const saver = (words, type, query = () => "", ending = "") =>
    button(words, () =>
      saveFile(notices, `${series.name}-${date}${ending}.${type}`, `${path}.${type}${query()}`),
    );
  const credits = form(
    { class: "stack" },
    () => isUnsaved() && put(typed()),
    field("Title", boxes.title),
    h("div", { class: "pair" }, field("Author", boxes.author), save),
  );
  const about = panel("This day", facts, credits, approve);
  const redrawing = h("div", { class: "buttons spread" }, redraw, undo);
  const swapping = form(
    { class: "pair" },
    exchange,
    field("Swap with", partner),
    h("button", {}, "Swap"),
  );
  const changing = panel(
    "Change the puzzle",
    redrawing,
    swapping,
    series.game === DRAWN_GAME && opener,
    pasteBox("Paste a puzzle", "Use this puzzle", paste),
    h("p", { class: "remark" }, "A redrawn or pasted puzzle needs its own credits and approval."),
  );
  const files = [
    saver("PDF sheet", "pdf", () => `?paper=${paper()}`),
    saver("SVG", "svg"),
    saver("PNG", "png"),
    saver("Solution", "svg", () => "?solution=1", "-solution"),
  ];
  files.at(-1).ariaLabel = "Solution as SVG";
  const printing = panel(
    "For print",
    h("h2", {}, "For print"),
    paperField(),
    h("div", { class: "buttons spread" }, files),
  );
  const eyebrow = h("p", { class: "eyebrow" }, series.title, series.draft && " (draft)");
  const heading = h("h1", { tabindex: -1 }, dayText(date));
  const column = h("div", { class: "stack" }, about, changing, printing, log.element);
  const element = h(
    "div",
    { onclick: guardLinks },
    h("header", { class: "topline" }, h("div", {}, eyebrow, heading), ways(series, date)),
    h("div", { class: "bench" }, easel, column),
  );
  const left = typing.read();
  await load();
  restore(left);
  return element;
}

function ways(series, date) {
  const step = (count, label, picture) => {
    const href = dayAddress(series, addDays(date, count));
    return h("a", { class: "button", href, "aria-label": label }, icon(picture));
  };
  return h(
    "nav",
    { class: "buttons", "aria-label": "Days" },
    h("a", { class: "button", href: scheduleAddress(series, date) }, "Back to the schedule"),
    step(-1, "The day before", "back"),
    step(1, "The day after", "forward"),
  );
}

function factsOf(context, day) {
  const rating = day.stars ? { Stars: stars(day.stars) } : { Par: day.par };
  const played = { Solves: day.solves, Median: day.timed_solves ? timeText(day.median_ms) : null };
  return [
    h(
      "header",
      {},
      h("h2", {}, `No. ${day.number}`, day.by_hand && h("small", {}, " set by hand")),
      badge(day),
    ),
    figures({
      Size: sizeText(day),
      ...rating,
      Difficulty: day.difficulty,
      ...(day.expected_ms && { Expected: timeText(day.expected_ms) }),
      ...(day.opened && played),
    }),
    h("p", { class: "remark" }, lockRemark(context, day)),
  ];
}

function lockRemark(context, day) {
  if (!day.locks_at) return "No day of a draft locks.";
  if (!day.locked) return `It locks on ${lockText(context, day, IN_FULL)}.`;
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

function doneBy({ puzzle, approved }) {
  if (puzzle) return "has your puzzle";
  if (approved === undefined) return "has its credits";
  return approved ? "is approved" : "is no longer approved";
}

function conflictText(before, after, isOwn) {
  const credit = (name) => (after[name] ? `the ${name} is “${after[name]}”` : `it has no ${name}`);
  const changes = after
    ? [
        after.id !== before?.id && "it has another puzzle",
        ...["title", "author"]
          .filter((name) => after[name] !== (before?.[name] ?? null))
          .map(credit),
        after.approved !== Boolean(before?.approved) &&
          `it is ${after.approved ? "" : "not "}approved`,
      ].filter(Boolean)
    : ["it has no puzzle"];
  const theirs = changes.length
    ? `this day: now ${new Intl.ListFormat("en").format(changes)}`
    : "the schedule";
  if (isOwn)
    return `Your own key has already changed ${theirs}. That was an earlier try whose reply was lost, or another tab. Nothing more was changed.`;
  return `Somebody else has changed ${theirs}. Your change was not made. Make it again if you still want it.`;
}
