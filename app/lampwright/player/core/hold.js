// Tells a finger that rests on purpose from one that is part of a pan or a pinch.

const HOLD_MS = 450;
const SLIP_PX = 6;
const COASTING_MS = 150;

let hold = null;
let isFlung = false;
let scrolledAt = -Infinity;

function end() {
  clearTimeout(hold?.timer);
  hold = null;
}

function abort() {
  if (hold?.began) hold.onabort();
  end();
}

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

const on = (type, listener) => addEventListener(type, listener, { capture: true, passive: true });

on("pointerdown", abort);
on("pointerup", end);
on("pointercancel", () => {
  isFlung = true;
  abort();
});
on("pointermove", ({ clientX, clientY }) => {
  if (hold && !hold.began && Math.hypot(clientX - hold.x, clientY - hold.y) > SLIP_PX) end();
});
on("scroll", ({ timeStamp }) => (scrolledAt = timeStamp));
