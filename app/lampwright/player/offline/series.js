// The editors' series and their nearest puzzles: from the server, or as they were last seen.

import { AHEAD, BRIEFLY, fetchAllSeries, fetchSeries, fetchSeriesDailies } from "../core/api.js";
import { latestDay, today } from "../core/time.js";
import { isPuzzle } from "../saved/plays.js";
import {
  allKeptSeries,
  isSuperseded,
  keepSeries,
  keptSeries,
  latestPlanned,
} from "../saved/series.js";
import { listIn, read, write } from "../saved/storage.js";
import { lastToStock } from "./stock.js";

/** A site may have a hundred series, and a visit fetches the puzzles of this many. */
export const MAX_STOCKED_SERIES = 20;

const nameOf = (series) => `stock:daily/${series}`;

/** Those that have begun, by name. */
export async function allSeries() {
  (await fetchAllSeries().catch(() => [])).forEach(keepSeries);
  return allKeptSeries().filter(({ first_day, opens_in }) => first_day <= latestDay(opens_in));
}

export async function loadSeries(name) {
  const kept = keptSeries(name);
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
  if (isStocked(series)) return;
  const last = lastToStock(series.opens_in);
  const first = [latestPlanned(series), last].sort()[0];
  const puzzles = await fetchSeriesDailies(series.name, first, last, options);
  write(nameOf(series.name), { puzzles, last });
}

/** Today's puzzle or the latest before it, if that can be had at once. */
export async function latestPuzzle(series) {
  await stockSeries(series, { ...AHEAD, ...BRIEFLY }).catch(() => {});
  // Where it is still the day before the series begins, its first day stands in.
  const isOut = ({ date }) => date <= today() || date === series.first_day;
  const puzzle = stockedOfSeries(series.name).find(isOut);
  return puzzle && (isStocked(series) || !isSuperseded(puzzle)) ? puzzle : undefined;
}
