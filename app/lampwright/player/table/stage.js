// The board, and what covers it: before a first game, during a pause, and between stages.

import { fill, h, icon } from "../core/dom.js";
import { shape } from "../core/grid.js";
import { say } from "../core/words.js";
import { onShow } from "../play/hints.js";
import { preference } from "../saved/profile.js";
import { zoomFrame } from "./zoom.js";

const SAVE_VIEW_AFTER_MS = 300;

export const switchName = (game, key) => `${game.name}/${key}`;

export function boardStage(session) {
  const { game } = session;
  const zoom = zoomFrame(keepView);
  const resume = h(
    "button",
    { class: "primary", onclick: () => session.setPaused(false) },
    icon("play"),
    say("table.resume"),
  );
  const pauseVeil = h("div", { class: "veil" }, h("p", {}, say("table.paused")), resume);
  const cleared = h("div", { class: "cleared", role: "status" });
  zoom.element.append(pauseVeil, cleared);
  const element = h("div", { class: "stage" }, zoom.element, zoom.bar);
  const focus = () => element.querySelector("[tabindex='0']")?.focus({ preventScroll: true });
  let board, boardId, veil, unsavedView, timer;
  let isInMode = false;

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
    const hadFocus = veil?.contains(document.activeElement);
    veil?.remove();
    veil = content && zoom.element.appendChild(h("div", { class: "veil" }, content));
    draw();
    if (hadFocus) focus();
  }

  function draw() {
    const { puzzle, paused, result, hint, view } = session.play;
    const hadFocus = element.contains(document.activeElement);
    if (puzzle.id !== boardId) {
      [board, boardId, unsavedView] = [game.makeBoard(puzzle, session), puzzle.id, null];
      shape(element, puzzle);
      zoom.show(board.element, view);
    }
    const switches = Object.keys(game.switches ?? {}).map((key) => [
      key,
      preference(switchName(game, key)) !== false,
    ]);
    isInMode &&= game.mode.suits(puzzle);
    board.draw(session.position, {
      hint: hint && onShow(hint),
      mode: isInMode,
      ...Object.fromEntries(switches),
    });
    const ending = result && (result.won ? "won" : "lost");
    element.dataset.state = paused || veil ? "covered" : (ending ?? "live");
    pauseVeil.hidden = !paused;
    const isBetween = session.kind === "run" && result?.won;
    fill(
      cleared,
      isBetween && h("p", {}, say("table.cleared", puzzle), " ", h("b", {}, `+${result.score}`)),
    );
    const lostFocus =
      pauseVeil.contains(document.activeElement) || !element.contains(document.activeElement);
    if (hadFocus && !paused && lostFocus) focus();
  }

  function toggleMode() {
    isInMode = !isInMode;
    draw();
  }

  /** Brings the squares of the hint into sight, above the notices where those lie over the board. */
  function revealHint(notices) {
    const cells = [...element.querySelectorAll("[data-hinted]")];
    if (!cells.length) return;
    zoom.reveal(cells);
    const boxes = cells.map((cell) => cell.getBoundingClientRect());
    const frame = zoom.element.getBoundingClientRect();
    const top = Math.max(frame.top, Math.min(...boxes.map((box) => box.top)));
    const bottom = Math.min(frame.bottom, Math.max(...boxes.map((box) => box.bottom)));
    const sheet = notices.getBoundingClientRect();
    const floor = sheet.left < frame.right ? Math.min(sheet.top, innerHeight) : innerHeight;
    if (top < 0 || bottom > floor) scrollBy(0, Math.min(top - 4, bottom + 8 - floor));
  }

  addEventListener("pagehide", saveView);
  return { element, draw, focus, cover, revealHint, toggleMode, isInMode: () => isInMode };
}
