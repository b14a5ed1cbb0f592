// The second tap of a double tap is meant for what the first one hit. If that has gone, moved or
// changed its label in between, the second tap is dropped, so it cannot press something else.

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 32;

export function guardDoubleTaps() {
  let first = null;
  let dropping = false;

  function isStray({ clientX, clientY, timeStamp }) {
    if (!first || timeStamp - first.time > DOUBLE_TAP_MS) return false;
    if (Math.hypot(clientX - first.x, clientY - first.y) > DOUBLE_TAP_PX) return false;
    const { control, label, x, y } = first;
    return !control.contains(document.elementFromPoint(x, y)) || control.textContent !== label;
  }

  function onpointerdown(event) {
    dropping = isStray(event);
    if (dropping) event.stopPropagation();
  }

  function onclick(event) {
    // A key or a screen reader clicks with a detail of 0.
    if (event.detail === 0) return;
    if (dropping) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const control = document.elementFromPoint(x, y)?.closest("button, a, [role=gridcell]");
    first = control && { control, label: control.textContent, x, y, time };
  }

  // Two clicks with a key between them are no double tap.
  addEventListener("keydown", () => (first = null), { capture: true });
  addEventListener("pointerdown", onpointerdown, { capture: true });
  addEventListener("click", onclick, { capture: true });
}
