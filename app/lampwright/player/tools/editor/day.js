// One day: its preview, and all that an editor can do to it.
//
// Every edit names the version of the day that is on the screen. If another editor has got there
// first, their day is shown with what they changed, and what was typed here stays in its box.

import { figures, fill, h, icon, stars } from "../../core/dom.js";
import { download } from "../../core/export.js";
import { sizeText, toId } from "../../core/grid.js";
import { addDays, dayText, timeText } from "../../core/time.js";
import { GAME as DRAWN_GAME } from "../create/draft.js";
import { draftOf } from "../drafts.js";
import { sentence } from "../english.js";
import { button, enable, field, form, panel, pasteBox } from "../parts.js";
import { preview } from "../preview.js";
import { badge, dayAddress, shortDay, swap } from "./days.js";
import { drawingView } from "./drawing.js";
import { editor, fetchDays } from "./key.js";
import { scheduleAddress } from "./weeks.js";

const MAX_CREDIT = 200;
const SWAP_REACH = 7;

export async function dayView(context, date) {
  const { series, game, notices } = context;
  const path = `/${series.name}/days/${date}`;
  const box = () => h("input", { maxlength: MAX_CREDIT, oninput: markUnsaved });
  const boxes = { title: box(), author: box() };
  const save = h("button", {}, "Save credits");
  const [easel, facts] = [h("div", { class: "easel" }), h("div", { class: "stack" })];
  const partner = h("select");
  const approve = button("", () => put({ ...typed(), approved: !day.approved }), {
    class: "primary",
  });
  const redraw = button([icon("restart"), "Redraw"], () => act("redraw", "has been redrawn"));
  const undo = button([icon("undo"), "Undo edit"], () => act("undo", "is as it was before"));
  const opener = button("", openSetter);
  const [typing, drawn] = [draftOf(`credits${path}`), draftOf(`board${path}`)];
  let day, gap, others, isLocked, shownId;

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
    const listing = await fetchDays(series, date, date);
    const kept = typed();
    [day, gap] = [listing.days[0], listing.gaps[0]];
    isLocked = day?.locked ?? (!gap && date <= listing.last_locked);
    for (const [name, input] of Object.entries(boxes))
      if (!(name in kept) || kept[name] === sent[name]) input.value = saved(name);
    draw();
  }

  /** Gives whether the edit was made. `done` finishes a sentence that begins with the date. */
  async function edit(action, done, sent) {
    let isMade = false;
    notices.clearPassing();
    await notices.attempt(path, "Working on it…", async () => {
      const before = day;
      column.ariaBusy = "true";
      try {
        const { warnings = [] } = await action();
        await load(sent);
        const text = [`${dayText(date)} ${done}.`, ...warnings.map(sentence)].join(" ");
        notices.show("done", text, { passes: true });
        isMade = true;
      } catch (error) {
        if (!error.problem?.stale) throw error;
        await Promise.all([load(), loadOthers()]);
        notices.show("conflict", conflictText(before, day), { passes: true, look: "failure" });
      } finally {
        column.ariaBusy = null;
      }
    });
    return isMade;
  }

  const put = (changes) =>
    edit(() => editor("PUT", path, { ...changes, version: version() }), doneBy(changes), changes);

  const act = (verb, done) =>
    edit(() => editor("POST", `${path}/${verb}`, { version: version() }), done).then(loadOthers);

  async function exchange() {
    const other = others.find((each) => each.date === partner.value);
    await edit(() => swap(series, day, other), `has been swapped with ${dayText(other.date)}`);
    await loadOthers();
  }

  /** The days to swap with. The rest of the view can do without them. */
  async function loadOthers() {
    const around = [addDays(date, -SWAP_REACH), addDays(date, SWAP_REACH)];
    const listing = await fetchDays(series, ...around).catch(() => ({ days: [] }));
    others = listing.days.filter((each) => !each.locked && each.date !== date);
    const words = (each) => `${shortDay(each.date)} · ${sizeText(each)} ${"★".repeat(each.stars)}`;
    const chosen = partner.value;
    const option = (each) =>
      h("option", { value: each.date, selected: each.date === chosen }, words(each));
    fill(partner, others.map(option));
    swapping.hidden = !others.length;
  }

  function openSetter() {
    const close = () => {
      drawn.drop();
      draw();
      drawing.replaceWith(element);
      heading.focus();
    };
    // The server would take the changed board for another puzzle, and drop the credits.
    const use = async (rows) =>
      (await put({ title: boxes.title.value, author: boxes.author.value, puzzle: toId(rows) })) &&
      close();
    const drawing = drawingView(context, date, day, { draft: drawn, use, close });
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
    fill(facts, day && factsOf(day));
    fill(approve, day?.approved ? "Withdraw approval" : [icon("check"), "Approve"]);
    approve.className = day?.approved ? "" : "primary";
    opener.textContent = drawn.read() ? "Go on with your draft" : "Open the setter’s board";
    enable(undo, Boolean(day?.can_undo));
    markUnsaved();
    for (const part of [approve, credits, redrawing, moving]) part.hidden = !day || isLocked;
    about.hidden = printing.hidden = !day;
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

  const saver = (words, type, query = "") =>
    button(words, () =>
      notices.attempt("file", "Making the file…", async () => {
        const name = `${series.name}-${date}${query && "-solution"}.${type}`;
        download(name, await editor("GET", `${path}.${type}${query}`));
      }),
    );
  const credits = form(
    { class: "stack" },
    () => isUnsaved() && put(typed()),
    field("Title", boxes.title),
    h("div", { class: "pair" }, field("Author", boxes.author), save),
  );
  const about = panel("This day", facts, credits, approve);
  const redrawing = h("div", { class: "buttons spread" }, redraw, undo);
  const swapping = h(
    "div",
    { class: "pair", hidden: true },
    field("Swap with", partner),
    button("Swap", exchange),
  );
  const moving = h("div", {}, swapping);
  const changing = panel(
    "Change the puzzle",
    redrawing,
    moving,
    series.game === DRAWN_GAME && opener,
    pasteBox("Paste a puzzle", "Use this puzzle", (puzzle) => put({ ...typed(), puzzle })),
    h("p", { class: "remark" }, "A redrawn or pasted puzzle needs its own credits and approval."),
  );
  const files = [
    saver("PDF sheet", "pdf"),
    saver("SVG", "svg"),
    saver("PNG", "png"),
    saver("Solution", "svg", "?solution=1"),
  ];
  files.at(-1).ariaLabel = "Solution as SVG";
  const printing = panel(
    "For print",
    h("h2", {}, "For print"),
    h("div", { class: "buttons spread" }, files),
  );
  const heading = h("h1", { tabindex: -1 }, dayText(date));
  const column = h("div", { class: "stack" }, about, changing, printing);
  const element = h(
    "div",
    { onclick: guardLinks },
    h("header", { class: "topline" }, heading, ways(series, date)),
    h("div", { class: "bench" }, easel, column),
  );
  const left = typing.read();
  await load();
  restore(left);
  if (!isLocked) loadOthers();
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

function factsOf(day) {
  const rating = day.stars ? { Stars: stars(day.stars) } : { Par: day.par };
  const played = { Solves: day.solves, Median: day.timed_solves ? timeText(day.median_ms) : null };
  const credit = [day.title, day.author && `by ${day.author}`].filter(Boolean).join(" ");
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
    day.locked && credit && h("p", { class: "credit" }, credit),
    day.locked &&
      h(
        "p",
        { class: "remark" },
        `This day ${day.opened ? "has opened" : "is about to open"}, so it is fixed.`,
      ),
  ];
}

function doneBy({ puzzle, approved }) {
  if (puzzle) return "has your puzzle";
  if (approved === undefined) return "has its credits";
  return approved ? "is approved" : "is no longer approved";
}

function conflictText(before, after) {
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
  return `Somebody else has changed ${theirs}. Your change was not made. Make it again if you still want it.`;
}
