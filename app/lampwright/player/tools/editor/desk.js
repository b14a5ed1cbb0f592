// What more than one of the desk's views uses.

import { download, fill, h, icon, select } from "../../core/dom.js";
import { dayText } from "../../core/time.js";
import { panel } from "../../pages/forms.js";
import { preference, setPreference } from "../../saved/profile.js";
import { field } from "../parts.js";
import { editor } from "./key.js";

const PAPERS = {
  a4: "A4",
  letter: "US Letter",
  a5: "A5",
  "6x9": "6 × 9 inches",
  "11x17": "Tabloid",
};
const LOG_TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** The options of a notice that something was not done. */
export const FAILURE = { passes: true, look: "failure" };

export const shortDay = (date) =>
  dayText(date, { weekday: "short", day: "numeric", month: "short" });

export const dayAddress = (series, date) => `#${series.name}/day/${date}`;

export function lockTime(day, timeZone, { isBrief = false } = {}) {
  const time = { weekday: "short", hour: "2-digit", minute: "2-digit", timeZone };
  const date = !isBrief && { day: "numeric", month: "short", timeZoneName: "short" };
  return new Date(day.locks_at).toLocaleString("en-GB", { ...time, ...date });
}

export function badge({ opened, locked, approved }) {
  if (locked) return h("span.badge", opened ? "Opened" : "Locked");
  if (approved) return h("span.badge.approved", icon("check"), "Approved");
  return h("span.badge", "Not approved");
}

export const fetchDays = (series, from, to, fills = true) =>
  editor("GET", `/${series.name}/days?from=${from}&to=${to}&fill=${fills}`);

export const AFTER_SWAP = "Neither is approved now.";

export const swap = (series, one, other) =>
  editor("POST", `/${series.name}/swap`, {
    dates: [one.date, other.date],
    versions: [one.version, other.version],
  });

export const paper = () => preference("desk/paper") ?? "a4";

export function paperField() {
  const onchange = ({ target }) => setPreference("desk/paper", target.value);
  return field("Paper", select(Object.entries(PAPERS), paper(), { onchange }));
}

export const saveFile = (notices, name, path) =>
  notices.attempt("file", "Making the file…", async () =>
    download(name, await editor("GET", path)),
  );

/** `what` has changed since it was shown. The server's `problem` says by whose key. */
export function showConflict(notices, problem, what) {
  const text = problem.yours
    ? `Your own key has already changed ${what}. That was an earlier try whose reply was lost, or another tab. Nothing more was changed.`
    : `Somebody else has changed ${what}. Your change was not made. Make it again if you still want it.`;
  notices.show("conflict", text, FAILURE);
}

/** If the editor goes to another view while there is `unsaved` work, offers the way back. */
export function remindOnLeaving(notices, unsaved, text, wayBack) {
  const actions = [h("a.button", { href: location.hash }, wayBack)];
  const remind = () => unsaved.read() && notices.show("unsaved", text, { actions, passes: true });
  addEventListener("hashchange", remind, { once: true });
}

/** Who changed what: in one day, or in the whole series. */
export function logPanel(series, day = "") {
  const list = h("ol.log.stack", { tabindex: 0, "aria-label": "Changes, newest first" });
  const element = panel("Log", list);

  function line({ at, key, date, what }) {
    const namesDay = date && !day;
    const where = namesDay && [h("a", { href: dayAddress(series, date) }, shortDay(date)), ": "];
    const when = h("time", { datetime: at }, LOG_TIME.format(new Date(at)));
    return h("li", where, h("b", key ?? "A command"), ` ${what}. `, h("small", when));
  }

  async function load() {
    const { changes } = await editor("GET", `/${series.name}/log?date=${day}`);
    fill(list, changes.map(line));
    element.hidden = !changes.length;
  }

  return { element, load };
}
