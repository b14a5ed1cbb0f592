// Messages beside the board. Each has a topic of its own, so that one never erases another.
// They come after every control, and stick to the foot of the screen: nothing moves to make room.

import { reasonOf } from "../core/api.js";
import { button, h, icon } from "../core/dom.js";
import { say } from "../core/words.js";

const SHOW_WAIT_AFTER_MS = 400;

export function noticeArea() {
  const element = h("div.notices", { role: "status" });
  const notices = new Map();
  // For each attempt that is running, the timer of its notice.
  const running = new Map();

  /** `actions` are buttons and links. A notice that `passes` goes at the next move. */
  function show(topic, text, { actions = [], onclose = () => clear(topic), passes, look } = {}) {
    const note = h(
      "div.note",
      { class: look },
      h("p", { tabindex: text.length > 200 && 0 }, text),
      button(icon("close"), onclose, { class: "quiet close", "aria-label": say("common.close") }),
      actions.some(Boolean) && h("div.buttons", actions),
    );
    const old = notices.get(topic)?.note;
    if (old?.textContent === note.textContent) return;
    const hadFocus = old?.contains(document.activeElement);
    if (old) old.replaceWith(note);
    else element.append(note);
    notices.set(topic, { note, passes });
    if (hadFocus) note.querySelector(".buttons > *")?.focus({ preventScroll: true });
  }

  function clear(topic) {
    clearTimeout(running.get(topic));
    notices.get(topic)?.note.remove();
    notices.delete(topic);
  }

  const clearPassing = () => notices.forEach(({ passes }, topic) => passes && clear(topic));

  /**
   * Runs an action that needs the server, one at a time. Says so if it takes long, and why if it
   * fails, with a button labelled `again` to retry. Gives whether it worked.
   */
  async function attempt(topic, waiting, action, again = say("common.try_again")) {
    if (running.has(topic)) return false;
    clear(topic);
    running.set(topic, setTimeout(show, SHOW_WAIT_AFTER_MS, topic, waiting, { look: "waiting" }));
    try {
      await action();
      clear(topic);
      return true;
    } catch (error) {
      clearTimeout(running.get(topic));
      const retry = !error.refusal && button(again, () => attempt(topic, waiting, action, again));
      show(topic, reasonOf(error), { actions: [retry], passes: true, look: "failure" });
      return false;
    } finally {
      running.delete(topic);
    }
  }

  addEventListener("online", clearPassing);
  return { element, show, clear, clearPassing, attempt };
}
