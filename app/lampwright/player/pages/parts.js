// Pieces that more than one page shows.

import { fill, h, icon, row, stars } from "../core/dom.js";
import { sizeText } from "../core/grid.js";
import { DEFAULT_LEVEL, link } from "../core/site.js";
import { addDays, dayText, onNewDay, timeText, today } from "../core/time.js";
import { say } from "../core/words.js";
import { dailyRecord } from "../play/sources.js";
import { dailyPlays, isUnderWay } from "../saved/plays.js";
import { dailyTimes, seriesOf } from "../saved/profile.js";
import { latestPlanned, seriesPath } from "../saved/series.js";
import { watch } from "../saved/storage.js";
import { credit } from "../table/heading.js";

/**
 * Today's date and number, and the first day of the archive. Only the date is known offline.
 * A page that asks for these is loaded again when they change.
 */
export async function dailyDates(gameName) {
  onNewDay(() => location.reload());
  try {
    const { date, number } = await dailyRecord(gameName, DEFAULT_LEVEL);
    return { date, number, first: addDays(date, 1 - number) };
  } catch (error) {
    addEventListener("online", () => location.reload());
    return { date: today(), error };
  }
}

export const offlineNote = ({ error }) =>
  error && h("p", { class: "note", role: "alert" }, error.message);

/** An element that is drawn again when another tab plays. */
export function live(element, draw) {
  for (const kind of ["game:", "dailies", "records", "streak:", "free:", "player"])
    watch(kind, () => fill(element, draw()));
  return fill(element, draw());
}

export const card = (title, aside, ...content) =>
  h(
    "section",
    { class: "card", "aria-label": title },
    h("header", {}, h("h2", {}, title), h("p", {}, aside)),
    content,
  );

export function groupList(groups) {
  const line = ({ id, name, members }) =>
    row(link(`groups/${id}`), { name, detail: say("groups.members", { count: members.length }) });
  return h("ul", { class: "levels" }, groups.map(line));
}

/** A card that is one link, from the keys of its two messages. */
export const offerCard = (path, title, text) =>
  h(
    "a",
    { class: "card invitation", href: link(path) },
    h("b", {}, say(title)),
    h("span", {}, say(text)),
    icon("forward"),
  );

export const doneBadge = (text) => h("span", { class: "solved" }, icon("check"), text);

export function coverArt({ cover, makeBoard }) {
  const board = makeBoard(cover.puzzle, null);
  board.draw(cover.position);
  return h("div", { class: "cover", inert: true, "aria-hidden": "true" }, board.element);
}

export const levelLink = (game, level, query, status, record) =>
  row(link(game.name, { level, ...query }), {
    name: say(`level.${level}`),
    detail: game.levels[level],
    record,
    status,
  });

function dailyStatus(series, date) {
  const ms = dailyTimes()(series, date);
  if (ms !== null) return doneBadge(say("common.solved_in", { time: timeText(ms) }));
  return h(
    "span",
    {},
    say(isUnderWay(dailyPlays()(series, date)) ? "common.continue" : "common.play"),
  );
}

export const dailyLink = (game, level, date) =>
  levelLink(game, level, { date }, dailyStatus(seriesOf({ game: game.name, level }), date));

/** The line for the latest puzzle of an editor's series. The plan gives its date if it is not at hand. */
export function seriesLink(
  series,
  puzzle = { date: [latestPlanned(series), series.first_day].sort()[1] },
) {
  const { date, width } = puzzle;
  return row(link(seriesPath(series.name), { date }), {
    name: dayText(date, { weekday: "long" }),
    detail: width && [sizeText(puzzle), " ", puzzle.stars && stars(puzzle.stars)],
    record: credit(puzzle) && h("small", { class: "record" }, " ", credit(puzzle)),
    status: dailyStatus(series.name, date),
  });
}
