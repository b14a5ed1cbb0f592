// A series' settings and weekly plan, or those of a new series.

import { fill, h } from "../../core/dom.js";
import { loadGame, site } from "../../core/site.js";
import { WEEKDAYS } from "../../core/time.js";
import { say } from "../../core/words.js";
import { draftOf } from "../drafts.js";
import { capital, counted } from "../english.js";
import { button, field, form, select } from "../parts.js";
import { editor } from "./key.js";
import { logPanel } from "./log.js";
import { firstPlan, specRow } from "./spec.js";
import { arrive, MAX_NAME, nameBox, renamePanel, savePlan } from "./standing.js";

const RULE =
  "A change redraws the coming days that it affects, and removes those that you untick, except those that are approved or set by hand.";
const OPENING =
  "A day opens at midnight in this zone. With none, it opens when its date begins anywhere on Earth.";
const NOT_SAVED = "Your changes to the plan are not saved.";

const unsavedOf = (series) => draftOf(`plan/${series?.name ?? ""}`);

/** Without a `series` in the context, this starts one. */
export async function planView(context) {
  const { series, isFixed, notices, refresh } = context;
  if (isFixed) {
    const text =
      "A level’s plan is fixed, though its days can be edited. Start a series to set a plan of your own.";
    return h("p", { class: "note" }, text);
  }
  const [unsaved, address] = [unsavedOf(series), location.hash];
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A new series names the empty version, so it cannot replace one of the same name.
  const shown = unsaved.read() ?? series ?? { timezone: ownZone, draft: true, version: "" };
  const title = h("input", { value: shown.title, required: true, maxlength: 200 });
  const name = nameBox(shown.name);
  const games = site.games.map((each) => [each, say(`${each}.title`)]);
  const gameName = select(games, shown.game, { onchange: () => drawDays().then(keep) });
  const zone = h("input", { value: shown.timezone, list: "zones" });
  const firstDay = h("input", { type: "date", value: shown.first_day });
  const lastDay = h("input", { type: "date", value: shown.last_day });
  const isDraft = h("input", { type: "checkbox", checked: shown.draft });
  const week = h("div", { class: "specs" });
  const discarding = button("Discard them", discard);
  const reminder = h("div", { class: "note standing" }, h("p", {}, NOT_SAVED), discarding);
  let rows;

  async function drawDays() {
    const game = await loadGame(gameName.value);
    const plan = game.name === shown.game ? shown.days : firstPlan(game);
    rows = WEEKDAYS.map((weekday) => specRow(game, capital(weekday), plan[weekday]));
    fill(
      week,
      rows.map((row) => row.element),
    );
  }

  function typed() {
    const specs = WEEKDAYS.map((weekday, index) => [weekday, rows[index].spec()]);
    return {
      name: name.value,
      title: title.value,
      game: gameName.value,
      timezone: zone.value.trim() || null,
      first_day: firstDay.value || null,
      last_day: lastDay.value || null,
      draft: isDraft.checked,
      days: Object.fromEntries(specs.filter(([, spec]) => spec)),
      version: shown.version,
    };
  }

  function keep() {
    reminder.hidden = JSON.stringify(typed()) === untouched;
    if (reminder.hidden) unsaved.drop();
    else unsaved.keep(typed());
  }

  function discard() {
    unsaved.drop();
    refresh();
  }

  function onsaved(saved) {
    unsaved.drop();
    return arrive(context, `#${saved.name}`, savedText(series, saved));
  }

  async function onstale({ problem: { yours } }) {
    const look = { passes: true, look: "failure" };
    if (!series) {
      const actions = [h("a", { class: "button", href: `#${name.value}` }, "Open it")];
      const whose = yours ? ", which your own key started or changed" : "";
      const text = `There is a series called ${name.value} already${whose}.`;
      return notices.show("conflict", text, { ...look, actions });
    }
    const { version } = await editor("GET", `/${series.name}`);
    const actions = [
      button(yours ? "Show the saved plan" : "Show theirs", discard),
      button("Replace it with mine", () => submit({ version })),
    ];
    const who = yours ? "Your own key" : "Somebody else";
    const text = `${who} has changed this plan since you opened it, so these changes were not saved.`;
    notices.show("conflict", text, { ...look, actions });
  }

  const submit = (overrides) =>
    savePlan(notices, name.value, { ...typed(), ...overrides }, { onsaved, onstale });

  function remindOnLeaving() {
    if (!unsaved.read()) return;
    const actions = [h("a", { class: "button", href: address }, "Back to the plan")];
    notices.show("unsaved", NOT_SAVED, { actions, passes: true });
  }

  // The name follows the title until it is typed in.
  const suggest = () => (name.value = nameFrom(title.value));
  if (!series) title.addEventListener("input", suggest);
  name.addEventListener("input", () => title.removeEventListener("input", suggest));

  await drawDays();
  reminder.hidden = !unsaved.read();
  const untouched = reminder.hidden && JSON.stringify(typed());
  addEventListener("hashchange", remindOnLeaving, { once: true });
  const zones = Intl.supportedValuesOf("timeZone").map((value) => h("option", { value }));
  const more = h("code", {}, "symmetry=half-turn numbers=012");
  const settings = form(
    { class: "plan", oninput: keep },
    submit,
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, "The series"),
      field("Title", title),
      !series && field("Name, for its address", name),
      field("Game", gameName),
      field("Time zone", zone),
      h("p", { class: "remark" }, OPENING),
      field(series ? "First day" : "First day, if not today", firstDay),
      field("Last day, if it ends", lastDay),
      h("label", { class: "check" }, isDraft, "A draft, which nothing public shows"),
      h("datalist", { id: "zones" }, zones),
    ),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, "The week"),
      week,
      h(
        "p",
        { class: "remark" },
        "Options are the generator’s, as in ",
        more,
        ". ",
        series && RULE,
      ),
      h("button", { class: "primary" }, series ? "Save the plan" : "Start the series"),
      reminder,
    ),
  );
  if (!series) return settings;

  function moveTo(renamed) {
    const version = shown.version === series.version ? renamed.version : shown.version;
    if (unsaved.read()) unsavedOf(renamed).keep({ ...typed(), name: renamed.name, version });
    unsaved.drop();
  }
  const log = logPanel(series);
  await log.load();
  const below = [renamePanel(context, { ...unsaved, moveTo }), log.element];
  return h("div", { class: "stack" }, settings, h("div", { class: "plan" }, below));
}

function savedText(before, { title, draft, days, cleared, removed }) {
  if (!before) return draft ? `${title} is saved as a draft.` : `${title} is published.`;
  return [
    "The plan is saved.",
    before.draft !== draft && (draft ? "The series is a draft again." : "The series is published."),
    !Object.keys(days).length && "The series is paused.",
    cleared && `${counted(cleared, "coming day")} will be redrawn.`,
    removed && `${counted(removed, "day")} ${removed === 1 ? "was" : "were"} removed.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function nameFrom(title) {
  const plain = title
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "");
  return (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, MAX_NAME);
}
