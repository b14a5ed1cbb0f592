// The editor's key, and the routes that need it. It travels only in a header.

import { request } from "../server.js";

const NAME = "lampwright-editor-key";

/** Both may be blocked. The key then lasts until the page is closed. */
function inStores(action) {
  return ["sessionStorage", "localStorage"].map((store) => {
    try {
      return action(window[store], store === "localStorage");
    } catch {
      return null;
    }
  });
}

let key = inStores((store) => store.getItem(NAME)).find(Boolean);

export const hasKey = () => Boolean(key);

/** Tries the key, and keeps it for this tab or, if it is to be `lasting`, on this device. */
export async function signIn(given, lasting) {
  await request("GET", "editor/series", { key: given });
  key = given;
  inStores((store, lasts) => lasts === lasting && store.setItem(NAME, key));
}

export function signOut() {
  key = null;
  inStores((store) => store.removeItem(NAME));
}

/** A key that has been revoked is forgotten, and the window hears "signedout". */
export async function editor(method, path, body) {
  try {
    return await request(method, `editor/series${path}`, { body, key });
  } catch (error) {
    if (error.refusal === 401) {
      signOut();
      dispatchEvent(new Event("signedout"));
    }
    throw error;
  }
}

export const fetchDays = (series, from, to) =>
  editor("GET", `/${series.name}/days?from=${from}&to=${to}`);
