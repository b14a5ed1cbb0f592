// A value with undo and redo, by buttons and by the usual shortcuts.

import { button, enable, icon, keyOf } from "../core/dom.js";

const MAX_UNDO = 1000;

export class History {
  #past = [];
  #future = [];
  #onchange;
  #undo = button([icon("undo"), "Undo"], () => this.#step(this.#past, this.#future));
  #redo = button([icon("redo"), "Redo"], () => this.#step(this.#future, this.#past));
  buttons = [this.#undo, this.#redo];

  constructor(value, onchange) {
    this.value = value;
    this.#onchange = onchange;
    for (const each of this.buttons) enable(each, false);
  }

  /** `joined` makes this one step with the change before it, as in a drag. */
  set(value, { joined = false } = {}) {
    if (!joined) this.#past = [...this.#past.slice(1 - MAX_UNDO), this.value];
    this.#future = [];
    this.#reach(value);
  }

  /** Text that is being typed has an undo of its own. */
  onkeydown = (event) => {
    const isTyping = event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
    const shortcut = { z: event.shiftKey ? this.#redo : this.#undo, y: this.#redo }[keyOf(event)];
    if (isTyping || !shortcut || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    shortcut.click();
  };

  #step(from, to) {
    to.push(this.value);
    this.#reach(from.pop());
  }

  #reach(value) {
    this.value = value;
    enable(this.#undo, this.#past.length > 0);
    enable(this.#redo, this.#future.length > 0);
    this.#onchange();
  }
}
