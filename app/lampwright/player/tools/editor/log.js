// Who changed what: in one day, or in the whole series.

import { fill, h } from "../../core/dom.js";
import { panel } from "../parts.js";
import { dayAddress, shortDay } from "./days.js";
import { editor } from "./key.js";

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function logPanel(series, day) {
  const list = h("ol", { class: "log", tabindex: 0, "aria-label": "Changes, newest first" });
  const element = panel("Log", h("h2", {}, "Log"), list);
  const line = ({ at, key, date, what }) =>
    h(
      "li",
      {},
      date && !day && [h("a", { href: dayAddress(series, date) }, shortDay(date)), ": "],
      h("b", {}, key ?? "A command"),
      ` ${what}. `,
      h("time", { datetime: at }, WHEN.format(new Date(at))),
    );

  async function load() {
    const { changes } = await editor("GET", `/${series.name}/log?date=${day ?? ""}`);
    fill(list, changes.map(line));
    element.hidden = !changes.length;
  }

  return { element, load };
}
