// The second tap of a double tap is meant for what the first one hit. If that has gone, moved or
// changed its label in between, or was on the page before, the second tap is dropped, so it cannot
// press something else. So is a second tap on a control that has `data-once`.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 32;
const LAST_TAP = "lampwright-tap";

const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

/** Storage may be blocked, and then a tap is known only to its own page. */
function inSession(action) {
  try {
    return action(sessionStorage);
  } catch {
    return null;
  }
}

export function guardDoubleTaps() {
  let first = inSession((store) => JSON.parse(store.getItem(LAST_TAP)));
  let [dropping, isMouse] = [false, false];

  const isSingleUse = () => first && (!first.control || "once" in first.control.dataset);

  function isStray(event) {
    if (!first || Math.abs(timeOf(event) - first.time) > DOUBLE_TAP_MS) return false;
    const { control, label, x, y } = first;
    if (Math.hypot(event.clientX - x, event.clientY - y) > DOUBLE_TAP_PX) return false;
    // A mouse's clicks are counted by the system, with the player's own setting.
    if (isSingleUse()) return !isMouse;
    return !control.contains(document.elementFromPoint(x, y)) || control.textContent !== label;
  }

  function onpointerdown(event) {
    isMouse = event.pointerType === "mouse";
    dropping = isStray(event);
    if (dropping) event.stopPropagation();
  }

  function onclick(event) {
    // A key or a screen reader clicks with a detail of 0.
    if (event.detail === 0) return;
    if (dropping || (isMouse && event.detail > 1 && isSingleUse())) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const { clientX: x, clientY: y } = event;
    const control = document.elementFromPoint(x, y)?.closest("button, a, [role=gridcell]");
    first = control && { control, label: control.textContent, x, y, time: timeOf(event) };
  }

  function onpagehide() {
    const tap = first && { x: first.x, y: first.y, time: first.time };
    inSession((store) => store.setItem(LAST_TAP, JSON.stringify(tap)));
  }

  // Two clicks with a key between them are no double tap.
  addEventListener("keydown", () => (first = null), { capture: true });
  addEventListener("pointerdown", onpointerdown, { capture: true });
  addEventListener("click", onclick, { capture: true });
  addEventListener("pagehide", onpagehide);
}
