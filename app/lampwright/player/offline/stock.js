// What is prefetched for play with no network: the nearest dailies of each series, a few free
// puzzles for each shelf, and their solutions.

import { ApiError, BRIEFLY, call, making, PREFETCH, worded } from "../core/api.js";
import { publicLink } from "../core/site.js";
import { addDays, earliest, latestDay, today } from "../core/time.js";
import { say } from "../core/words.js";
import { callAsAnyone } from "../saved/player.js";
import { isPuzzle, isUnderWay, loadPlay } from "../saved/plays.js";
import { remembers } from "../saved/profile.js";
import { fetchDailies, keptSeries, latestPlanned, newerDaily } from "../saved/series.js";
import { entries, listIn, read, remove, write } from "../saved/storage.js";

/** A site may have a hundred series, and a visit fetches the puzzles of this many. */
export const MAX_STOCKED_SERIES = 20;
// An editor may correct a title, so a series' stock is not trusted for longer.
const FRESH_MS = 5 * 60_000;
const MAX_DRAWS = 8;
const MAX_FREE = 8;

const stocked = (name) => listIn(read(name)?.puzzles).filter(isPuzzle);

/** Newest first. */
export const stockedDailies = (name) => stocked(`stock:daily/${name}`);

/** The latest day that is open, up to tomorrow. */
const lastToStock = (series) => earliest(addDays(today(), 1), latestDay(series?.opens_in));

/** From yesterday, or the latest before it, to tomorrow if that is open. */
export async function stockDailies(name, options = PREFETCH) {
  const series = keptSeries(name);
  const stock = read(`stock:daily/${name}`);
  const last = lastToStock(series);
  const isFresh = series
    ? stock?.last === last && Date.now() - stock.at < FRESH_MS
    : stockedDailies(name).some(({ date }) => date === last);
  if (isFresh) return;
  const first = earliest(latestPlanned(series), addDays(today(), -1), last);
  const puzzles = await fetchDailies(name, first, last, options);
  write(`stock:daily/${name}`, { puzzles, last, at: Date.now() });
}

/** Of an editor's series: today's puzzle or the latest before it, if that can be had at once. */
export async function latestPuzzle(series) {
  await stockDailies(series.name, { ...PREFETCH, ...BRIEFLY }).catch(() => {});
  // Where it is still the day before the series begins, its first day stands in.
  const isOut = ({ date }) => date <= today() || date === series.first_day;
  const puzzle = stockedDailies(series.name).find(isOut);
  const isStocked = read(`stock:daily/${series.name}`)?.last === lastToStock(series);
  return puzzle && (isStocked || !newerDaily(puzzle)) ? puzzle : undefined;
}

const freeName = (game, shelf) => `stock:free/${game}/${shelf}`;

export const stockedFree = (game, shelf) => stocked(freeName(game, shelf));

/** Drops the free puzzles of all but these pairs of a game and a shelf. */
export function keepOnlyFree(shelves) {
  const kept = shelves.map(([game, shelf]) => freeName(game.name, shelf));
  for (const [name] of entries("stock:free/")) if (!kept.includes(name)) remove(name);
}

/** Fetches until the stock has `count` puzzles for a stage. A game without runs has no stage. */
export async function stockFree(game, shelf, stage, count = 1) {
  const held = stockedFree(game, shelf).filter((puzzle) => puzzle.stage === stage).length;
  for (let missing = count - held; missing > 0; missing--) {
    const puzzle = await fetchUnseen(game, shelf, stage, PREFETCH);
    const puzzles = [...stockedFree(game, shelf), puzzle].slice(-MAX_FREE);
    write(freeName(game, shelf), { puzzles });
  }
}

/** A puzzle that this player has not had: from the stock, or else from the server. */
export async function takeFree(game, shelf, stage) {
  const unseen = stockedFree(game, shelf).filter(({ id }) => !remembers("seen", id));
  const puzzle = unseen.find((each) => each.stage === stage);
  const puzzles = unseen.filter((each) => each !== puzzle);
  if (puzzles.length < stockedFree(game, shelf).length) write(freeName(game, shelf), { puzzles });
  return puzzle ?? fetchUnseen(game, shelf, stage);
}

/** A shelf is a level, or a size and stars. A number of seconds lets the server choose one. */
function nextOptions(shelf, stage) {
  if (typeof shelf === "number")
    return { query: { seconds: shelf }, ifRefused: say("error.no_times") };
  const [size, stars] = shelf.split("/");
  return stars ? { query: { size, stars }, ...making() } : { query: { level: shelf, stage } };
}

/** A shelf that has run out reuses its puzzles, so skip those that this player has had. */
async function fetchUnseen(game, shelf, stage, options) {
  for (let tries = 1; tries <= MAX_DRAWS; tries++) {
    // A token gets what others have solved, but this browser may have had much of it as a guest.
    const send = tries <= MAX_DRAWS / 2 ? callAsAnyone : call;
    const puzzle = await send(`${game}/next`, { ...nextOptions(shelf, stage), ...options });
    // A run goes on with a repeat rather than end for want of a board.
    const mayRepeat = stage && tries === MAX_DRAWS && !isUnderWay(loadPlay(puzzle.id));
    if (mayRepeat || !remembers("seen", puzzle.id)) return puzzle;
  }
  throw new ApiError(say("error.all_seen"));
}

// Solutions and their steps give hints. They are bulky and can be fetched again, so they live in
// cache storage, where they cannot crowd out a saved game. Plain HTTP has none, and keeps nothing.

const solutionPath = (id) => worded(`puzzles/${id}/solution`);
const cacheKey = (id) => publicLink(`v1/${solutionPath(id)}`);

async function withCache(task) {
  try {
    return await task(await caches.open(`solutions ${publicLink("")}`));
  } catch {
    return undefined;
  }
}

/** {solution, steps}, if they are kept. */
export const keptSolution = (id) =>
  withCache(async (cache) => (await cache.match(cacheKey(id)))?.json());

export const keepSolution = (id, { solution, steps }) =>
  withCache((cache) => cache.put(cacheKey(id), Response.json({ solution, steps })));

export async function stockSolutions(puzzles) {
  for (const { id } of puzzles) {
    const isMissing = await withCache(async (cache) => !(await cache.match(cacheKey(id))));
    if (isMissing) await keepSolution(id, await call(solutionPath(id), PREFETCH));
  }
}

export const keepOnlySolutions = (puzzles) =>
  withCache(async (cache) => {
    const wanted = new Set(puzzles.map(({ id }) => cacheKey(id)));
    for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
  });
