// The editor's key, and the routes that need it. It travels only in a header.

import { dropDrafts } from "../drafts.js";
import { request } from "../server.js";

const KEY = "lampwright-editor-key";
// Each sign-out changes this mark on the device. A tab keeps the one that it signed in under, so
// it learns of a sign-out even if it was showing another page at the time.
const MARK = "lampwright-editor-sign-out";

/** A store may be blocked. The key then lasts until the page is closed. */
function inStore(name, action) {
  try {
    return action(window[name]);
  } catch {
    return null;
  }
}
const inTab = (action) => inStore("sessionStorage", action);
const onDevice = (action) => inStore("localStorage", action);
const markIn = (where) => where((store) => store.getItem(MARK)) ?? "";

const keyOfTab = inTab((store) => store.getItem(KEY));
let key = keyOfTab ?? onDevice((store) => store.getItem(KEY));
let mark = markIn(keyOfTab ? inTab : onDevice);

export const hasKey = () => Boolean(key);

/** Tries the key, and keeps it for this tab or, if it is to be `lasting`, on this device. */
export async function signIn(given, lasting) {
  await request("GET", "editor/series", { key: given });
  key = given;
  mark = markIn(onDevice);
  inTab((store) => store.setItem(MARK, mark));
  (lasting ? onDevice : inTab)((store) => store.setItem(KEY, key));
}

/** Ends every tab of the desk on this device. */
export function signOut() {
  onDevice((store) => store.removeItem(KEY));
  onDevice((store) => store.setItem(MARK, Math.random()));
  dropDrafts();
  forgetKey();
}

/** The window hears "signedout", with any `reason` to show as its detail. */
function forgetKey(reason) {
  inTab((store) => [KEY, MARK].forEach((name) => store.removeItem(name)));
  key = null;
  dispatchEvent(new CustomEvent("signedout", { detail: reason }));
}

function followSignOut() {
  if (!key || mark === markIn(onDevice)) return;
  dropDrafts();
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
      onDevice((store) => store.getItem(KEY) === key && store.removeItem(KEY));
      forgetKey(error.message);
    }
    throw error;
  }
}

export const fetchDays = (series, from, to, fill = true) =>
  editor("GET", `/${series.name}/days?from=${from}&to=${to}&fill=${fill}`);
