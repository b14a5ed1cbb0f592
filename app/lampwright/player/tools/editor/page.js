// The editor's desk. What it shows is named after the # of its address:
//   #gazette, #gazette/weeks/DATE             the coming weeks, or those from a date
//   #gazette/day/DATE                         one day
//   #gazette/figures, #gazette/figures/DATE   how past days went, lately or from a date
//   #gazette/plan, #/new                      the weekly plan; a new series

import { ApiError } from "../../core/api.js";
import { button, fill, h } from "../../core/dom.js";
import { loadGame, publicLink, setTitle } from "../../core/site.js";
import { isDay } from "../../core/time.js";
import { noticeArea } from "../../table/notices.js";
import { topline } from "../parts.js";
import { hasUnsaved } from "../unsaved.js";
import { dayView } from "./day.js";
import { figuresView } from "./figures.js";
import { editor, hasKey, signInView, signOut } from "./key.js";
import { planView, statusNote } from "./plan.js";
import { weeksView } from "./weeks.js";

const VIEWS = { weeks: weeksView, figures: figuresView, plan: planView };
const TABS = { weeks: "Schedule", figures: "Figures", plan: "Plan" };

export async function page() {
  const notices = noticeArea();
  const content = h("div.stack");
  const refresh = () => show();
  let turns = 0;

  /** Of two views that are asked for at once, only the later is shown. */
  async function show(signOutReason) {
    const turn = ++turns;
    notices.clearPassing();
    content.ariaBusy = "true";
    const view = hasKey()
      ? await addressedView({ notices, refresh }).catch(trouble)
      : signInView(refresh, signOutReason);
    if (turn < turns) return;
    fill(content, view);
    content.ariaBusy = null;
    content.querySelector("h1").focus({ preventScroll: true });
  }

  function trouble(error) {
    if (!(error instanceof ApiError)) throw error;
    const way = error.refusal
      ? h("a.button", { href: "#" }, "Back to the desk")
      : button("Try again", refresh);
    return h("div.trouble.content", topline("That cannot be shown"), h("p", error.message), way);
  }

  addEventListener("hashchange", () => show().then(() => scrollTo(0, 0)));
  addEventListener("signedout", ({ detail }) => show(detail));
  addEventListener("beforeunload", (event) => hasUnsaved("plan/") && event.preventDefault());
  await show();
  return h("div", content, notices.element);
}

async function addressedView(shell) {
  const [name, view = "weeks", date] = location.hash.slice(1).split("/");
  const plans = await editor("GET", "");
  const all = [...plans.series, ...plans.levels];
  if (view === "new") {
    setTitle("A new series", "Desk");
    return [heading(plans), await planView(shell)];
  }
  const named = (wanted) => all.find((each) => each.name === wanted);
  // The server also knows a series by its former names.
  const series = name ? (named(name) ?? named((await editor("GET", `/${name}`)).name)) : all[0];
  const isKnown = view === "day" ? date : Object.hasOwn(VIEWS, view);
  if (!series || !isKnown || (date && !isDay(date)))
    throw new ApiError("The desk has no such series or day.", 404);
  setTitle(series.title, "Desk");
  const isLevel = plans.levels.includes(series);
  const game = await loadGame(series.game);
  const context = { ...shell, series, isLevel, game, zone: series.timezone ?? plans.timezone };
  if (view === "day") return dayView(context, date);
  const above = [heading(plans, series), tabs(series, view), statusNote(context, view)];
  return [above, await VIEWS[view](context, date)];
}

function heading(plans, series) {
  const option = ({ name, title, draft }) =>
    h("option", { value: name, selected: name === series?.name }, title, draft && " (draft)");
  const chooser = h(
    "select",
    { "aria-label": "Series", onchange: () => (location.hash = chooser.value) },
    plans.series.map(option),
    h("optgroup", { label: "The levels’ dailies" }, plans.levels.map(option)),
    !series && h("option", { selected: true, hidden: true }, "Choose a series"),
  );
  const start = series && h("a.button", { href: "#/new" }, "New series");
  const title = `Signed in as ${plans.editor}`;
  const out = button("Sign out", signOut, { class: "quiet", title });
  return topline(series?.title ?? "A new series", null, h("div.chooser", chooser, start, out));
}

function tabs({ name, draft }, shown) {
  const tab = ([view, words]) =>
    h("a", { href: `#${name}/${view}`, "aria-current": view === shown && "page" }, words);
  const link = h("a", { href: publicLink(`s/${name}`), target: "_blank" }, "Public page");
  return h("nav.tabs", { "aria-label": "Desk" }, Object.entries(TABS).map(tab), !draft && link);
}
