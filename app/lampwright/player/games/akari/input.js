// Turns taps, drags and keys on the board into moves.
//
// A stroke lays or lifts dots. A mouse starts one by dragging. A finger must first rest on a
// square, because one that moves at once is scrolling the page or the board.

import { keyOf } from "../../core/dom.js";
import { awaitHold } from "../../core/gestures.js";
import { markAt, withMark } from "./rules.js";

const AFTER_TAP = { empty: "bulb", bulb: "dot", dot: "empty" };
const AFTER_DOT_TAP = { empty: "dot", bulb: "bulb", dot: "empty" };
const AFTER_KEY = {
  " ": (mark) => (mark === "bulb" ? "empty" : "bulb"),
  enter: (mark) => AFTER_TAP[mark],
  x: (mark) => (mark === "dot" ? "empty" : "dot"),
  backspace: () => "empty",
  delete: () => "empty",
};
// In squares. A pointer that slips over a line while tapping is not dragging.
const DRAG_DISTANCE = 0.6;

export function listen({ element, squareOf }, puzzle, session) {
  const isWhite = (square) => puzzle.rows[square?.[0]]?.[square[1]] === ".";
  let stroke = null;
  let tapIsSpent = false;

  function change(square, nextMark, options) {
    if (!isWhite(square)) return false;
    const mark = markAt(session.position, square);
    if (nextMark(mark) === mark) return false;
    session.move(withMark(session.position, [square], nextMark(mark)), options);
    return true;
  }

  /** The pointer's place in rows and columns, fractions included. */
  function locate({ clientX, clientY }) {
    const { top, left, width, height } = element.getBoundingClientRect();
    const scale = width / element.offsetWidth;
    const rim = scale * parseFloat(getComputedStyle(element).paddingTop);
    const along = (offset, length, count) => ((offset - rim) / (length - 2 * rim)) * count;
    return [
      along(clientY - top, height, puzzle.height),
      along(clientX - left, width, puzzle.width),
    ];
  }

  /** A stroke lays dots, or lifts them if it began on one. It leaves bulbs alone. */
  function paint(square) {
    const nextMark = (mark) => (mark === "bulb" ? mark : stroke.mark);
    if (change(square, nextMark, { joined: stroke.moved })) stroke.moved = true;
  }

  function startStroke(square, event) {
    const before = session.position;
    const mark = markAt(before, square) === "dot" ? "empty" : "dot";
    stroke = { mark, square, before, from: locate(event), dragging: false, moved: false };
  }

  function takeBack() {
    if (stroke?.moved) session.move(stroke.before, { joined: true });
    letGo();
  }

  function letGo() {
    stroke = null;
  }

  element.addEventListener("pointerdown", (event) => {
    const square = squareOf(event.target);
    letGo();
    if (!square || !event.isPrimary || event.button === 1) return;
    tapIsSpent = false;
    if (event.pointerType === "mouse") {
      startStroke(square, event);
      tapIsSpent = event.button === 2 || event.ctrlKey;
      if (tapIsSpent) stroke.moved = change(square, () => stroke.mark);
      return;
    }
    function onhold() {
      startStroke(square, event);
      tapIsSpent = true;
      paint(square);
    }
    awaitHold(event, onhold, takeBack);
  });

  element.addEventListener("pointermove", (event) => {
    if (!event.buttons) letGo();
    if (!stroke) return;
    const [from, to] = [stroke.from, locate(event)];
    const distance = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const isAway = String(to.map(Math.floor)) !== String(stroke.square);
    if (!stroke.dragging && !(isAway && distance >= DRAG_DISTANCE)) return;
    tapIsSpent = stroke.dragging = true;
    // A fast pointer reports few places, so walk the line between them.
    const steps = Math.ceil(distance * 2) || 1;
    for (let step = 0; step <= steps; step++) {
      paint(from.map((start, axis) => Math.floor(start + ((to[axis] - start) * step) / steps)));
    }
    stroke.from = to;
  });

  // A finger that is laying dots does not scroll.
  const holdStill = (event) => stroke && event.cancelable && event.preventDefault();
  element.addEventListener("touchmove", holdStill, { passive: false });

  for (const type of ["pointerup", "pointercancel"]) element.addEventListener(type, letGo);
  element.addEventListener("contextmenu", (event) => event.preventDefault());

  // Taps come as clicks, which is also what screen readers send; theirs have a detail of 0.
  element.addEventListener("click", (event) => {
    const after = session.isDotMode ? AFTER_DOT_TAP : AFTER_TAP;
    if (!tapIsSpent || event.detail === 0) change(squareOf(event.target), (mark) => after[mark]);
    tapIsSpent = false;
  });

  element.addEventListener("keydown", (event) => {
    const nextMark = AFTER_KEY[keyOf(event)];
    if (!nextMark || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) change(squareOf(event.target), nextMark);
  });
}
