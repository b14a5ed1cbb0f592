// The line of HTML that puts a daily on another site.

import { h } from "../core/dom.js";
import { copy } from "../core/export.js";
import { publicLink } from "../core/site.js";
import { say } from "../core/words.js";

const escaped = (text) => text.replace(/[&"<>]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);

export function embedOffer(path, title, summary) {
  const source = publicLink(path, { embed: 1 });
  const line = `<iframe src="${source}" title="${escaped(title)}" width="400" height="760" style="max-width: 100%; border: 0" allow="clipboard-write; web-share"></iframe>`;
  const status = h("span", { role: "status" });
  const onclick = async () =>
    (status.textContent = (await copy(line)) ? say("common.copied") : say("menu.select"));
  return h(
    "details",
    { class: "embed-offer" },
    h("summary", {}, summary),
    h("code", { class: "copyable" }, line),
    h("div", { class: "buttons" }, h("button", { onclick }, say("menu.copy")), status),
  );
}
