// Pan and zoom for a board that is too large for its frame.
//
// The frame scrolls natively, which gives one finger its usual pan and fling. Zoom scales the
// board with a transform, so that a pinch lays nothing out again. A transform does not change
// how far the frame scrolls, so the board lies on a mat that is given the scaled size.
// A view is {scale, x, y}: x and y are the middle of the frame, as fractions of the board.

import { button, h, icon } from "../core/dom.js";
import { say } from "../core/words.js";

const MAX_SCALE = 2.5;
// A board that fits at this scale opens whole, and a hint zooms out no further.
const LEAST_LEGIBLE_SCALE = 0.85;
const BUTTON_FACTOR = 1.4;
const REVEAL_MARGIN = 24;

const centreOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

function boxAround(elements) {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const edges = (side) => boxes.map((box) => box[side]);
  const [x, y] = [Math.min(...edges("left")), Math.min(...edges("top"))];
  return new DOMRect(x, y, Math.max(...edges("right")) - x, Math.max(...edges("bottom")) - y);
}

export function zoomFrame(onView) {
  const mat = h("div.mat");
  const frame = h("div.frame", mat);
  let view, pinch;

  const hasTouch = matchMedia("(pointer: coarse)").matches;
  const zoomer = (label, content, factor) =>
    button(content, () => zoomTo(view.scale * factor), { class: "quiet", "aria-label": label });
  const bar = h(
    "div.zoom.row",
    { hidden: true },
    h("small", say(hasTouch ? "zoom.touch" : "zoom.mouse")),
    zoomer(say("zoom.out"), icon("minus"), 1 / BUTTON_FACTOR),
    zoomer(say("zoom.in"), icon("plus"), BUTTON_FACTOR),
    zoomer(say("zoom.fit_label"), say("zoom.fit"), 0),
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
    noteView(scale);
  }

  const zoomTo = (scale, point = middle()) => layOut(scale, placeAt(point), point);

  function noteView(scale) {
    const [x, y] = placeAt(middle());
    view = { scale, x, y };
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

  /** Brings a hint's squares into sight, above the notices where those lie over the board. */
  function reveal(notices) {
    const cells = [...mat.querySelectorAll("[data-hinted]")];
    if (!cells.length) return;
    if (isLarge()) panTo(cells);
    const [hinted, pane, sheet] = [cells, [frame], [notices]].map(boxAround);
    const [top, bottom] = [Math.max(pane.top, hinted.top), Math.min(pane.bottom, hinted.bottom)];
    const floor = sheet.left < pane.right ? Math.min(sheet.top, innerHeight) : innerHeight;
    if (top < 0 || bottom > floor) scrollBy(0, Math.min(top - 4, bottom + 8 - floor));
  }

  /** Brings some squares into the frame: all of them, if they can still be read at that size. */
  function panTo(cells) {
    const box = boxAround(cells);
    const shrink = Math.min(
      (frame.clientWidth - REVEAL_MARGIN) / box.width,
      (frame.clientHeight - REVEAL_MARGIN) / box.height,
    );
    const scale = Math.min(Math.max(view.scale, 1), view.scale * shrink);
    const centre = centreOf(box);
    if (scale >= LEAST_LEGIBLE_SCALE) return layOut(scale, placeAt(centre));
    // The middle of squares that lie far apart may show none of them, so go to the nearest one.
    const away = ([x, y]) => Math.hypot(x - centre[0], y - centre[1]);
    const points = cells.map((cell) => centreOf(cell.getBoundingClientRect()));
    layOut(LEAST_LEGIBLE_SCALE, placeAt(points.sort((a, b) => away(a) - away(b))[0]));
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
  frame.addEventListener("scroll", () => isLarge() && noteView(view.scale));
  // Measuring changes sizes, which an observer may not do to what it observes.
  const ruler = h("div.ruler");
  new ResizeObserver(measure).observe(ruler);
  return { element: h("div.window", frame, ruler), bar, show, reveal };
}
