// The screen on which any game is played: puts its parts together around a session.

import { withRetries } from "../core/api.js";
import { button, guideSections, h } from "../core/dom.js";
import { link, outward, site, tellHost } from "../core/site.js";
import { onNewDay } from "../core/time.js";
import { say } from "../core/words.js";
import { restock } from "../offline/prepare.js";
import { stockFree, takeFree } from "../offline/stock.js";
import { isPlayKept, isUnderWay } from "../saved/plays.js";
import * as profile from "../saved/profile.js";
import { newerDaily } from "../saved/series.js";
import { extras, toolbar } from "./controls.js";
import { heading } from "./heading.js";
import { noticeArea } from "./notices.js";
import { resultPanel } from "./result.js";
import { boardStage } from "./stage.js";

const BETWEEN_STAGES_MS = 800;

/** `date` is the one in the address, if it has one. */
export function table(session, date) {
  const notices = noticeArea();
  const above = heading(session, date);
  const stage = boardStage(session, notices);
  const tools = toolbar(session, notices, stage);
  const more = extras(session, notices, stage);
  const result = resultPanel(session, notices, stage);
  const guide = h(
    "details",
    h("summary", say("common.how_to_play")),
    guideSections(session.game, "h2"),
    h("a.more", outward("learn"), say("common.techniques")),
  );
  const dock = h("div.dock", tools.element, notices.element);
  const below = h("div.below", result.element, dock, more.element, guide);
  const element = h("div.play", above.element, stage.element, below);
  let shownAttempt;
  let wasKept = true;

  function draw() {
    const { play } = session;
    if (shownAttempt !== play.attempt) {
      shownAttempt = play.attempt;
      element.style.setProperty("--across", play.puzzle.width);
      notices.clearPassing();
      restock();
      keepInHistory(play);
    }
    for (const part of [above, tools, more, result, stage]) part.draw();
    if (wasKept === isPlayKept(play)) return;
    wasKept = !wasKept;
    if (wasKept) notices.clear("storage");
    else notices.show("storage", say("table.not_kept"));
  }

  session.addEventListener("change", draw);
  session.addEventListener("move", notices.clearPassing);
  session.addEventListener("finish", profile.askToPersist);
  draw();
  if (session.kind === "run") followRun(session, notices);
  if (session.kind === "daily") onNewDay(() => offerNewer(session, notices));
  if (site.embedded) reportToHost(session);
  if (isNewcomer(session)) offerLesson(session, notices, stage, element);
  else if (site.embedded) wakeOnApproach(session, element);
  else session.wake();
  return element;
}

/** Makes a reload show this puzzle, even if it is finished or the address named another. */
function keepInHistory({ puzzle: { id, game }, choice }) {
  const shown = history.state?.id;
  if (shown === id) return;
  history.replaceState({ id }, "", shown && choice ? link(game, { ...choice, free: 1 }) : null);
}

/** Carries a run from stage to stage. Each is prefetched, so that nobody waits for it. */
function followRun(session, notices) {
  const { game, level } = session.play.puzzle;
  const nextStage = () => Math.min(session.play.puzzle.stage + 1, site.maxStage);
  let fetchedFor;

  function prefetch() {
    if (fetchedFor === session.play.attempt) return;
    fetchedFor = session.play.attempt;
    stockFree(game, level, nextStage()).catch(() => {});
  }

  async function begin() {
    const cleared = session.play.attempt;
    const puzzle = await takeFree(game, level, nextStage());
    if (session.play.attempt === cleared) session.restart(puzzle);
  }

  const attempt = () =>
    notices.attempt("stage", say("site.loading"), begin, say("table.next_stage"));
  const advance = withRetries(() => !session.play.result?.won || attempt());
  session.addEventListener("change", prefetch);
  session.addEventListener("finish", () => setTimeout(advance, BETWEEN_STAGES_MS));
  addEventListener("online", advance);
  if (session.play.result) advance();
  else prefetch();
}

function offerNewer({ play }, notices) {
  const newer = newerDaily(play.puzzle);
  if (!newer) return notices.clear("day");
  const actions = [h("a.button", { href: link(...newer) }, say("table.open_it"))];
  notices.show("day", say("table.new_day"), { actions });
}

/** Nothing here is private, so any host may hear it. */
function reportToHost(session) {
  let started;
  function tell(type, fields) {
    const { id, game, level, date = null, series } = session.play.puzzle;
    tellHost(type, { id, game, level, date, ...(series && { series }), ...fields });
  }
  session.addEventListener("move", () => {
    const { attempt, result, ms, hints } = session.play;
    if (started !== attempt) tell("started");
    if (result?.won) tell("solved", { time_ms: ms, hints });
    started = attempt;
  });
}

/** An embed may load far down a page that the reader is still reading. */
function wakeOnApproach(session, element) {
  for (const type of ["pointerover", "focusin", "click"])
    element.addEventListener(type, () => session.wake(), { once: true, capture: true });
}

function isNewcomer({ game, play }) {
  const hasPlayed =
    profile.solvedCount(game.name) > 0 || isUnderWay(play) || play.result || play.ms > 0;
  const isTaught =
    profile.preference(`${game.name}/taught`) || profile.isLearnt(game, game.firstLesson);
  return !hasPlayed && !isTaught;
}

/** The board stays covered, and its clock still, until the lesson is over or has been declined. */
function offerLesson(session, notices, stage, element) {
  const { game } = session;

  function play() {
    profile.setPreference(`${game.name}/taught`, true);
    stage.cover(null);
    session.wake();
  }

  async function learn() {
    const { lessonView } = await import("./lesson.js");
    function leave() {
      lesson.replaceWith(element);
      play();
      stage.focus();
    }
    const lesson = lessonView(game, game.firstLesson, {
      after: button(say("learn.leave"), leave, { class: "primary" }),
      aside: button(say("learn.skip"), leave, { class: "quiet" }),
    });
    element.replaceWith(lesson);
    lesson.querySelector("h1").focus({ preventScroll: true });
  }

  const accept = () => notices.attempt("lesson", say("site.loading"), learn);
  stage.cover([
    h("p", say("learn.newcomer", { game: game.title })),
    button(say("learn.accept"), accept, { class: "primary" }),
    button(say("learn.decline"), play),
  ]);
}
