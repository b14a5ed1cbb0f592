// How the desk names a day, and the one edit that both the schedule and a day's view make.

import { h, icon } from "../../core/dom.js";
import { dayText } from "../../core/time.js";
import { editor } from "./key.js";

export const shortDay = (date) =>
  dayText(date, { weekday: "short", day: "numeric", month: "short" });

export const dayAddress = (series, date) => `#${series.name}/day/${date}`;

/** When a day locks, in the zone that its series goes by. */
export const lockText = ({ series, serverZone }, { locks_at: time }, parts = {}) =>
  new Date(time).toLocaleString("en-GB", {
    weekday: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZone: series.timezone ?? serverZone,
    ...parts,
  });

export const IN_FULL = { day: "numeric", month: "short", timeZoneName: "short" };

export const swap = (series, one, other) =>
  editor("POST", `/${series.name}/swap`, {
    dates: [one.date, other.date],
    versions: [one.version, other.version],
  });

export function badge({ opened, locked, approved }) {
  if (locked) return h("span", { class: "badge" }, opened ? "Opened" : "Locked");
  if (approved) return h("span", { class: "badge approved" }, icon("check"), "Approved");
  return h("span", { class: "badge waiting" }, "Not approved");
}
