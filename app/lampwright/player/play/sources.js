// From an address to its play, and back. A play comes from storage, the stock or the server.

import {
  ApiError,
  BRIEFLY,
  fetchBoard,
  fetchDaily,
  fetchMade,
  fetchPuzzle,
  fetchSeriesDaily,
  fetchSolution,
} from "../core/api.js";
import { toId } from "../core/grid.js";
import { counts } from "../core/streak.js";
import { addDays, isDay, moment, today } from "../core/time.js";
import { site } from "../core/site.js";
import { say } from "../core/words.js";
import { latestPuzzle, loadSeries, stockedOfSeries } from "../offline/series.js";
import { keepSolution } from "../offline/solutions.js";
import { stockedDailies, takeFree } from "../offline/stock.js";
import {
  allPlays,
  bookmark,
  bookmarked,
  dailyPlays,
  isUnderWay,
  loadPlay,
  newPlay,
  shelfFor,
} from "../saved/plays.js";
import { dailyTimes, seriesOf } from "../saved/profile.js";
import {
  allKeptSeries,
  isAfterEnd,
  keptSeries,
  latestPlanned,
  seriesPath,
  todayIn,
} from "../saved/series.js";
import { creditDaily, PLAIN_WIN } from "./wins.js";

const SEEDS = 2 ** 31;

/** A play's lasting address, as the arguments of `link`. */
export function addressOf({ puzzle, series, choice, seed }) {
  if (series) return dailyAddress(puzzle, puzzle.date);
  return seed === null
    ? [`p/${puzzle.id}`]
    : [puzzle.game, { ...choice, board: toId(puzzle.rows) }];
}

const dailyAddress = ({ series, game, level }, date) =>
  series ? [seriesPath(series), { date }] : [game, { level, date }];

/** The address of the latest puzzle in the same series as a daily. */
export const latestAddress = (puzzle) =>
  dailyAddress(puzzle, latestPlanned(puzzle.series && keptSeries(puzzle.series)));

/** `daily` is the puzzle's record as a daily, which the server puts in the page if it is one. */
export async function openLink(id, daily) {
  const saved = loadPlay(id);
  if (saved?.series || saved?.choice) return saved;
  const stock = [
    ...site.games.flatMap((game) => site.levels.flatMap((level) => stockedDailies(game, level))),
    ...allKeptSeries().flatMap(({ name }) => stockedOfSeries(name)),
  ];
  const puzzle = stock.find((each) => each.id === id) ?? daily;
  if (!puzzle) return saved ?? newPlay(await fetchPuzzle(id));
  if (puzzle.series) await loadSeries(puzzle.series);
  return dailyPlay(puzzle);
}

/** Without a day this is today's, unless yesterday's is under way and still counts. */
export async function openDaily(game, level, day) {
  return (
    begunDaily(seriesOf({ game, level }), day) ?? dailyPlay(await dailyRecord(game, level, day))
  );
}

/** Like `openDaily`, but on a day off it gives the latest puzzle. */
export async function openSeriesDaily(series, day) {
  const play = await seriesPlay(series, day);
  // The editor may have corrected the credits since the puzzle was saved.
  const latest = await fetchSeriesDaily(series.name, play.puzzle.date, BRIEFLY).catch(() => null);
  return latest?.id === play.puzzle.id ? { ...play, puzzle: latest } : play;
}

async function seriesPlay(series, day) {
  const { name } = series;
  const begun = begunDaily(name, day);
  if (begun) return begun;
  const fetchOn = (date) => fetchSeriesDaily(name, date);
  if (day) return dailyPlay(await recordOn(day, stockedOfSeries(name), fetchOn, series));
  return dailyPlay((await latestPuzzle(series)) ?? (await fetchOn()));
}

function begunDaily(series, day) {
  const playOf = dailyPlays().bind(null, series);
  const late = playOf(addDays(today(), -1));
  if (!day && isUnderWay(late) && counts(late.puzzle.date, late.begun, moment())) return late;
  return playOf(day ?? today());
}

/** Without a day this is today's, or the server's if the device's clock is far off. */
export async function dailyRecord(game, level, day) {
  const fetchOn = async (date) => ({ ...(await fetchDaily(game, level, date)), level });
  try {
    return await recordOn(day ?? today(), stockedDailies(game, level), fetchOn);
  } catch (error) {
    if (error.refusal && !day) return fetchOn();
    throw error;
  }
}

async function recordOn(day, stock, fetchOn, series) {
  if (!isDay(day)) throw new ApiError(say("error.bad_date"), 404);
  try {
    return stock.find(({ date }) => date === day) ?? (await fetchOn(day));
  } catch (error) {
    const isComing = series ? day > todayIn(series) && !isAfterEnd(series, day) : day > today();
    throw error.refusal && isComing ? new ApiError(say("error.not_open"), 404) : error;
  }
}

async function dailyPlay(puzzle) {
  const [series, saved] = [seriesOf(puzzle), loadPlay(puzzle.id)];
  // A small shelf reuses its boards, and one that comes round again is a new game.
  if (saved && !saved.choice && (saved.puzzle.date ?? puzzle.date) === puzzle.date) {
    const play = { ...saved, puzzle, series };
    return play.result?.won && !saved.series ? creditDaily(play) : play;
  }
  const ms = dailyTimes()(series, puzzle.date);
  if (ms === null) return newPlay(puzzle, { series });
  // The play has been pruned, and only its time is known.
  const { solution = [] } = await fetchSolution(puzzle.id, BRIEFLY).catch(() => ({}));
  return newPlay(puzzle, { series, ms, answer: solution, result: { ...PLAIN_WIN, pruned: true } });
}

/** Goes on with what is under way. `shown` is the id that this tab had before a reload. */
export async function openFree(game, choice, shown) {
  const [reloaded, marked] = [loadPlay(shown), bookmarked(game.name, choice)];
  if (reloaded) return reloaded;
  if (marked && (!marked.result || isUnderWay(marked))) return marked;
  const play = await freshPlay(game, choice);
  bookmark(play);
  return play;
}

/** For a game that keeps score, this is the first stage of a run. */
export async function freshPlay({ name, score }, choice) {
  const shelf = choice.seconds ?? shelfFor(choice);
  if (!shelf) return openMade(name, choice, 1 + Math.floor(Math.random() * SEEDS));
  return newPlay(await takeFree(name, shelf, score && 1), { choice });
}

/** A shared link spells out its board, since a seed gives another one in another release. */
export async function openBoard(game, choice, board) {
  const saved = allPlays().find(({ puzzle }) => toId(puzzle.rows) === board);
  return saved ?? newPlay({ ...(await fetchBoard(game, board)), level: null }, { choice, seed: 0 });
}

/** A game that was saved with this seed keeps its board. */
export async function openMade(game, choice, seed) {
  const order = JSON.stringify([game, choice, seed]);
  const saved = allPlays().find(
    (play) => JSON.stringify([play.puzzle.game, play.choice, play.seed]) === order,
  );
  if (saved) return saved;
  const { solution, steps, ...puzzle } = await fetchMade(game, choice, seed);
  await keepSolution(puzzle.id, { solution, steps });
  return loadPlay(puzzle.id) ?? newPlay({ ...puzzle, level: null }, { choice, seed });
}
