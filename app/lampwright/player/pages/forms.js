// The controls of the pages about players and groups. Each says beside itself why it failed.

import { fetchCode, reasonOf } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { copy } from "../core/export.js";
import { say } from "../core/words.js";

export const failure = (error) => h("p", { class: "note", role: "alert" }, reasonOf(error));

/** Why a part of the page is missing, with a way to try again if that may help. */
export function retryable(error) {
  if (error.refusal) return failure(error);
  const retry = () => location.reload();
  addEventListener("online", retry);
  return [failure(error), h("div", {}, h("button", { onclick: retry }, say("common.try_again")))];
}

/** Runs an action once at a time. `status` gets the text that it gives, or why it failed. */
function guarded(button, status, action) {
  return async (event) => {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    fill(status);
    try {
      fill(status, await action());
    } catch (error) {
      fill(status, failure(error));
    }
    button.ariaDisabled = null;
  };
}

export function actionButton(label, action, look) {
  const [button, status] = [h("button", { class: look }, label), h("div", { role: "status" })];
  button.addEventListener("click", guarded(button, status, action));
  return h("div", { class: "action" }, button, status);
}

/** A field and its button. `action` gets the field's text. */
export function fieldForm({ label, submit, look, ...attributes }, action) {
  const input = h("input", { required: true, autocomplete: "off", dir: "auto", ...attributes });
  const [button, status] = [h("button", { class: look }, submit), h("div", { role: "status" })];
  const onsubmit = guarded(button, status, () => action(input.value.trim()));
  return h("form", { class: "field", onsubmit }, h("label", {}, label, input), button, status);
}

/** A button that asks first, in a dialog. */
export function askingButton(label, question, action, { name } = {}) {
  function onclick() {
    const close = () => dialog.close();
    const dialog = h(
      "dialog",
      { class: "asking", "aria-label": label, onclose: () => dialog.remove() },
      h("p", {}, question),
      actionButton(label, () => action().then(close), "primary"),
      h("button", { autofocus: true, onclick: close }, say("people.cancel")),
    );
    document.body.append(dialog);
    dialog.showModal();
  }
  return h("button", { onclick, "aria-label": name }, label);
}

/** A link to pass on, as text and as a QR code. Both stay out of sight until they are asked for. */
export function linkOffer(label, address, onshow) {
  const code = h("div", { class: "code" });
  async function ontoggle({ target }) {
    if (!target.open || code.querySelector("canvas")) return;
    onshow?.();
    fill(code, await fetchCode(address).then(codePicture, failure));
  }
  const copyIt = async () => say((await copy(address)) ? "common.copied" : "link.select");
  return h(
    "details",
    { class: "offer", ontoggle },
    h("summary", {}, label),
    code,
    h("code", { class: "copyable" }, address),
    actionButton(say("link.copy"), copyIt),
  );
}

/** Black on white in either theme, since not every camera reads the reverse. */
function codePicture({ rows }) {
  const size = { width: rows.length, height: rows.length };
  const canvas = h("canvas", { ...size, role: "img", "aria-label": say("link.code") });
  const context = canvas.getContext("2d");
  rows.forEach((row, y) =>
    [...row].forEach((dark, x) => {
      context.fillStyle = dark === "1" ? "#000" : "#fff";
      context.fillRect(x, y, 1, 1);
    }),
  );
  return canvas;
}

/** Reads a secret from the address's fragment, and wipes it from the address bar. */
export function takeFragment(key) {
  addEventListener("hashchange", () => location.reload());
  const value = new URLSearchParams(location.hash.slice(1)).get(key);
  if (value !== null) history.replaceState(history.state, "", location.pathname + location.search);
  // A chat may have taken the sentence's punctuation into the link.
  return value?.match(/^[\w-]*/)[0] ?? null;
}

export const panel = (title, ...content) =>
  h(
    "section",
    { class: "card", "aria-label": title },
    h("header", {}, h("h2", {}, title)),
    h("div", { class: "content" }, content),
  );

export const paragraph = (key, values) => h("p", {}, say(key, values));

/** `rows` are `tr` elements. */
export const figureTable = (label, headings, rows) =>
  h(
    "table",
    { class: "times", "aria-label": label },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", {}, rows),
  );
