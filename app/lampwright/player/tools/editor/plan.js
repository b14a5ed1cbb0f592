// A series' settings and weekly plan, or those of a new series.

import { fill, h } from "../../core/dom.js";
import { loadGame, site } from "../../core/site.js";
import { WEEKDAYS } from "../../core/time.js";
import { say } from "../../core/words.js";
import { capital, counted } from "../english.js";
import { button, field, form, select } from "../parts.js";
import { editor } from "./key.js";
import { firstPlan, specRow } from "./spec.js";

const MAX_NAME = 40;
const RULE =
  "A change redraws the coming days that it affects, except those that are approved or set by hand.";
const OPENING =
  "A day opens at midnight in this zone. With none, it opens when its date begins anywhere on Earth.";

/** Without a `series` in the context, this starts one. */
export async function planView({ series, isFixed, notices, refresh }) {
  if (isFixed) {
    const text =
      "A level’s plan is fixed, though its days can be edited. Start a series to set a plan of your own.";
    return h("p", { class: "note" }, text);
  }
  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const title = h("input", { value: series?.title, required: true, maxlength: 200 });
  const name = h("input", {
    value: series?.name,
    disabled: Boolean(series),
    required: true,
    maxlength: MAX_NAME,
    pattern: "[a-z0-9_\\-]+",
    title: "Small letters, digits, - and _",
    autocapitalize: "none",
  });
  const games = site.games.map((each) => [each, say(`${each}.title`)]);
  const gameName = select(games, series?.game, { onchange: () => drawDays() });
  const zone = h("input", { value: series ? series.timezone : ownZone, list: "zones" });
  const firstDay = h("input", { type: "date", value: series?.first_day });
  const week = h("div", { class: "specs" });
  let rows;

  async function drawDays() {
    const game = await loadGame(gameName.value);
    const plan = game.name === series?.game ? series.days : firstPlan(game);
    rows = WEEKDAYS.map((weekday) => specRow(game, capital(weekday), plan[weekday]));
    fill(
      week,
      rows.map((row) => row.element),
    );
  }

  /** A new series names the empty version, so it cannot replace one of the same name. */
  async function apply(version = series?.version ?? "") {
    const specs = WEEKDAYS.map((weekday, index) => [weekday, rows[index].spec()]);
    const body = {
      title: title.value,
      game: gameName.value,
      timezone: zone.value.trim() || null,
      first_day: firstDay.value || null,
      days: Object.fromEntries(specs.filter(([, spec]) => spec)),
      version,
    };
    try {
      const { cleared } = await editor("PUT", `/${name.value}`, body);
      const redrawn = cleared ? ` ${counted(cleared, "coming day")} will be redrawn.` : "";
      const text = series ? `The plan is saved.${redrawn}` : `${title.value} has begun.`;
      history.pushState(null, "", `#${name.value}`);
      await refresh();
      scrollTo(0, 0);
      notices.show("done", text, { passes: true });
    } catch (error) {
      if (!error.problem?.stale) throw error;
      await conflict();
    }
  }

  async function conflict() {
    const look = { passes: true, look: "failure" };
    if (!series) return notices.show("conflict", `A series is called ${name.value} already.`, look);
    const theirs = await editor("GET", `/${series.name}`);
    const actions = [
      button("Show theirs", refresh),
      button("Replace it with mine", () => submit(theirs.version)),
    ];
    const text = "Somebody else has changed this plan since you opened it, so yours was not saved.";
    notices.show("conflict", text, { ...look, actions });
  }

  function submit(version) {
    notices.clearPassing();
    notices.attempt("plan", "Making a trial puzzle for each new day…", () => apply(version));
  }

  // The name follows the title until it is typed in.
  const suggest = () => (name.value = nameFrom(title.value));
  if (!series) title.addEventListener("input", suggest);
  name.addEventListener("input", () => title.removeEventListener("input", suggest));

  await drawDays();
  const zones = Intl.supportedValuesOf("timeZone").map((value) => h("option", { value }));
  const more = h("code", {}, "symmetry=half-turn numbers=012");
  return form(
    { class: "plan" },
    submit,
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, "The series"),
      field("Title", title),
      field("Name, for its address", name),
      field("Game", gameName),
      field("Time zone", zone),
      h("p", { class: "remark" }, OPENING),
      field(series ? "First day" : "First day, if not today", firstDay),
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
    ),
  );
}

function nameFrom(title) {
  const plain = title
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "");
  return (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, MAX_NAME);
}
