// From an address to its play, and back. A play comes from storage, the stock or the server.

import {
  ApiError,
  BRIEFLY,
  fetchDaily,
  fetchMade,
  fetchPuzzle,
  fetchSolution,
} from "../core/api.js";
import { counts } from "../core/streak.js";
import { addDays, isDay, moment, today } from "../core/time.js";
import { site } from "../core/site.js";
import { say } from "../core/words.js";
import { keepSolution } from "../offline/solutions.js";
import { stockDailies, stockedDailies, takeFree } from "../offline/stock.js";
import {
  allPlays,
  bookmark,
  bookmarked,
  dailyPlays,
  isUnderWay,
  loadPlay,
  newPlay,
} from "../saved/plays.js";
import { dailyTimes, seriesOf } from "../saved/profile.js";
import { creditDaily, PLAIN_WIN } from "./wins.js";

const SEEDS = 2 ** 31;

/** A play's lasting address, as the arguments of `link`. */
export function addressOf({ puzzle: { id, game, level, date }, series, choice, seed }) {
  if (series) return [game, { level, date }];
  return seed === null ? [`p/${id}`] : [game, { ...choice, seed }];
}

export async function openLink(id) {
  const saved = loadPlay(id);
  if (saved?.series || saved?.choice) return saved;
  const stock = [...site.titles.keys()].flatMap((game) =>
    site.levels.flatMap((level) => stockedDailies(game, level)),
  );
  const puzzle = stock.find((each) => each.id === id) ?? saved?.puzzle ?? (await fetchPuzzle(id));
  const daily = puzzle.date ? puzzle : await recentDaily(puzzle);
  return daily ? dailyPlay(daily) : (saved ?? newPlay(puzzle));
}

/** A puzzle's record does not say that it is a daily, so look among those that can still count. */
async function recentDaily({ id, game, level }) {
  const asked = (level ? [level] : site.levels).map((each) =>
    stockDailies(game, each, BRIEFLY).catch(() => []),
  );
  return (await Promise.all(asked)).flat().find((daily) => daily.id === id);
}

/** Without a day this is today's, unless yesterday's is under way and still counts. */
export async function openDaily(game, level, day) {
  const playOf = dailyPlays().bind(null, seriesOf({ game, level }));
  const late = playOf(addDays(today(), -1));
  if (!day && isUnderWay(late) && counts(late.puzzle.date, late.begun, moment())) return late;
  return playOf(day ?? today()) ?? dailyPlay(await dailyRecord(game, level, day));
}

/** Without a day this is today's, or the server's if the device's clock is far off. */
export async function dailyRecord(game, level, day) {
  const date = day ?? today();
  if (!isDay(date)) throw new ApiError(say("error.bad_date"), 404);
  const stocked = stockedDailies(game, level).find((puzzle) => puzzle.date === date);
  try {
    return stocked ?? { ...(await fetchDaily(game, level, date)), level };
  } catch (error) {
    if (!error.refusal) throw error;
    if (!day) return { ...(await fetchDaily(game, level)), level };
    throw day > today() ? new ApiError(say("error.not_open"), 404) : error;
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
  if (!choice.level) return openMade(name, choice, 1 + Math.floor(Math.random() * SEEDS));
  return newPlay(await takeFree(name, choice.level, score && 1), { choice });
}

/** The same choice and seed make the same puzzle, which is how one is shared. */
export async function openMade(game, choice, seed) {
  const address = JSON.stringify([game, { ...choice, seed }]);
  const saved = allPlays().find((play) => JSON.stringify(addressOf(play)) === address);
  if (saved) return saved;
  const { solution, steps, ...puzzle } = await fetchMade(game, choice, seed);
  await keepSolution(puzzle.id, { solution, steps });
  return loadPlay(puzzle.id) ?? newPlay({ ...puzzle, level: null }, { choice, seed });
}
