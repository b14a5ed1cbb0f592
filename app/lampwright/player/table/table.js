// The screen on which any game is played: puts its parts together around a session.

import { h } from "../core/dom.js";
import { link, loadLessons, outward, site } from "../core/site.js";
import { onNewDay } from "../core/time.js";
import { say } from "../core/words.js";
import { restock } from "../offline/prepare.js";
import { followRun } from "../play/run.js";
import { latestAddress } from "../play/sources.js";
import { isPlayKept, isUnderWay } from "../saved/plays.js";
import { isLearnt, preference, setPreference, solvedCount } from "../saved/profile.js";
import { isSuperseded } from "../saved/series.js";
import { askToPersist } from "../saved/persistence.js";
import { playActions } from "./actions.js";
import { controls } from "./controls.js";
import { guideSections } from "./guide.js";
import { heading } from "./heading.js";
import { hintNotice } from "./hint.js";
import { reportPlay } from "./host.js";
import { noticeArea } from "./notices.js";
import { resultPanel } from "./result.js";
import { boardStage } from "./stage.js";

/** `date` is the one in the address, if it has one. */
export function table(session, date) {
  const { game } = session;
  const above = heading(session, date);
  const stage = boardStage(session);
  const notices = noticeArea();
  const actions = playActions(session, notices, stage);
  const buttons = controls(session, actions, stage);
  const result = resultPanel(session, actions);
  const drawHint = hintNotice(session, notices, stage);
  const guide = h(
    "details",
    { class: "how" },
    h("summary", {}, say("common.how_to_play")),
    guideSections(game, "h2"),
    h("a", { class: "more", ...outward("learn") }, say("common.techniques")),
  );
  const dock = h("div", { class: "dock" }, buttons.tools, notices.element);
  const below = [result.element, dock, buttons.extras, guide];
  const element = h(
    "div",
    { class: "play" },
    above.element,
    stage.element,
    h("div", { class: "below" }, below),
  );
  let shownAttempt,
    wasKept = true;

  function draw() {
    const { play } = session;
    if (shownAttempt !== play.attempt) {
      shownAttempt = play.attempt;
      element.style.setProperty("--across", play.puzzle.width);
      notices.clearPassing();
      restock();
      keepInHistory(play);
    }
    for (const part of [above, stage, buttons, result]) part.draw();
    drawHint();
    if (wasKept === isPlayKept(play)) return;
    wasKept = !wasKept;
    if (wasKept) notices.clear("storage");
    else notices.show("storage", say("table.not_kept"));
  }

  /** An embed may load far down a page that the reader is still reading. */
  function start() {
    if (!site.embedded) return session.wake();
    for (const type of ["pointerover", "focusin", "click"])
      element.addEventListener(type, () => session.wake(), { once: true, capture: true });
  }

  session.addEventListener("change", draw);
  session.addEventListener("move", notices.clearPassing);
  session.addEventListener("finish", askToPersist);
  draw();
  if (session.kind === "run")
    followRun(session, (action) =>
      notices.attempt("stage", say("table.fetching_stage"), action, say("table.next_stage")),
    );
  if (session.kind === "daily") onNewDay(() => offerToday(session, notices));
  if (site.embedded) reportPlay(session);
  if (isNewcomer(session)) offerLesson(session, { element, stage, notices });
  else start();
  return element;
}

/** Makes a reload show this puzzle, even if it is finished or the address named another. */
function keepInHistory({ puzzle: { id, game }, choice }) {
  const shown = history.state?.id;
  if (shown === id) return;
  history.replaceState({ id }, "", shown && choice ? link(game, { ...choice, free: 1 }) : null);
}

function offerToday({ play: { puzzle } }, notices) {
  if (!isSuperseded(puzzle)) return notices.clear("day");
  const href = link(...latestAddress(puzzle));
  const actions = [h("a", { class: "button", href }, say("table.open_it"))];
  notices.show("day", say("table.new_day"), { actions });
}

function isNewcomer({ game, play }) {
  const hasSolved = solvedCount(game.name) > 0;
  const hasPlayed = hasSolved || isUnderWay(play) || play.result || play.ms > 0;
  return !hasPlayed && !preference(`${game.name}/taught`) && !isLearnt(game, { name: "rules" });
}

/** The board stays covered, and its clock still, until the lesson is over or has been declined. */
function offerLesson(session, { element, stage, notices }) {
  const { game } = session;

  function play() {
    setPreference(`${game.name}/taught`, true);
    stage.cover(null);
    session.wake();
  }

  async function learn() {
    const [[first], { lessonView }] = await Promise.all([
      loadLessons(game.name),
      import("../learn/lesson.js"),
    ]);
    function leave() {
      lesson.replaceWith(element);
      play();
      stage.focus();
    }
    const lesson = lessonView(game, first, {
      after: [h("button", { class: "primary", onclick: leave }, say("learn.leave"))],
      aside: h("button", { class: "quiet", onclick: leave }, say("learn.skip")),
    });
    element.replaceWith(lesson);
    lesson.querySelector("h1").focus({ preventScroll: true });
  }

  const onclick = () => notices.attempt("lesson", say("learn.fetching"), learn);
  stage.cover([
    h("p", {}, say("learn.newcomer", { game: game.title })),
    h("button", { class: "primary", onclick }, say("learn.accept")),
    h("button", { onclick: play }, say("learn.decline")),
  ]);
}
