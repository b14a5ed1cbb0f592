// One group: its tables for a daily and for the week around it, its members and its invitation.

import { ApiError } from "../core/api.js";
import { fill, h, select } from "../core/dom.js";
import { DEFAULT_LEVEL, link, publicLink, setTitle, site } from "../core/site.js";
import { addDays, isDay, shortDayText, timeText, today } from "../core/time.js";
import { say } from "../core/words.js";
import { callAsPlayer, currentPlayer, isLockedOut, isMe } from "../saved/player.js";
import { dailyTimes, preference, remembers, setPreference } from "../saved/profile.js";
import * as schedule from "../saved/series.js";
import { sendWaiting } from "../saved/sync.js";
import {
  askingButton,
  failure,
  fieldForm,
  figureTable,
  linkOffer,
  panel,
  paragraph,
  retryable,
} from "./forms.js";
import { offerCard } from "./parts.js";
import { groupField, lockedOutPanel } from "./people.js";

/** By the key of each heading, a function from a member's line to the cell. */
const COLUMNS = {
  "figure.hints": ({ hints }) => hints,
  "figure.solved": ({ solves }) => solves,
  "ranking.hinted": ({ hinted }) => hinted,
  "figure.time": ({ time_ms }) => timeText(time_ms),
};

export async function page(_, id) {
  const element = h("div.page");
  const reasons = {
    403: say("group.not_owner"),
    404: say("group.missing"),
    422: say("people.bad_name"),
  };
  const ask = (path, options) => callAsPlayer(`groups/${id}${path}`, { ...options, reasons });
  const back = h("a", { href: link("groups") }, say("groups.all"));

  async function draw() {
    const [group, series] = await Promise.all([ask(""), schedule.allSeriesNames()]);
    const heading = h("h1", { tabindex: -1 }, h("bdi", group.name));
    const columns = [h("div.stack", tables(ask, series)), h("div.stack", manage(group, ask, draw))];
    // A group of one has nothing to compare yet, so its invitation comes first.
    if (group.members.length === 1) columns.reverse();
    setTitle(group.name);
    // An invitation makes a player who has never seen their own page.
    const advice = !currentPlayer().hasLink && offerCard("me", "result.get_link", "result.keep");
    fill(element, heading, h("div.columns", columns), advice, back);
    heading.focus({ preventScroll: true });
  }

  try {
    if (!currentPlayer()) throw new ApiError(reasons[404], 404);
    await sendWaiting();
    await draw();
  } catch (error) {
    const why = isLockedOut() ? h("div.columns", lockedOutPanel()) : retryable(error);
    setTitle(say("groups.title"));
    fill(element, h("h1", say("groups.title")), why, back);
  }
  return element;
}

/** The panels of the invitation and the members. `ask` calls a route of the group. */
function manage({ name, owner, invite, members }, ask, redraw) {
  const me = currentPlayer().id;
  const isOwner = owner === me;
  const drop = (path) => ask(path, { method: "DELETE" });
  const quit = (path) => () => drop(path).then(() => location.assign(link("groups")));
  const rename = (text) => ask("", { method: "PATCH", body: { name: text } }).then(redraw);
  const changeInvitation = () => ask("/invite", { method: "POST" }).then(redraw);

  function line(member) {
    const remove = () => drop(`/members/${member.id}`).then(redraw);
    const label = { name: say("group.remove_name", member) };
    const remover = askingButton(
      say("group.remove"),
      say("group.remove_ask", member),
      remove,
      label,
    );
    const role = member.id === owner ? h("small", say("group.owner")) : isOwner && remover;
    return h("li.row", h("bdi", member.name), role);
  }

  const invitation = [
    paragraph("invite.lead"),
    linkOffer(say("invite.show"), `${publicLink("groups")}#invite=${invite}`),
    h("div", askingButton(say("invite.change"), say("invite.change_ask"), changeInvitation)),
  ];
  const leaving = say(isOwner ? "group.leave_owner_ask" : "group.leave_ask");
  const buttons = [
    members.length > 1 && askingButton(say("group.leave"), leaving, quit(`/members/${me}`)),
    isOwner && askingButton(say("group.delete"), say("group.delete_ask"), quit("")),
  ];
  const membership = [
    h("ul.members", members.map(line)),
    isOwner && fieldForm({ ...groupField(), value: name, submit: say("people.rename") }, rename),
    h("div.buttons", buttons),
  ];
  return [
    isOwner && panel(say("invite.title"), invitation),
    panel(say("group.members"), membership),
  ];
}

