// Pieces that the home page and the menus share.

import { figures, fill, h, icon, stars } from "../core/dom.js";
import { sizeText } from "../core/grid.js";
import { DEFAULT_LEVEL, link, publicLink, reload, site } from "../core/site.js";
import { addDays, dayText, onNewDay, timeText, today } from "../core/time.js";
import { credit, levelName, say } from "../core/words.js";
import { addressOf, dailyRecord } from "../play/sources.js";
import { dailyPlays, isUnderWay } from "../saved/plays.js";
import { dailyTimes, solvedCount, solvedIn } from "../saved/profile.js";
import { dailyAddress, latestPlanned, runsOn, seriesOf } from "../saved/series.js";
import { watch } from "../saved/storage.js";
import { streak, streakOf } from "../saved/streaks.js";
import { alertNote, copyable } from "./forms.js";

/**
 * Today's `date` and `number`, or offline only the date and a `note` that says why. A page that
 * asks for these is loaded again when they change.
 */
export async function currentDay(game) {
  onNewDay(reload);
  try {
    return await dailyRecord(seriesOf({ game, level: DEFAULT_LEVEL }));
  } catch (error) {
    addEventListener("online", reload);
    return { date: today(), note: alertNote(error.message) };
  }
}

/** An element that is drawn again when another tab plays. */
export function live(element, draw) {
  for (const kind of ["game:", "dailies", "records", "streak:", "free:", "player"])
    watch(kind, () => fill(element, draw()));
  return fill(element, draw());
}

export const pageTitle = (eyebrow, title) => h("div", h("p.eyebrow", eyebrow), h("h1", title));

/** A game's name, tagline and picture. `heading` is a tag. */
export function banner({ name, title, cover, makeBoard }, heading) {
  const board = makeBoard(cover.puzzle, null);
  board.draw(cover.position);
  const words = h("div", h(heading, title), h("p", say(`${name}.tagline`)));
  const picture = h("div.cover", { inert: true, "aria-hidden": "true" }, board.element);
  return h("div.banner.row", words, picture);
}

/** A card's list. Each line is one link, from its `href`, `name`, `detail`, `record` and `status`. */
export function linkList(lines) {
  function item({ href, name, detail, record, status }) {
    const more = record && h("small.record", " ", record);
    const label = h("span.name", h("b", name), " ", h("small", detail), more);
    return h("li", h("a", { href }, label, " ", status, icon("forward")));
  }
  return h("ul.levels", lines.map(item));
}

export const doneBadge = (text) => h("span.badge", icon("check"), text);

function dailyLine(series, date) {
  const ms = dailyTimes()(series, date);
  const verb = isUnderWay(dailyPlays()(series, date)) ? "common.continue" : "common.play";
  const solved = ms !== null && doneBadge(say("common.solved_in", { time: timeText(ms) }));
  return { href: link(...dailyAddress(series, date)), status: solved || h("span", say(verb)) };
}

export function dailyList(game, date) {
  const line = (level) => ({
    ...dailyLine(seriesOf({ game: game.name, level }), date),
    name: levelName(level),
    detail: game.levels[level],
  });
  return linkList(site.levels.map(line));
}

/** The latest puzzle of an editor's series. The plan gives its date if it is not at hand. */
export function latestList(series, puzzle) {
  const planned = latestPlanned(series);
  const date = puzzle?.date ?? (planned < series.first_day ? series.first_day : planned);
  const name = dayText(date, { weekday: "long" });
  const detail = puzzle && [sizeText(puzzle), " ", puzzle.stars && stars(puzzle.stars)];
  const record = puzzle && credit(puzzle);
  return linkList([{ ...dailyLine(series.name, date), name, detail, record }]);
}

export function groupList(groups) {
  const line = ({ id, name, members }) => ({
    href: link(`groups/${id}`),
    name,
    detail: say("groups.members", { count: members.length }),
  });
  return linkList(groups.map(line));
}

/** A card that is one link, from the keys of its two messages. */
export function offerCard(path, title, text) {
  const words = [h("b", say(title)), h("small", say(text))];
  return h("a.card.invitation", { href: link(path) }, words, icon("forward"));
}

/** A streak's figures, and a lamp for each of the last seven days. `series` is an editor's. */
export function progress(date, series) {
  const { alive, days, longest, rescue } = streak(streakOf({ series: series?.name }));
  function lamp(day) {
    const isOff = !runsOn(series, day) || day < series?.first_day;
    const state = day in days ? "lit" : isOff ? "off" : "missed";
    const label = { role: "img", "aria-label": say(`home.day_${state}`, { day: dayText(day) }) };
    return h("li", { class: state }, h("span", label, dayText(day, { weekday: "narrow" })));
  }
  const week = [6, 5, 4, 3, 2, 1, 0].map((ago) => addDays(date, -ago));
  return h(
    "section.progress.content",
    { "aria-label": say("me.title") },
    figures({
      [say("figure.streak")]: alive.length,
      [say("figure.longest")]: longest,
      [say("figure.solved")]: series ? solvedIn(series.name) : solvedCount(),
    }),
    h("ol.week", { "aria-label": say("home.week") }, week.map(lamp)),
    rescue && h("a.note", { href: link(...addressOf(rescue)) }, say("home.rescue")),
  );
}

/** The line of HTML that puts a daily on another site. */
export function embedOffer(path, title, summary) {
  const escaped = title.replace(/[&"<>]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
  const source = publicLink(path, { embed: 1 });
  const line = `<iframe src="${source}" title="${escaped}" width="400" height="760" style="max-width: 100%; border: 0" allow="clipboard-write; web-share"></iframe>`;
  return h("details.offer", h("summary", summary), copyable(line));
}
