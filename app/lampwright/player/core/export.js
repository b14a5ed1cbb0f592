// Handing something to the user: on the clipboard, or as a file.

import { h } from "./dom.js";

/** Whether the text reached the clipboard, which plain HTTP and some frames do not offer. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
