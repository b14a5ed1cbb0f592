// A series as a whole: saving and publishing it, its name, and deleting it.

import { h } from "../../core/dom.js";
import { dayText, latestDay } from "../../core/time.js";
import { button, field, form, panel } from "../parts.js";
import { editor } from "./key.js";

export const MAX_NAME = 40;

const longDay = (date) => dayText(date, { day: "numeric", month: "long", year: "numeric" });

export const nameBox = (value) =>
  h("input", {
    value,
    required: true,
    maxlength: MAX_NAME,
    pattern: "[a-z0-9_\\-]+",
    title: "Small letters, digits, - and _",
    autocapitalize: "none",
  });

/** Shows the view at an address, with a word on what was done. */
export async function arrive({ notices, refresh }, address, text) {
  history.pushState(null, "", address);
  await refresh();
  scrollTo(0, 0);
  notices.show("done", text, { passes: true });
}

/** Asks about a first day that is long past. `onstale` gets the error of a conflict. */
export function savePlan(notices, name, body, { onsaved, onstale }) {
  notices.clearPassing();
  notices.attempt("plan", "Saving, with a trial puzzle for each new day…", async () => {
    try {
      await onsaved(await editor("PUT", `/${name}`, body));
    } catch (error) {
      if (error.problem?.stale && onstale) return onstale(error);
      if (!error.problem?.backdated) throw error;
      const confirm = () =>
        savePlan(notices, name, { ...body, backdate: true }, { onsaved, onstale });
      const actions = [button("Yes, that is the first day", confirm)];
      const text = `${error.message.split(";")[0]}. Is that meant?`;
      notices.show("backdated", text, { actions, passes: true, look: "failure" });
    }
  });
}

/** Says so if the series is not simply running. The plan's view has its own way to publish. */
export function standingNote(context, view) {
  const { series, notices, serverZone } = context;
  const today = latestDay(series.timezone ?? serverZone);
  const note = (text, action) => h("div", { class: "note standing" }, h("p", {}, text), action);
  if (series.draft) {
    const onsaved = () => arrive(context, location.hash, `${series.title} is published.`);
    const publish = () => savePlan(notices, series.name, { ...series, draft: false }, { onsaved });
    const past = ` Publishing opens its days from ${longDay(series.first_day)} up to today at once.`;
    return note(
      `This is a draft, which nothing public shows.${series.first_day < today ? past : ""}`,
      view !== "plan" && button("Publish", publish, { class: "primary" }),
    );
  }
  if (!Object.keys(series.days).length) return note("This series is paused: its plan has no days.");
  const ends = series.last_day < today ? "ended" : "ends";
  return series.last_day && note(`This series ${ends} on ${longDay(series.last_day)}.`);
}

/** `unsaved` holds the plan's unsaved changes, which follow the series to a new name. */
export function renamePanel(context, unsaved) {
  const { series, notices } = context;
  const name = nameBox(series.name);

  function rename() {
    if (name.value === series.name) return;
    notices.attempt("standing", "Renaming…", async () => {
      const body = { name: name.value, version: series.version };
      const renamed = await editor("POST", `/${series.name}/rename`, body);
      unsaved.moveTo(renamed);
      const text = `The series is at /s/${renamed.name}. Its old address, embed and feed still work.`;
      await arrive(context, `#${renamed.name}/plan`, text);
    });
  }

  const remove = () =>
    notices.attempt("standing", "Deleting…", async () => {
      // A retry after a lost reply finds it gone.
      await editor("DELETE", `/${series.name}?version=${series.version}`).catch((error) => {
        if (error.refusal !== 404) throw error;
      });
      unsaved.drop();
      await arrive(context, "#", `${series.title} has been deleted.`);
    });

  function ask() {
    const text = `Delete ${series.title}, with all its days and its log? This cannot be undone.`;
    const actions = [
      button("Keep it", () => notices.clear("standing")),
      button("Delete it for good", remove),
    ];
    notices.show("standing", text, { actions, passes: true, look: "failure" });
    actions[0].focus();
  }

  return panel(
    "Rename or delete",
    h("h2", {}, "Rename or delete"),
    form(
      { class: "pair" },
      rename,
      field("Name, for its address", name),
      h("button", {}, "Rename"),
    ),
    button("Delete the series", ask),
    h(
      "p",
      { class: "remark" },
      "A series can be deleted until somebody has solved one of its days.",
    ),
  );
}
