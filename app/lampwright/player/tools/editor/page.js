// The editor's desk. What it shows is named after the # of its address:
//   #gazette, #gazette/weeks/DATE     the coming weeks, or those from a date
//   #gazette/day/DATE                 one day
//   #gazette/figures, #gazette/plan   how past days went; the weekly plan
//   #/new                             a new series

import { ApiError } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { loadGame, publicLink, setTitle } from "../../core/site.js";
import { isDay } from "../../core/time.js";
import { noticeArea } from "../../table/notices.js";
import { hasDrafts } from "../drafts.js";
import { button } from "../parts.js";
import { dayView } from "./day.js";
import { signInView } from "./sign-in.js";
import { figuresView } from "./figures.js";
import { editor, hasKey, signOut } from "./key.js";
import { planView } from "./plan.js";
import { standingNote } from "./standing.js";
import { weeksView } from "./weeks.js";

const VIEWS = { weeks: weeksView, figures: figuresView, plan: planView };
const TABS = { weeks: "Schedule", figures: "Figures", plan: "Plan" };

export async function toolPage() {
  const notices = noticeArea();
  const content = h("div", { class: "desk" });
  let latest;

  /** Of two views that are asked for at once, only the later is shown. */
  async function show(remark) {
    const turn = (latest = {});
    notices.clearPassing();
    content.ariaBusy = "true";
    const view = hasKey() ? await addressed(desk).catch(trouble) : signInView(refresh, remark);
    if (turn !== latest) return;
    fill(content, view).ariaBusy = null;
    content.querySelector("h1").focus({ preventScroll: true });
  }

  function trouble(error) {
    if (!(error instanceof ApiError)) throw error;
    const way = error.refusal
      ? h("a", { class: "button", href: "#" }, "Back to the desk")
      : button("Try again", refresh);
    const title = h("h1", { tabindex: -1 }, "That cannot be shown");
    return h("div", { class: "trouble" }, title, h("p", {}, error.message), way);
  }

  const refresh = () => show();
  const desk = { notices, refresh };
  addEventListener("hashchange", () => show().then(() => scrollTo(0, 0)));
  addEventListener("signedout", ({ detail }) => show(detail));
  addEventListener("beforeunload", (event) => hasDrafts("plan/") && event.preventDefault());
  await show();
  return h("div", {}, content, notices.element);
}

async function addressed(desk) {
  const [name, view = "weeks", date] = location.hash.slice(1).split("/");
  const plans = await editor("GET", "");
  const all = [...plans.series, ...plans.levels];
  if (view === "new") {
    setTitle("A new series", "Desk");
    return [topline(plans), await planView(desk)];
  }
  const named = (wanted) => all.find((each) => each.name === wanted);
  // The server also knows a series by its former names.
  const series = name ? (named(name) ?? named((await editor("GET", `/${name}`)).name)) : all[0];
  const isKnown = view === "day" ? date : Object.hasOwn(VIEWS, view);
  if (!series || !isKnown || (date && !isDay(date)))
    throw new ApiError("The desk has no such series or day.", 404);
  setTitle(series.title, "Desk");
  const isFixed = plans.levels.includes(series);
  const game = await loadGame(series.game);
  const context = { ...desk, series, isFixed, game, serverZone: plans.timezone };
  if (view === "day") return dayView(context, date);
  const above = [topline(plans, series), tabs(series, view), standingNote(context, view)];
  return [above, await VIEWS[view](context, date)];
}

function topline(plans, series) {
  const option = ({ name, title, draft }) =>
    h("option", { value: name, selected: name === series?.name }, title, draft && " (draft)");
  const chooser = h(
    "select",
    { "aria-label": "Series", onchange: () => (location.hash = chooser.value) },
    plans.series.map(option),
    h("optgroup", { label: "The levels’ dailies" }, plans.levels.map(option)),
    !series && h("option", { selected: true, hidden: true }, "Choose a series"),
  );
  return h(
    "header",
    { class: "topline" },
    h("h1", { tabindex: -1 }, series?.title ?? "A new series"),
    h(
      "div",
      { class: "buttons chooser" },
      chooser,
      series && h("a", { class: "button", href: "#/new" }, "New series"),
      button("Sign out", signOut, { class: "quiet", title: `Signed in as ${plans.editor}` }),
    ),
  );
}

function tabs({ name, draft }, shown) {
  const tab = ([view, words]) =>
    h("a", { href: `#${name}/${view}`, "aria-current": view === shown && "page" }, words);
  const page = h("a", { href: publicLink(`s/${name}`), target: "_blank" }, "Public page");
  return h(
    "nav",
    { class: "tabs views", "aria-label": "Desk" },
    Object.entries(TABS).map(tab),
    !draft && page,
  );
}
