// Controls that ask something of the server or the clipboard. Each says beside itself how it went.

import { call, reasonOf } from "../core/api.js";
import { button, card, copy, dataTable, enable, fill, h } from "../core/dom.js";
import { reload } from "../core/site.js";
import { say } from "../core/words.js";

export const panel = (title, ...content) => card(title, null, h("div.content", content));

export const paragraph = (key, values) => h("p", say(key, values));

export const alertNote = (text) => h("p.note", { role: "alert" }, text);

export const failure = (error) => alertNote(reasonOf(error));

export function figureTable(label, headings, rows) {
  return Object.assign(dataTable(label, headings, rows), { className: "times" });
}

/** Why a part of the page is missing, with a way to try again if that may help. */
export function retryable(error) {
  if (error.refusal) return failure(error);
  addEventListener("online", reload);
  return [failure(error), h("div", button(say("common.try_again"), reload))];
}

/** A button that runs its action once at a time, and a status with the action's text or failure. */
function reportingButton(label, action, attributes) {
  async function run() {
    enable(control, false);
    fill(status);
    fill(status, await action().catch(failure));
    enable(control, true);
  }
  const control = button(label, run, attributes);
  const status = h("div", { role: "status" });
  return [control, status];
}

export const actionButton = (label, action, look) =>
  h("div.action", reportingButton(label, action, { class: look }));

/** A field and its button. `action` gets the field's text. */
export function fieldForm({ label, submit, look, ...attributes }, action) {
  const input = h("input", { required: true, autocomplete: "off", dir: "auto", ...attributes });
  const send = async () => input.validity.valid && action(input.value.trim());
  const controls = reportingButton(submit, send, { type: "submit", class: look });
  const onsubmit = (event) => event.preventDefault();
  return h("form.field", { onsubmit }, h("label", label, input), controls);
}

/** A button that asks first, in a dialog. */
export function askingButton(label, question, action) {
  function ask() {
    const close = () => dialog.close();
    const dialog = h(
      "dialog",
      { "aria-label": label, onclose: () => dialog.remove() },
      h("p", question),
      actionButton(label, () => action().then(close), "primary"),
      button(say("people.cancel"), close, { autofocus: true }),
    );
    document.body.appendChild(dialog).showModal();
  }
  return button(label, ask);
}

export function copyable(text) {
  const copyIt = async () => say((await copy(text)) ? "common.copied" : "common.select");
  return [h("code.copyable", text), actionButton(say("common.copy"), copyIt)];
}

/** A link to pass on, as text and as a QR code. Both stay out of sight until they are asked for. */
export function linkOffer(label, link, onshow) {
  const code = h("div");
  async function ontoggle({ target }) {
    if (!target.open || code.querySelector("canvas")) return;
    onshow?.();
    fill(code, await call("/me/code", { body: { link } }).then(codePicture, failure));
  }
  return h("details.offer", { ontoggle }, h("summary", label), code, copyable(link));
}

/** Black on white in either theme, since not every camera reads the reverse. */
function codePicture({ rows }) {
  const size = { width: rows.length, height: rows.length };
  const canvas = h("canvas", { ...size, role: "img", "aria-label": say("link.code") });
  const context = canvas.getContext("2d");
  for (const [y, row] of rows.entries())
    for (const [x, dark] of [...row].entries()) {
      context.fillStyle = dark === "1" ? "#000" : "#fff";
      context.fillRect(x, y, 1, 1);
    }
  return canvas;
}

/** Reads a secret from the address's fragment, and wipes it from the address bar. */
export function takeFragment(key) {
  addEventListener("hashchange", reload);
  const value = new URLSearchParams(location.hash.slice(1)).get(key);
  if (value !== null) history.replaceState(history.state, "", location.pathname + location.search);
  // A chat may have taken the sentence's punctuation into the link.
  return value?.match(/^[\w-]*/)[0] ?? null;
}
