// The board with its hint, and what covers it: before a first game, in a pause, and between stages.

import { button, fill, h, icon, refill } from "../core/dom.js";
import { shape } from "../core/grid.js";
import { outward } from "../core/site.js";
import { say } from "../core/words.js";
import { nameOfHint, onShow } from "../play/hints.js";
import { isSwitchedOn } from "../saved/profile.js";
import { zoomFrame } from "./zoom.js";

const SAVE_VIEW_AFTER_MS = 300;

export function boardStage(session, notices) {
  const { game } = session;
  const zoom = zoomFrame(keepView);
  const onclick = () => session.setPaused(false);
  const resume = h("button.primary", { onclick }, icon("play"), say("table.resume"));
  const pauseVeil = h("div.veil", h("p", say("table.paused")), resume);
  const veil = h("div.veil", { hidden: true });
  const cleared = h("div.cleared", { role: "status" });
  zoom.element.append(pauseVeil, cleared, veil);
  const element = h("div.stage", zoom.element, zoom.bar);
  const focus = () => element.querySelector("[tabindex='0']")?.focus({ preventScroll: true });
  let board, boardId, unsavedView, timer, shownHint;

  function keepView(view) {
    unsavedView = view;
    clearTimeout(timer);
    timer = setTimeout(saveView, SAVE_VIEW_AFTER_MS);
  }

  function saveView() {
    if (unsavedView) session.setView(unsavedView);
    unsavedView = null;
  }

  /** Hides the board behind some content, or with none shows it again. */
  function cover(content) {
    const hadFocus = veil.contains(document.activeElement);
    fill(veil, content);
    veil.hidden = !content;
    draw();
    if (hadFocus) focus();
  }

  function draw() {
    const { puzzle, paused, result, hint, view } = session.play;
    const hadFocus = element.contains(document.activeElement);
    if (puzzle.id !== boardId) {
      board = game.makeBoard(puzzle, session);
      boardId = puzzle.id;
      unsavedView = null;
      shape(element, puzzle);
      zoom.show(board.element, view);
    }
    const switches = Object.keys(game.switches ?? {}).map((key) => [key, isSwitchedOn(game, key)]);
    board.draw(session.position, { hint: hint && onShow(hint), ...Object.fromEntries(switches) });
    const ending = result && (result.won ? "won" : "lost");
    element.dataset.state = paused || !veil.hidden ? "covered" : (ending ?? "live");
    pauseVeil.hidden = !paused;
    const score = session.kind === "run" && result?.won && h("b", `+${result.score}`);
    refill(cleared, score && h("p", say("table.cleared", puzzle), " ", score));
    const focused = document.activeElement;
    const hasLostFocus = focused === resume || !element.contains(focused);
    if (hadFocus && hasLostFocus && !paused) focus();
    drawHint(paused ? null : hint);
  }

  function drawHint(hint) {
    const name = hint && `${hint.explained} ${nameOfHint(hint)}`;
    if (name === shownHint) return;
    shownHint = name;
    if (!hint) return notices.clear("hint");
    notices.show("hint", onShow(hint).text, { actions: hintActions(hint), onclose: closeHint });
    if (element.isConnected) zoom.reveal(notices.element);
  }

  function hintActions({ explained, technique }) {
    if (!explained) return [button(say("hint.why"), () => session.askHint())];
    const title = game.techniques[technique];
    // A new tab leaves the hint in sight beside its lesson.
    const attributes = { ...outward(`learn/${game.name}/${technique}`), target: "_blank" };
    const lesson = title && h("a", attributes, say("hint.lesson", { title }));
    return [button(say("hint.apply"), applyHint), lesson];
  }

  function applyHint() {
    session.move(game.hints.apply(session.play.hint, session.position));
    if (session.isLive) focus();
  }

  function closeHint() {
    session.closeHint();
    focus();
  }

  addEventListener("pagehide", saveView);
  return { element, draw, focus, cover };
}
