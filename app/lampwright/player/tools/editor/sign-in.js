// Asks for the key.

import { h } from "../../core/dom.js";
import { field, form } from "../parts.js";
import { signIn } from "./key.js";

export function signInView(onopen, firstRemark) {
  const key = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const lasting = h("input", { type: "checkbox" });
  const remark = h("p", { class: "refusal", role: "alert" }, firstRemark);

  async function submit() {
    const given = key.value.trim();
    try {
      // A header cannot carry other characters.
      if (!/^[!-~]+$/.test(given)) throw new Error("That is not a key. Paste it again, whole.");
      await signIn(given, lasting.checked);
      onopen();
    } catch (error) {
      remark.textContent = error.message;
    }
  }

  const command = h("code", {}, "lampwright key create NAME");
  return form(
    { class: "panel stack sign-in" },
    submit,
    h("h1", { tabindex: -1 }, "The editor’s desk"),
    h("p", { class: "remark" }, "Whoever runs this site can make you a key, with ", command, "."),
    // A password manager files the key under this name.
    h("input", { autocomplete: "username", value: "editor", hidden: true }),
    field("Key", key),
    h("label", { class: "check" }, lasting, "Remember it on this device"),
    remark,
    h("button", { class: "primary" }, "Open the desk"),
  );
}