/** `names` are those of the series to choose from. */
function tables(ask, names) {
  const options = names.map((name) => [name, schedule.seriesTitle(name)]);
  const series = select(options, firstShown(names), { onchange: choose });
  const date = h("input", { type: "date", value: today(), max: today(), onchange: draw });
  const scope = h("input", { type: "checkbox", onchange: draw });
  const scoping = h("label", scope, say("ranking.one_series"));
  const [daily, week] = [h("div.content"), h("div.content")];
  let draws = 0;

  function choose() {
    setPreference("groups/series", schedule.slugOf(series.value));
    draw();
  }

  async function draw() {
    if (!isDay(date.value)) return;
    // The server's table of all dailies leaves out the editors' series.
    scoping.hidden = Boolean(schedule.keptSeries(series.value));
    const only = (scope.checked || scoping.hidden) && schedule.slugOf(series.value);
    const number = ++draws;
    const [first, second] = await Promise.all([
      dailyTable(ask, series.value, date.value).catch(failure),
      weekTable(ask, only, date.value).catch(failure),
    ]);
    if (number < draws) return;
    fill(daily, first);
    fill(week, second);
  }

  draw();
  document.addEventListener(
    "visibilitychange",
    () => !document.hidden && daily.isConnected && draw(),
  );
  const fields = [h("label", say("history.puzzle"), series), h("label", say("ranking.date"), date)];
  return [
    panel(
      say("ranking.daily"),
      h("div.field", fields),
      daily,
      h("small", say("ranking.daily_rule")),
    ),
    panel(say("ranking.week"), scoping, week, h("small", say("ranking.week_rule"))),
  ];
}

/** The player's own choice, or else what they solved last in the past week. */
function firstShown(names) {
  const chosen = names.find((name) => schedule.slugOf(name) === preference("groups/series"));
  const timeOf = dailyTimes();
  const week = [0, 1, 2, 3, 4, 5, 6].map((ago) => addDays(today(), -ago));
  const [solved] = week.flatMap((day) => names.filter((name) => timeOf(name, day) !== null));
  return chosen ?? solved ?? schedule.seriesOf({ game: site.games[0], level: DEFAULT_LEVEL });
}

async function dailyTable(ask, series, date) {
  const { id } = await schedule.fetchDaily(series, date);
  const { table } = await ask(`/table?puzzle=${id}`);
  // A solve that was made as a player who is gone cannot be claimed, and a replay is not sent.
  const isSpent = dailyTimes()(series, date) !== null || remembers("solved", id);
  const href = link(...schedule.dailyAddress(series, date));
  const offer = isSpent ? paragraph("ranking.spent") : h("a.button", { href }, say("ranking.play"));
  return [
    ranking("ranking.daily", table, ["figure.hints", "figure.time"]),
    !table.some(isMe) && offer,
  ];
}

async function weekTable(ask, series, date) {
  const { from, to, table } = await ask("/week", { query: { date, series } });
  return [
    paragraph("ranking.span", { from: shortDayText(from), to: shortDayText(to) }),
    ranking("ranking.week", table, ["figure.solved", "ranking.hinted", "figure.time"]),
  ];
}

function ranking(title, lines, columns) {
  if (!lines.length) return paragraph("ranking.empty");
  function row(line, index) {
    const name = h("div", h("small", index + 1), " ", h("bdi", line.name));
    const cells = columns.map((key) => h("td", COLUMNS[key](line)));
    return h(
      "tr",
      { "aria-current": isMe(line) && "true" },
      h("th", { scope: "row" }, name),
      cells,
    );
  }
  const headings = ["ranking.player", ...columns].map((key) => say(key));
  return figureTable(say(title), headings, lines.map(row));
}
