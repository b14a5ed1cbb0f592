// A series as a whole: starting it, its settings and weekly plan, and renaming or deleting it.

import { button, fill, h, select } from "../../core/dom.js";
import { loadGame, site } from "../../core/site.js";
import { dayText, latestDay, WEEKDAYS } from "../../core/time.js";
import { say, sentences } from "../../core/words.js";
import { askingButton, fieldForm, panel } from "../../pages/forms.js";
import { capital, counted, field, form } from "../parts.js";
import { unsavedWork } from "../unsaved.js";
import { FAILURE, logPanel, remindOnLeaving } from "./desk.js";
import { editor } from "./key.js";
import { firstPlan, specRow } from "./spec.js";

const FIXED =
  "A level’s plan is fixed, though its days can be edited. Start a series to set a plan of your own.";
const REDRAWS =
  "A change redraws the coming days that it affects, and removes those that you untick, except those that are approved or set by hand.";
const OPENING =
  "A day opens at midnight in this zone. With none, it opens when its date begins anywhere on Earth.";
const NOT_SAVED = "Your changes to the plan are not saved.";
const NAME_LABEL = "Name, for its address";
const NAME_RULES = {
  required: true,
  maxlength: 40,
  pattern: "[a-z0-9_\\-]+",
  title: "Small letters, digits, - and _",
  autocapitalize: "none",
};

const unsavedPlan = (series) => unsavedWork(`plan/${series?.name ?? ""}`);

