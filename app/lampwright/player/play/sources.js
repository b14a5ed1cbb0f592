// From an address to its play, and back. A play comes from storage, the stock or the server.

import { ApiError, BRIEFLY, call, making, worded } from "../core/api.js";
import { puzzleOf, toId } from "../core/grid.js";
import { site } from "../core/site.js";
import { addDays, isDay, moment, today } from "../core/time.js";
import { say } from "../core/words.js";
import { keepSolution, latestPuzzle, stockedDailies, takeFree } from "../offline/stock.js";
import * as plays from "../saved/plays.js";
import { dailyTimes } from "../saved/profile.js";
import * as schedule from "../saved/series.js";
import { counts } from "../saved/streaks.js";
import { creditDaily, PLAIN_WIN } from "./wins.js";

const SEEDS = 2 ** 31;

/** A play's lasting address, as the arguments of `link`. */
export function addressOf({ puzzle, series, choice, seed }) {
  if (series) return schedule.dailyAddress(series, puzzle.date);
  if (seed === null) return [`p/${puzzle.id}`];
  return [puzzle.game, { ...choice, board: toId(puzzle.rows) }];
}

export async function openLink(id) {
  const saved = plays.loadPlay(id);
  if (saved?.series || saved?.choice) return saved;
  const editors = schedule.allKeptSeries().map(({ name }) => name);
  const stock = [...site.games.flatMap(schedule.levelSeries), ...editors].flatMap(stockedDailies);
  // The server puts a daily's record in the page.
  const daily = stock.find((each) => each.id === id) ?? site.daily;
  if (daily?.series) await schedule.loadSeries(daily.series);
  if (daily) return dailyPlay(daily);
  return saved ?? plays.newPlay(await call(`puzzles/${id}`, { ifRefused: say("error.no_puzzle") }));
}

/** Without a day this is the latest, unless yesterday's is under way and still counts. */
export async function openDaily(name, day) {
  const play = begunDaily(name, day) ?? (await dailyPlay(await dailyRecord(name, day)));
  if (!play.puzzle.series) return play;
  // The editor may have corrected the credits since the puzzle was saved.
  const latest = await schedule.fetchDaily(name, play.puzzle.date, BRIEFLY).catch(() => null);
  return latest?.id === play.puzzle.id ? { ...play, puzzle: latest } : play;
}

function begunDaily(name, day) {
  const playOf = plays.dailyPlays();
  const late = playOf(name, addDays(today(), -1));
  const stillCounts = plays.isUnderWay(late) && counts(late.puzzle.date, late.begun, moment());
  return !day && stillCounts ? late : playOf(name, day ?? today());
}

/** Without a day this is the latest, by the server's clock if the device's is far off. */
export async function dailyRecord(name, day) {
  const series = schedule.keptSeries(name);
  if (series && !day) return (await latestPuzzle(series)) ?? schedule.fetchDaily(name);
  const date = day ?? today();
  if (!isDay(date)) throw new ApiError(say("error.bad_date"), 404);
  try {
    const stocked = stockedDailies(name).find((each) => each.date === date);
    return stocked ?? (await schedule.fetchDaily(name, date));
  } catch (error) {
    if (error.refusal && !day) return schedule.fetchDaily(name);
    const isComing = date > schedule.todayIn(series) && !schedule.isAfterEnd(series, date);
    throw error.refusal && isComing ? new ApiError(say("error.not_open"), 404) : error;
  }
}

async function dailyPlay(puzzle) {
  const series = schedule.seriesOf(puzzle);
  const saved = plays.loadPlay(puzzle.id);
  // A small shelf reuses its boards, and one that comes round again is a new game.
  if (saved && !saved.choice && (saved.puzzle.date ?? puzzle.date) === puzzle.date) {
    const play = { ...saved, puzzle, series };
    return play.result?.won && !saved.series ? creditDaily(play) : play;
  }
  const ms = dailyTimes()(series, puzzle.date);
  if (ms === null) return plays.newPlay(puzzle, { series });
  // The play has been pruned, and only its time is known.
  const reply = await call(`puzzles/${puzzle.id}/solution`, BRIEFLY).catch(() => null);
  const result = { ...PLAIN_WIN, pruned: true };
  return plays.newPlay(puzzle, { series, ms, answer: reply?.solution ?? [], result });
}

/** Goes on with what this tab had before a reload, or else with what is under way. */
export async function openFree(game, choice) {
  const reloaded = plays.loadPlay(history.state?.id);
  const marked = plays.bookmarked(game.name, choice);
  if (reloaded) return reloaded;
  if (marked && (!marked.result || plays.isUnderWay(marked))) return marked;
  const play = await freshPlay(game, choice);
  plays.bookmark(play);
  return play;
}

/** For a game that keeps score, this is the first stage of a run. */
export async function freshPlay({ name, score }, choice) {
  const shelf = choice.seconds ?? plays.shelfFor(choice);
  if (!shelf) return openMade(name, choice, 1 + Math.floor(Math.random() * SEEDS));
  return plays.newPlay(await takeFree(name, shelf, score && 1), { choice });
}

/** A shared link spells out its board, since a seed gives another one in another release. */
export async function openBoard(game, choice, board) {
  const saved = plays.allPlays().find(({ puzzle }) => toId(puzzle.rows) === board);
  if (saved) return saved;
  const options = { body: { game, puzzle: board }, ifRefused: say("error.no_puzzle") };
  const { id, rows, status, stars } = await call("solve", options);
  if (status === "unknown") throw new ApiError(say("error.server"));
  if (status !== "unique") throw new ApiError(options.ifRefused, 422);
  return plays.newPlay({ id, game, ...puzzleOf(rows), stars, level: null }, { choice, seed: 0 });
}

/** A puzzle made to order, which the server does not keep. A game saved with this seed stands. */
export async function openMade(game, choice, seed) {
  const order = JSON.stringify([game, choice, seed]);
  const isOrdered = (play) => JSON.stringify([play.puzzle.game, play.choice, play.seed]) === order;
  const saved = plays.allPlays().find(isOrdered);
  if (saved) return saved;
  const body = { game, ...choice, seed, steps: true };
  const { puzzles } = await call(worded("generate"), { body, ...making() });
  const { solution, steps, ...puzzle } = puzzles[0];
  await keepSolution(puzzle.id, { solution, steps });
  return plays.loadPlay(puzzle.id) ?? plays.newPlay({ ...puzzle, level: null }, { choice, seed });
}
