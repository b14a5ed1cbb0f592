// Series of dailies: their names, addresses and records, and the days on which they run.
//
// A series goes by the `name` that its progress is saved under. A level's dailies are the series
// GAME/LEVEL, which runs every day and has no record. An editor's series goes by its first name, to
// which the server always answers, and its record has the present one as `slug`.

import { BRIEFLY, call } from "../core/api.js";
import { site } from "../core/site.js";
import { addDays, isDay, latestDay, moment, weekdayOf, WEEKDAYS } from "../core/time.js";
import { dotted, levelName, say } from "../core/words.js";
import { entries, read, write } from "./storage.js";

const KIND = "series:";

/** The name of the series of a daily, or of a game and a level. */
export const seriesOf = ({ series, game, level }) => series ?? `${game}/${level}`;

export const levelSeries = (game) => site.levels.map((level) => seriesOf({ game, level }));

/** The name by which the server lists a series. */
export const slugOf = (name) => keptSeries(name)?.slug ?? name.replace("/", "-");

/** As the arguments of `link`. */
export function dailyAddress(name, date) {
  const [game, level] = name.split("/");
  return level ? [game, { level, date }] : [`s/${slugOf(name)}`, { date }];
}

/** An editor's title is shown as it was written. The one that a new bank starts with is ours. */
export function seriesTitle(name) {
  const [game, level] = name.split("/");
  if (level) return dotted(say(`${game}.title`), levelName(level));
  const title = keptSeries(name)?.title;
  return title === "The Weekly Climb" ? say("series.weekly") : title;
}

const isSeries = (series) =>
  site.games.includes(series?.game) &&
  isDay(series.first_day) &&
  Array.isArray(series.weekdays) &&
  [series.name, series.title].every((text) => typeof text === "string");

export function keptSeries(name) {
  const series = read(KIND + name);
  return isSeries(series) ? series : undefined;
}

/** Without those that the server has stopped listing, as deleted ones and drafts. */
export const allKeptSeries = () =>
  entries(KIND)
    .map(([, series]) => series)
    .filter((series) => isSeries(series) && !series.unlisted)
    .sort((a, b) => (a.name < b.name ? -1 : 1));

function keep(record) {
  const series = { ...record, name: record.id, slug: record.name };
  write(KIND + series.name, series);
  return series;
}

/** The editors' series, from the server or as they were last seen. */
export async function loadAllSeries() {
  const reply = await call("series", BRIEFLY).catch(() => null);
  if (reply) {
    const listed = reply.series.map(keep).map(({ name }) => name);
    for (const series of allKeptSeries())
      if (!listed.includes(series.name)) write(KIND + series.name, { ...series, unlisted: true });
  }
  return allKeptSeries();
}

/** Of the levels, and then of the editors. */
export async function allSeriesNames() {
  return [...site.games.flatMap(levelSeries), ...(await loadAllSeries()).map(({ name }) => name)];
}

export async function loadSeries(name) {
  const kept = keptSeries(name) ?? allKeptSeries().find(({ slug }) => slug === name);
  const options = { ifRefused: say("error.no_series"), ...(kept && BRIEFLY) };
  try {
    return keep(await call(`series/${name}`, options));
  } catch (error) {
    if (kept && !error.refusal) return kept;
    throw error;
  }
}

/**
 * A daily counts as the level that it was scheduled for, even if it was imported and fits none. An
 * editor's boards are of any size, so they have no level and set no best time.
 */
function dailyRoute(name) {
  const [game, level] = name.split("/");
  return level ? [game, { level }] : [`series/${name}`, { series: name, level: null }];
}

/** Without a date, this is the latest by the server's clock. */
export async function fetchDaily(name, date, options) {
  const [route, fields] = dailyRoute(name);
  const asked = { query: { level: fields.level, date }, ifRefused: say("error.no_daily") };
  return { ...(await call(`${route}/daily`, { ...asked, ...options })), ...fields };
}

/** The dailies that are open between two dates, newest first. */
export async function fetchDailies(name, from, to, options) {
  const [route, fields] = dailyRoute(name);
  const query = { level: fields.level, from, to };
  const { dailies } = await call(`${route}/dailies`, { query, ...options });
  return dailies.map((puzzle) => ({ ...puzzle, ...fields }));
}

// The rest take a series' record, or none for a level's dailies.

/** Whether the present plan has a puzzle on a day. */
export const runsOn = (series, day) =>
  !series || (series.weekdays.includes(WEEKDAYS[weekdayOf(day)]) && !isAfterEnd(series, day));

export const isAfterEnd = (series, day) => day > (series?.last_day ?? day);

/** The device's day, or the series' own while that is still behind. */
export const todayIn = (series) => moment(series?.opens_in).day;

export const hasEnded = (series) => isAfterEnd(series, todayIn(series));

/** Paused or ended. */
export const isStopped = (series) => !series.weekdays.length || hasEnded(series);

export const hasBegun = (series) => series.first_day <= latestDay(series.opens_in);

export const isRunning = (series) =>
  hasBegun(series) && (!isStopped(series) || series.latest_day === todayIn(series));

/** Today, or the latest day before it that the plan has a puzzle for. */
export function latestPlanned(series) {
  if (series?.latest_day && isStopped(series)) return series.latest_day;
  const last = todayIn(series);
  return WEEKDAYS.map((_, ago) => addDays(last, -ago)).find((day) => runsOn(series, day)) ?? last;
}

/** The address of the latest puzzle in a daily's series, if that is a later one. */
export function newerDaily(puzzle) {
  const date = latestPlanned(keptSeries(seriesOf(puzzle)));
  return puzzle.date < date && dailyAddress(seriesOf(puzzle), date);
}
