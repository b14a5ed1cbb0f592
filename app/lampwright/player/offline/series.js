// The editors' series and their nearest puzzles: from the server, or as they were last seen.

import { AHEAD, BRIEFLY, fetchAllSeries, fetchSeries, fetchSeriesDailies } from "../core/api.js";
import { latestDay, today } from "../core/time.js";
import { isPuzzle } from "../saved/plays.js";
import {
  allKeptSeries,
  isStopped,
  isSuperseded,
  keepSeries,
  keptSeries,
  latestPlanned,
  todayIn,
} from "../saved/series.js";
import { listIn, read, write } from "../saved/storage.js";
import { lastToStock } from "./stock.js";

/** A site may have a hundred series, and a visit fetches the puzzles of this many. */
export const MAX_STOCKED_SERIES = 20;

// An editor may correct a title, so the stock is not trusted for longer.
const FRESH_MS = 5 * 60_000;

const nameOf = (series) => `stock:daily/${series}`;

/** Those that have begun and are still running, by name. */
export async function allSeries() {
  const listed = await fetchAllSeries().catch(() => null);
  if (listed) {
    const isGone = ({ name }) => !listed.some((each) => each.name === name);
    for (const series of allKeptSeries().filter(isGone)) keepSeries({ ...series, unlisted: true });
    listed.forEach(keepSeries);
  }
  const isOn = (series) => !isStopped(series) || series.latest_day === todayIn(series);
  return allKeptSeries().filter((each) => each.first_day <= latestDay(each.opens_in) && isOn(each));
}

export async function loadSeries(name) {
  const kept = keptSeries(name) ?? allKeptSeries().find(({ slug }) => slug === name);
  try {
    const series = await fetchSeries(name, kept && BRIEFLY);
    keepSeries(series);
    return series;
  } catch (error) {
    if (kept && !error.refusal) return kept;
    throw error;
  }
}

/** Newest first. */
export const stockedOfSeries = (name) => listIn(read(nameOf(name))?.puzzles).filter(isPuzzle);

const isStocked = ({ name, opens_in }) => read(nameOf(name))?.last === lastToStock(opens_in);

/** The latest puzzle and, if it is open, tomorrow's. */
export async function stockSeries(series, options = AHEAD) {
  if (isStocked(series) && Date.now() - read(nameOf(series.name)).at < FRESH_MS) return;
  const last = lastToStock(series.opens_in);
  const first = [latestPlanned(series), last].sort()[0];
  const puzzles = await fetchSeriesDailies(series.name, first, last, options);
  write(nameOf(series.name), { puzzles, last, at: Date.now() });
}

/** Today's puzzle or the latest before it, if that can be had at once. */
export async function latestPuzzle(series) {
  await stockSeries(series, { ...AHEAD, ...BRIEFLY }).catch(() => {});
  // Where it is still the day before the series begins, its first day stands in.
  const isOut = ({ date }) => date <= today() || date === series.first_day;
  const puzzle = stockedOfSeries(series.name).find(isOut);
  return puzzle && (isStocked(series) || !isSuperseded(puzzle)) ? puzzle : undefined;
}
