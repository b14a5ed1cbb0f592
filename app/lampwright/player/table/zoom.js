// Pan and zoom for a board that is too large for its frame.
//
// The frame scrolls natively, which gives one finger its usual pan and fling. Zoom scales the
// board with a transform, so that a pinch lays nothing out again. A transform does not change
// how far the frame scrolls, so the board lies on a mat that is given the scaled size.
// A view is {scale, x, y}: x and y are the middle of the frame, as fractions of the board.

import { h, icon } from "../core/dom.js";
import { say } from "../core/words.js";

const MAX_SCALE = 2.5;
// A board that fits at this scale opens whole, and a hint zooms out no further.
const LEAST_LEGIBLE_SCALE = 0.85;
const BUTTON_FACTOR = 1.4;
const REVEAL_MARGIN = 24;

export function zoomFrame(onView) {
  const mat = h("div", { class: "mat" });
  const frame = h("div", { class: "frame" }, mat);
  let view, pinch;

  const hasTouch = matchMedia("(pointer: coarse)").matches;
  const button = (label, content, onclick) =>
    h("button", { class: "quiet", "aria-label": label, onclick }, content);
  const bar = h(
    "div",
    { class: "zoom", hidden: true },
    h("p", {}, hasTouch ? say("zoom.touch") : say("zoom.mouse")),
    button(say("zoom.out"), icon("minus"), () => zoomTo(view.scale / BUTTON_FACTOR)),
    button(say("zoom.in"), icon("plus"), () => zoomTo(view.scale * BUTTON_FACTOR)),
    button(say("zoom.fit_label"), say("zoom.fit"), () => zoomTo(0)),
  );

  const board = () => mat.firstElementChild;
  const isLarge = () => !bar.hidden;

  function middle() {
    const { left, top } = frame.getBoundingClientRect();
    return [left + frame.clientWidth / 2, top + frame.clientHeight / 2];
  }

  /** The place on the board, as fractions, that lies under a point of the screen. */
  function placeAt([x, y]) {
    const { left, top, width, height } = mat.getBoundingClientRect();
    return [(x - left) / width, (y - top) / height];
  }

  /** Scales the board, no smaller than fits, and brings a place on it under a point. */
  function layOut(wanted, [x, y], point = middle()) {
    const { offsetWidth: width, offsetHeight: height, style } = board();
    const fit = Math.min(frame.offsetWidth / width, frame.offsetHeight / height);
    const opening = fit >= LEAST_LEGIBLE_SCALE ? fit : 1;
    const scale = Math.min(Math.max(wanted ?? opening, fit), MAX_SCALE);
    style.scale = scale;
    mat.style.width = `${Math.floor(width * scale)}px`;
    mat.style.height = `${Math.floor(height * scale)}px`;
    const box = mat.getBoundingClientRect();
    frame.scrollBy(box.left + x * box.width - point[0], box.top + y * box.height - point[1]);
    view = { ...view, scale };
    noteView();
  }

  function zoomTo(scale, point = middle()) {
    layOut(scale, placeAt(point), point);
  }

  function noteView() {
    const [x, y] = placeAt(middle());
    view = { scale: view.scale, x, y };
    onView(view);
  }

  /** Decides from the board's own size, which has a least size of square, whether it is large. */
  function measure() {
    if (!board() || !frame.offsetWidth) return;
    const room = parseFloat(getComputedStyle(frame).maxHeight);
    const { offsetWidth, offsetHeight } = board();
    bar.hidden = offsetWidth <= frame.offsetWidth + 1 && offsetHeight <= room + 1;
    frame.classList.toggle("scrolls", isLarge());
    frame.style.height = isLarge() ? `${offsetHeight * 1.5}px` : "";
    if (isLarge()) layOut(view.scale, [view.x, view.y]);
    else board().style.scale = mat.style.width = mat.style.height = "";
  }

  function show(element, saved) {
    const isSound = saved && [saved.scale, saved.x, saved.y].every(Number.isFinite);
    view = isSound ? saved : { scale: null, x: 0, y: 0 };
    mat.replaceChildren(element);
    measure();
  }

  /** Brings some squares into the frame: all of them, if they can still be read at that size. */
  function reveal(cells) {
    if (!isLarge() || !cells.length) return;
    const boxes = cells.map((cell) => cell.getBoundingClientRect());
    const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
    const [right, bottom] = ["right", "bottom"].map((side) =>
      Math.max(...boxes.map((box) => box[side])),
    );
    const shrink = Math.min(
      (frame.clientWidth - REVEAL_MARGIN) / (right - left),
      (frame.clientHeight - REVEAL_MARGIN) / (bottom - top),
    );
    const scale = Math.min(Math.max(view.scale, 1), view.scale * shrink);
    const centre = [(left + right) / 2, (top + bottom) / 2];
    if (scale >= LEAST_LEGIBLE_SCALE) return layOut(scale, placeAt(centre));
    // The middle of squares that lie far apart may show none of them, so go to the nearest one.
    const away = ([x, y]) => Math.hypot(x - centre[0], y - centre[1]);
    const points = boxes.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
    const nearest = points.reduce((best, each) => (away(each) < away(best) ? each : best));
    layOut(LEAST_LEGIBLE_SCALE, placeAt(nearest));
  }

  function fingers({ touches: [a, b] }) {
    const point = [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
    return { point, span: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1 };
  }

  function ontouch(event) {
    if (!isLarge() || event.touches.length !== 2) return (pinch = null);
    if (event.cancelable) event.preventDefault();
    const { point, span } = fingers(event);
    if (event.type === "touchstart" || !pinch)
      pinch = { place: placeAt(point), scalePerPixel: view.scale / span };
    else layOut(pinch.scalePerPixel * span, pinch.place, point);
  }

  /** A pinch on a touchpad arrives as a wheel with Ctrl held. */
  function onwheel(event) {
    if (!isLarge() || !event.ctrlKey) return;
    event.preventDefault();
    const step = Math.max(-30, Math.min(30, event.deltaY));
    zoomTo(view.scale * Math.exp(-step / 100), [event.clientX, event.clientY]);
  }

  for (const type of ["touchstart", "touchmove"])
    frame.addEventListener(type, ontouch, { passive: false });
  frame.addEventListener("wheel", onwheel, { passive: false });
  frame.addEventListener("scroll", () => isLarge() && noteView());
  // Measuring changes sizes, which an observer may not do to what it observes.
  const ruler = h("div", { class: "ruler" });
  new ResizeObserver(measure).observe(ruler);
  return { element: h("div", { class: "window" }, frame, ruler), bar, show, reveal };
}
