// Messages beside the board. Each has a topic of its own, so that one never erases another.
// They come after every control, and stick to the foot of the screen: nothing moves to make room.

import { reasonOf } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { say } from "../core/words.js";

const SHOW_WAIT_AFTER_MS = 400;

export function noticeArea() {
  const element = h("div", { class: "notices", role: "status" });
  const notes = new Map();
  const running = new Set();
  const passing = new Set();
  const waitTimers = new Map();

  /** `actions` are buttons and links. A notice that `passes` goes at the next move. */
  function show(topic, text, { actions = [], onclose = () => clear(topic), passes, look } = {}) {
    const close = { class: "quiet close", "aria-label": say("common.close"), onclick: onclose };
    const note = h(
      "div",
      { class: `note ${look ?? ""}` },
      h("p", { tabindex: text.length > 200 && 0 }, text),
      h("button", close, icon("close")),
      actions.some(Boolean) && h("div", { class: "buttons" }, actions),
    );
    const old = notes.get(topic);
    if (old?.textContent === note.textContent) return old;
    const hadFocus = old?.contains(document.activeElement);
    if (old) old.replaceWith(note);
    else element.append(note);
    notes.set(topic, note);
    if (passes) passing.add(topic);
    else passing.delete(topic);
    if (hadFocus) note.querySelector(".buttons > *")?.focus({ preventScroll: true });
    return note;
  }

  function clear(topic) {
    clearTimeout(waitTimers.get(topic));
    notes.get(topic)?.remove();
    notes.delete(topic);
  }

  const clearPassing = () => passing.forEach(clear);

  /**
   * Runs an action that needs the server, one at a time. Says so if it takes long, and why if it
   * fails, with a button labelled `again` to retry. Gives whether it worked.
   */
  async function attempt(topic, waiting, action, again = say("common.try_again")) {
    if (running.has(topic)) return false;
    running.add(topic);
    clear(topic);
    const showWait = () => show(topic, waiting, { look: "waiting" });
    waitTimers.set(topic, setTimeout(showWait, SHOW_WAIT_AFTER_MS));
    try {
      await action();
      clear(topic);
      return true;
    } catch (error) {
      const onclick = () => attempt(topic, waiting, action, again);
      const actions = [!error.refusal && h("button", { onclick }, again)];
      show(topic, reasonOf(error), { actions, passes: true, look: "failure" });
      return false;
    } finally {
      clearTimeout(waitTimers.get(topic));
      waitTimers.delete(topic);
      running.delete(topic);
    }
  }

  addEventListener("online", clearPassing);
  return { element, show, clear, clearPassing, attempt };
}
