// The editor's key: signing in and out, and the routes that need it. It travels only in a header.

import { h } from "../../core/dom.js";
import { tryStorage } from "../../core/site.js";
import { field, form } from "../parts.js";
import { request } from "../server.js";
import { dropAllUnsaved } from "../unsaved.js";

const KEY = "lampwright-editor-key";
// Each sign-out changes this mark on the device. A tab keeps the one that it signed in under, so
// it learns of a sign-out even if it was showing another page at the time.
const MARK = "lampwright-editor-sign-out";

const inTab = (name) => tryStorage(() => sessionStorage.getItem(name));
const onDevice = (name) => tryStorage(() => localStorage.getItem(name));

let key = inTab(KEY) ?? onDevice(KEY);
let mark = (inTab(KEY) ? inTab(MARK) : onDevice(MARK)) ?? "";

export const hasKey = () => Boolean(key);

/** Tries the key, and keeps it for this tab or, if it is to be `lasting`, on this device. */
async function signIn(given, lasting) {
  // A header cannot carry other characters.
  if (!/^[!-~]+$/.test(given)) throw new Error("That is not a key. Paste it again, whole.");
  await request("GET", "editor/series", { key: given });
  key = given;
  mark = onDevice(MARK) ?? "";
  tryStorage(() => sessionStorage.setItem(MARK, mark));
  tryStorage(() => (lasting ? localStorage : sessionStorage).setItem(KEY, key));
}

export function signInView(onopen, reason) {
  const input = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const lasting = h("input", { type: "checkbox" });
  const refusal = h("p.note.failure", { role: "alert" }, reason);
  const refuse = (error) => (refusal.textContent = error.message);
  const command = h("code", "lampwright key create NAME");
  return form(
    "card content sign-in",
    () => signIn(input.value.trim(), lasting.checked).then(onopen, refuse),
    h("h1", { tabindex: -1 }, "The editor’s desk"),
    h("small", "Whoever runs this site can make you a key, with ", command, "."),
    // A password manager files the key under this name.
    h("input", { autocomplete: "username", value: "editor", hidden: true }),
    field("Key", input),
    h("label", lasting, "Remember it on this device"),
    refusal,
    h("button.primary", "Open the desk"),
  );
}

/** Ends every tab of the desk on this device. */
export function signOut() {
  tryStorage(() => localStorage.removeItem(KEY));
  tryStorage(() => localStorage.setItem(MARK, Math.random()));
  dropAllUnsaved();
  forgetKey();
}

/** The window hears "signedout", with any `reason` to show as its detail. */
function forgetKey(reason) {
  tryStorage(() => [KEY, MARK].forEach((name) => sessionStorage.removeItem(name)));
  key = null;
  dispatchEvent(new CustomEvent("signedout", { detail: reason }));
}

function followSignOut() {
  if (!key || mark === (onDevice(MARK) ?? "")) return;
  dropAllUnsaved();
  forgetKey("You signed out in another tab.");
}
followSignOut();
addEventListener("storage", followSignOut);
addEventListener("pageshow", followSignOut);

export async function editor(method, path, body) {
  try {
    return await request(method, `editor/series${path}`, { body, key });
  } catch (error) {
    if (error.refusal === 401 && key) {
      if (onDevice(KEY) === key) localStorage.removeItem(KEY);
      forgetKey(error.message);
    }
    throw error;
  }
}
