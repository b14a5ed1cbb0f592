// The page on which any game is played.

import { ApiError } from "../core/api.js";
import { capital, figures, fill, h, icon } from "../core/dom.js";
import { preference, records } from "../core/profile.js";
import { followRun } from "../core/run.js";
import { Session } from "../core/session.js";
import { DEFAULT_LEVEL, link, loadGame, site } from "../core/site.js";
import { openDaily, openFree, openLink } from "../core/sources.js";
import { dayText, timeText, today } from "../core/time.js";
import { controls, switchName } from "./controls.js";
import { guideSections } from "./parts.js";
import { resultPanel } from "./result.js";

const TICK_MS = 250;

export async function playPage(query) {
  if (site.puzzle) {
    const opened = await openLink(site.puzzle);
    return table(new Session(await loadGame(opened.play.puzzle.game), opened));
  }
  const level = query.get("level") ?? DEFAULT_LEVEL;
  if (!site.levels.includes(level))
    throw new ApiError(`The levels are ${site.levels.join(", ")}.`, 404);
  const game = await loadGame(site.game);
  const date = query.get("date") || null;
  const opened = await (query.get("free") === "1"
    ? openFree(game, level)
    : openDaily(game, level, date));
  return table(new Session(game, opened), date);
}

function table(session, date) {
  const { game } = session;
  const readings = h("div", { class: "readings" });
  const note = h("div", { class: "note", role: "status" });
  const stage = boardStage(session);
  const { tools, extras, next, drawControls } = controls(session, {
    say,
    redraw: draw,
    focusBoard: stage.focus,
  });
  const result = resultPanel(session, next);
  let shown = {};

  function say(text, label, onclick) {
    fill(note, text && h("p", {}, text), label && h("button", { onclick }, label));
  }

  function applyHint() {
    session.move(game.hints.apply(session.hint, session.position));
    if (session.isLive) stage.focus();
  }

  function drawNote() {
    const { attempt, result: ended } = session.play;
    const hint = session.play.paused ? null : session.hint;
    if (hint === shown.hint && attempt === shown.attempt && Boolean(ended) === shown.ended) return;
    shown = { hint, attempt, ended: Boolean(ended) };
    say(hint?.text, hint && "Apply hint", applyHint);
    if (hint) note.scrollIntoView({ block: "nearest" });
  }

  function drawReadings() {
    const values = readingsOf(session);
    if (readings.dataset.shown === JSON.stringify(values)) return;
    readings.dataset.shown = JSON.stringify(values);
    fill(readings, figures(values));
  }

  function draw() {
    stage.draw();
    drawReadings();
    drawNote();
    drawControls();
    result.draw();
  }

  const parts = [
    heading(session, date),
    readings,
    stage.element,
    result.element,
    tools,
    note,
    extras,
  ];
  const isNewcomer = site.levels.every((level) => records(game.name, level).solved === 0);
  const guide = h(
    "details",
    { class: "how", open: isNewcomer && !site.embedded },
    h("summary", {}, "How to play"),
    guideSections(game, "h2"),
  );
  const element = h("div", { class: "play", "--across": session.play.puzzle.width }, parts, guide);
  session.addEventListener("change", draw);
  if (session.kind === "run")
    followRun(session, (error, retry) => say(error.message, "Next stage", retry));
  setInterval(drawReadings, TICK_MS);
  draw();
  // An embed may load far down a page that the reader is still reading.
  if (!site.embedded) session.wake();
  for (const type of ["pointerover", "focusin"])
    element.addEventListener(type, () => session.wake(), { once: true });
  return element;
}

function readingsOf({ game, kind, play, position, ms }) {
  const { puzzle } = play;
  const { best_ms, best_score } = records(puzzle.game, puzzle.level);
  const best = kind === "run" ? best_score : best_ms && timeText(best_ms);
  return {
    ...(puzzle.stage && { Stage: puzzle.stage }),
    ...game.readings?.(puzzle, position),
    Time: timeText(ms),
    ...(game.hints && { Hints: play.hints }),
    ...(game.score && { Score: play.banked }),
    ...(puzzle.level && { Best: best }),
  };
}

function heading({ game, kind, play: { puzzle } }, date) {
  const size = `${puzzle.width}×${puzzle.height}`;
  const parts = {
    day: "numeric",
    month: "short",
    year: puzzle.date?.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric",
  };
  let subtitle = "Free play";
  if (kind === "daily") subtitle = `No. ${puzzle.number} · ${dayText(puzzle.date, parts)}`;
  if (kind === "link") subtitle = puzzle.level ? `${capital(puzzle.level)} · ${size}` : size;
  document.title = `${game.title} · ${subtitle} · Lampwright`;

  const tab = (level) => {
    const href = link(game.name, kind === "daily" ? { level, date } : { level, free: 1 });
    return h("a", { href, "aria-current": level === puzzle.level && "page" }, capital(level));
  };
  return h(
    "header",
    {},
    h("div", {}, h("h1", {}, game.title), h("p", {}, subtitle)),
    kind !== "link" && h("nav", { class: "tabs", "aria-label": "Level" }, site.levels.map(tab)),
  );
}

/** The board, and what covers it during a pause or between stages. */
function boardStage(session) {
  const { game } = session;
  const frame = h("div", { class: "frame" });
  const resume = h(
    "button",
    { class: "primary", onclick: () => session.setPaused(false) },
    icon("play"),
    "Resume",
  );
  const veil = h("div", { class: "veil" }, h("p", {}, "Paused"), resume);
  const cleared = h("div", { class: "cleared", role: "status" });
  const cue = h("p", { class: "cue", hidden: true }, "Scroll the board to see all of it.");
  const element = h("div", { class: "stage" }, frame, cue, veil, cleared);
  const focus = () => frame.querySelector("[tabindex='0']")?.focus({ preventScroll: true });
  let board, boardId;

  // On a board too large for its frame, a finger scrolls instead of dragging.
  new ResizeObserver(() => {
    const scrolls =
      frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight;
    frame.classList.toggle("scrolls", scrolls);
    cue.hidden = !scrolls;
  }).observe(frame);

  function draw() {
    const { puzzle, paused, result } = session.play;
    const hadFocus = element.contains(document.activeElement);
    if (puzzle.id !== boardId) {
      [board, boardId] = [game.makeBoard(puzzle, session), puzzle.id];
      element.style.setProperty("--shape", puzzle.width / puzzle.height);
      element.style.setProperty("--across", puzzle.width);
      fill(frame, board.element);
    }
    const switches = Object.keys(game.switches ?? {}).map((key) => [
      key,
      preference(switchName(game, key)) !== false,
    ]);
    board.draw(session.position, { hint: session.hint, ...Object.fromEntries(switches) });
    element.dataset.state = paused ? "paused" : !result ? "live" : result.won ? "won" : "lost";
    veil.hidden = !paused;
    const isBetween = session.kind === "run" && result?.won;
    fill(
      cleared,
      isBetween && h("p", {}, `Stage ${puzzle.stage} cleared `, h("b", {}, `+${result.score}`)),
    );
    if (hadFocus && !paused && !frame.contains(document.activeElement)) focus();
  }

  return { element, draw, focus };
}