/** Without a `series` in the context, this starts one. */
export async function planView(context) {
  const { series, isLevel, notices, refresh } = context;
  if (isLevel) return h("p.note", FIXED);
  const unsaved = unsavedPlan(series);
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A new series names the empty version, so it cannot replace one of the same name.
  const shown = unsaved.read() ?? series ?? { timezone: ownZone, draft: true, version: "" };
  const input = (key, attributes) => h("input", { name: key, value: shown[key], ...attributes });
  const title = input("title", { required: true, maxlength: 200 });
  const name = input("name", NAME_RULES);
  const games = site.games.map((each) => [each, say(`${each}.title`)]);
  const onchange = () => drawDays().then(keep);
  const gameName = select(games, shown.game, { name: "game", onchange });
  const isDraft = h("input", { type: "checkbox", checked: shown.draft });
  const week = h("div.specs.stack");
  const reminder = h("div.note.row", h("p", NOT_SAVED), button("Discard them", discard));
  let rows;

  async function drawDays() {
    const game = await loadGame(gameName.value);
    const plan = game.name === shown.game ? shown.days : firstPlan(game);
    rows = WEEKDAYS.map((weekday) => specRow(game, capital(weekday), plan[weekday]));
    fill(week, ...rows.map((row) => row.element));
  }

  function typed() {
    const specs = WEEKDAYS.map((weekday, index) => [weekday, rows[index].spec()]);
    const days = Object.fromEntries(specs.filter(([, spec]) => spec));
    const plan = { name: name.value, draft: isDraft.checked, days, version: shown.version };
    for (const [key, value] of new FormData(settings)) plan[key] = value.trim() || null;
    return plan;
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

  const submit = (overrides) => savePlan(notices, { ...typed(), ...overrides }, onsaved, onstale);

  function onsaved(saved) {
    unsaved.drop();
    return navigate(context, `#${saved.name}`, savedText(series, saved));
  }

  async function onstale({ yours }) {
    if (!series) {
      const actions = [h("a.button", { href: `#${name.value}` }, "Open it")];
      const whose = yours ? ", which your own key started or changed" : "";
      const text = `There is a series called ${name.value} already${whose}.`;
      return notices.show("conflict", text, { ...FAILURE, actions });
    }
    const { version } = await editor("GET", `/${series.name}`);
    const actions = [
      button(yours ? "Show the saved plan" : "Show theirs", discard),
      button("Replace it with mine", () => submit({ version })),
    ];
    const who = yours ? "Your own key" : "Somebody else";
    const text = `${who} has changed this plan since you opened it, so these changes were not saved.`;
    notices.show("conflict", text, { ...FAILURE, actions });
  }

  /** Unsaved changes follow the series to its new name. */
  function ongone(renamed) {
    if (renamed && unsaved.read()) {
      const version = shown.version === series.version ? renamed.version : shown.version;
      unsavedPlan(renamed).keep({ ...typed(), name: renamed.name, version });
    }
    unsaved.drop();
  }

  // The name follows the title until it is typed in.
  const suggest = () => (name.value = nameFrom(title.value));
  if (!series) title.addEventListener("input", suggest);
  name.addEventListener("input", () => title.removeEventListener("input", suggest));

  const zones = Intl.supportedValuesOf("timeZone").map((value) => h("option", { value }));
  const about = panel(
    "The series",
    field("Title", title),
    !series && field(NAME_LABEL, name),
    field("Game", gameName),
    field("Time zone", input("timezone", { list: "zones" })),
    h("datalist", { id: "zones" }, zones),
    h("small", OPENING),
    field(series ? "First day" : "First day, if not today", input("first_day", { type: "date" })),
    field("Last day, if it ends", input("last_day", { type: "date" })),
    h("label", isDraft, "A draft, which nothing public shows"),
  );
  const example = h("code", "symmetry=half-turn numbers=012");
  const options = ["Options are the generator’s, as in ", example, ". "];
  const advice = h("small", options, series && REDRAWS);
  const save = h("button.primary", series ? "Save the plan" : "Start the series");
  const weekPanel = panel("The week", week, advice, save, reminder);
  const settings = form("plan stack", submit, about, weekPanel);
  settings.addEventListener("input", keep);
  await drawDays();
  reminder.hidden = !unsaved.read();
  const untouched = reminder.hidden && JSON.stringify(typed());
  remindOnLeaving(notices, unsaved, NOT_SAVED, "Back to the plan");
  if (!series) return settings;
  const log = logPanel(series);
  await log.load();
  return [settings, h("div.plan.stack", renamePanel(context, ongone), log.element)];
}

function savedText(before, { title, draft, days, cleared, removed }) {
  if (!before) return draft ? `${title} is saved as a draft.` : `${title} is published.`;
  return sentences(
    "The plan is saved.",
    before.draft !== draft && (draft ? "The series is a draft again." : "The series is published."),
    !Object.keys(days).length && "The series is paused.",
    cleared && `${counted(cleared, "coming day")} will be redrawn.`,
    removed && `${counted(removed, "day")} ${removed === 1 ? "was" : "were"} removed.`,
  );
}

function nameFrom(title) {
  const unaccented = title.normalize("NFD").replace(/[\p{M}'’]/gu, "");
  const words = unaccented.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return words.join("-").slice(0, NAME_RULES.maxlength);
}

const longDay = (date) => dayText(date, { day: "numeric", month: "long", year: "numeric" });

/** Shows the view at an address, with a word on what was done. */
async function navigate({ notices, refresh }, address, text) {
  history.pushState(null, "", address);
  await refresh();
  scrollTo(0, 0);
  notices.show("done", text, { passes: true });
}

/** Asks about a first day that is long past. `onstale` gets the problem of a conflict. */
function savePlan(notices, plan, onsaved, onstale) {
  notices.clearPassing();
  notices.attempt("plan", "Saving, with a trial puzzle for each new day…", async () => {
    try {
      await onsaved(await editor("PUT", `/${plan.name}`, plan));
    } catch (error) {
      if (error.problem?.stale && onstale) return onstale(error.problem);
      if (!error.problem?.backdated) throw error;
      const confirm = () => savePlan(notices, { ...plan, backdate: true }, onsaved, onstale);
      const actions = [button("Yes, that is the first day", confirm)];
      const text = `${error.message.split(";")[0]}. Is that meant?`;
      notices.show("backdated", text, { ...FAILURE, actions });
    }
  });
}

/** Says so if the series is not simply running. The plan's view has its own way to publish. */
export function statusNote(context, view) {
  const { series, notices, zone } = context;
  const today = latestDay(zone);
  const note = (text, action) => h("div.note.row", h("p", text), action);
  if (series.draft) {
    const onsaved = () => navigate(context, location.hash, `${series.title} is published.`);
    const publish = () => savePlan(notices, { ...series, draft: false }, onsaved);
    const first = series.first_day;
    const text = sentences(
      "This is a draft, which nothing public shows.",
      first < today && `Publishing opens its days from ${longDay(first)} up to today at once.`,
      first === today && "Publishing opens any puzzle for today at once.",
    );
    return note(text, view !== "plan" && button("Publish", publish, { class: "primary" }));
  }
  if (!Object.keys(series.days).length) return note("This series is paused: its plan has no days.");
  const ends = series.last_day < today ? "ended" : "ends";
  return series.last_day && note(`This series ${ends} on ${longDay(series.last_day)}.`);
}

/** `ongone` hears that the series has left its name. It gets the renamed series, if there is one. */
function renamePanel(context, ongone) {
  const { name, title, version } = context.series;

  async function rename(newName) {
    if (newName === name) return;
    const renamed = await editor("POST", `/${name}/rename`, { name: newName, version });
    ongone(renamed);
    const text = `The series is at /s/${renamed.name}. Its old address, embed and feed still work.`;
    await navigate(context, `#${renamed.name}/plan`, text);
  }

  async function remove() {
    // A retry after a lost reply finds it gone.
    await editor("DELETE", `/${name}?version=${version}`).catch((error) => {
      if (error.refusal !== 404) throw error;
    });
    ongone();
    await navigate(context, "#", `${title} has been deleted.`);
  }

  const question = `Delete ${title}, with all its days and its log? This cannot be undone.`;
  return panel(
    "Rename or delete",
    fieldForm({ ...NAME_RULES, label: NAME_LABEL, submit: "Rename", value: name }, rename),
    askingButton("Delete the series", question, remove),
    h("small", "A series can be deleted until somebody has solved one of its days."),
  );
}
