// Tells what a finger means: a double tap from two taps, and a hold from a pan or a pinch.

import { tryStorage } from "./site.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 32;
const LAST_TAP = "lampwright-tap";
const HOLD_MS = 450;
const SLIP_PX = 6;
const COASTING_MS = 150;

const on = (type, listener) => addEventListener(type, listener, { capture: true });
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
const distance = (event, { x, y }) => Math.hypot(event.clientX - x, event.clientY - y);

/**
 * The second tap of a double tap is meant for what the first one hit. If that has gone, moved or
 * changed its label in between, or was on the page before, the second tap is dropped, so it cannot
 * press something else. So is a second tap on a control that has `data-once`.
 */
export function guardDoubleTaps() {
  let first = tryStorage(() => JSON.parse(sessionStorage.getItem(LAST_TAP)));
  let isDropped, isMouse;
  const isSingleUse = () => first && (!first.control || "once" in first.control.dataset);

  function isStray(event) {
    if (!first || Math.abs(timeOf(event) - first.time) > DOUBLE_TAP_MS) return false;
    if (distance(event, first) > DOUBLE_TAP_PX) return false;
    // A mouse's clicks are counted by the system, with the player's own setting.
    if (isSingleUse()) return !isMouse;
    const { control, label, x, y } = first;
    return !control.contains(document.elementFromPoint(x, y)) || control.textContent !== label;
  }

  on("pointerdown", (event) => {
    isMouse = event.pointerType === "mouse";
    isDropped = isStray(event);
    if (isDropped) event.stopPropagation();
  });
  on("click", (event) => {
    // A key or a screen reader clicks with a detail of 0.
    if (event.detail === 0) return;
    if (isDropped || (isMouse && event.detail > 1 && isSingleUse())) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const { clientX: x, clientY: y } = event;
    const control = document.elementFromPoint(x, y)?.closest("button, a, [role=gridcell]");
    first = control && { control, label: control.textContent, x, y, time: timeOf(event) };
    // The next page may start before this one hears "pagehide", so the tap is stored at once.
    const tap = JSON.stringify(first ?? null, ["x", "y", "time"]);
    tryStorage(() => sessionStorage.setItem(LAST_TAP, tap));
  });
  // Two clicks with a key between them are no double tap.
  on("keydown", () => (first = null));
}

let hold = null;
let isFlung = false;
let scrolledAt = -Infinity;

/**
 * For a finger's pointerdown. Calls `onhold` if it rests, and `onabort` after that if a second
 * finger or the browser's own panning shows that it meant something else.
 */
export function awaitHold(event, onhold, onabort) {
  const isCatchingAFling = isFlung && event.timeStamp - scrolledAt < COASTING_MS;
  isFlung = false;
  if (isCatchingAFling) return;
  function begin() {
    hold.began = true;
    onhold();
  }
  hold = { timer: setTimeout(begin, HOLD_MS), x: event.clientX, y: event.clientY, onabort };
}

function endHold({ type }) {
  if (hold?.began && type !== "pointerup") hold.onabort();
  isFlung ||= type === "pointercancel";
  clearTimeout(hold?.timer);
  hold = null;
}

for (const type of ["pointerdown", "pointerup", "pointercancel"]) on(type, endHold);
on("pointermove", (event) => {
  if (hold && !hold.began && distance(event, hold) > SLIP_PX) endHold(event);
});
on("scroll", ({ timeStamp }) => (scrolledAt = timeStamp));
