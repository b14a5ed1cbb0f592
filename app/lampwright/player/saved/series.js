// What is known of the editors' series, and on which days a series runs.
//
// A series' `name` here is its first, under which progress is saved. `slug` is its present one.

import { site } from "../core/site.js";
import { addDays, isDay, moment, weekdayOf, WEEKDAYS } from "../core/time.js";
import { say } from "../core/words.js";
import { entries, read, write } from "./storage.js";

const KIND = "series:";

const isSeries = (series) =>
  site.games.includes(series?.game) &&
  isDay(series.first_day) &&
  Array.isArray(series.weekdays) &&
  [series.name, series.title].every((text) => typeof text === "string");

export const keepSeries = (series) => write(KIND + series.name, series);

export const keptSeries = (name) => [read(KIND + name)].find(isSeries);

/** The path of its page. */
export const seriesPath = (name) => `s/${keptSeries(name)?.slug ?? name}`;

/** Without those that the server has stopped listing, as deleted ones and drafts. */
export const allKeptSeries = () =>
  entries(KIND)
    .map(([, series]) => series)
    .filter((series) => isSeries(series) && !series.unlisted)
    .sort((a, b) => (a.name < b.name ? -1 : 1));

/** Whether the present plan has a puzzle on a day. With no series, as for a level, every day has. */
export const runsOn = (series, day) =>
  !series || (series.weekdays.includes(WEEKDAYS[weekdayOf(day)]) && !isAfterEnd(series, day));

export const isAfterEnd = (series, day) => day > (series.last_day ?? day);

/** The device's day, or the series' own while that is still behind. */
export const todayIn = (series) => moment(series?.opens_in).day;

export const hasEnded = (series) => isAfterEnd(series, todayIn(series));

/** Paused or ended. */
export const isStopped = (series) => !series.weekdays.length || hasEnded(series);

/** Today, or the latest day before it that the plan has a puzzle for. */
export function latestPlanned(series) {
  if (series?.latest_day && isStopped(series)) return series.latest_day;
  const last = todayIn(series);
  return WEEKDAYS.map((_, ago) => addDays(last, -ago)).find((day) => runsOn(series, day)) ?? last;
}

/** The present moment, as it counts for a puzzle's streak. */
export const momentFor = ({ series }) => moment(series && keptSeries(series)?.opens_in);

/** Whether a later puzzle has come out in this daily's series. */
export const isSuperseded = (puzzle) =>
  puzzle.date < latestPlanned(puzzle.series && keptSeries(puzzle.series));

/** An editor's title is shown as it was written. The one that a new bank starts with is ours. */
export const seriesTitle = (series) =>
  series?.title === "The Weekly Climb" ? say("series.weekly") : series?.title;
