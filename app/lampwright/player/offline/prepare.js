// Gets the site ready to work with no network: the worker keeps its files, and this fills the stock.

import { loadGame, site } from "../core/site.js";
import { onNewDay, today } from "../core/time.js";
import { language } from "../core/words.js";
import { allPlays, bookmarked, isUnderWay, shelfFor } from "../saved/plays.js";
import { isRunning, levelSeries, loadAllSeries } from "../saved/series.js";
import * as stock from "./stock.js";

const FREE_PUZZLES = 2;
const LATEST_SIZES = 3;
const OPEN_GAMES = 10;

let isInstalled = false;

export async function prepareForOffline() {
  try {
    const script = `${site.root}/worker.js?language=${language}`;
    isInstalled = Boolean(await navigator.serviceWorker.register(script));
  } catch {
    return; // Plain HTTP and blocked storage allow no worker, and a stock is no use without one.
  }
  addEventListener("online", restock);
  onNewDay(restock);
  restock();
}

/** Fetches what is missing, one request at a time. A failure leaves the rest for the next call. */
export function restock() {
  if (isInstalled) navigator.locks.request("lampwright:stock", fillStock).catch(() => {});
}

async function fillStock() {
  const games = await Promise.all(site.games.map(loadGame));
  const levels = games.flatMap((game) => site.levels.map((level) => [game, level]));
  const sizes = games.flatMap((game) => latestSizes(game).map((shelf) => [game, shelf]));
  const shelves = [...levels, ...sizes];
  stock.keepOnlyFree(shelves);
  const dailies = site.games.flatMap(levelSeries);
  const series = (await loadAllSeries()).filter(isRunning).slice(0, stock.MAX_STOCKED_SERIES);
  const openPlays = () => allPlays().filter((play) => !play.result);

  function needingHints() {
    const hasHints = ({ game }) => games.find(({ name }) => name === game).hints;
    const banked = openPlays().filter(({ puzzle, seed }) => seed === null && hasHints(puzzle));
    return [
      ...dailies.flatMap(stock.stockedDailies).filter(({ date }) => date >= today()),
      ...shelves.flatMap(([game, shelf]) => stock.stockedFree(game.name, shelf)),
      ...series.flatMap(({ name }) => stock.stockedDailies(name)),
      ...banked.slice(0, OPEN_GAMES).map(({ puzzle }) => puzzle),
    ].filter(hasHints);
  }

  for (const name of dailies) await stock.stockDailies(name);
  await stock.stockSolutions(needingHints());
  for (const [game, level] of levels) await stockShelf(game, level);
  for (const { name } of series) await stock.stockDailies(name);
  // One that the server cannot make must not hold up the rest.
  for (const [game, shelf] of sizes) await stockShelf(game, shelf).catch(() => {});
  await stock.stockSolutions(needingHints());
  await stock.keepOnlySolutions([...needingHints(), ...openPlays().map(({ puzzle }) => puzzle)]);
  await navigator.serviceWorker.ready;
  document.documentElement.classList.add("works-offline");
}

/** The shelves by size and stars that the player chose last. */
function latestSizes({ name }) {
  const chosen = allPlays().filter(
    ({ puzzle, choice, seed }) => puzzle.game === name && choice?.stars && seed === null,
  );
  return [...new Set(chosen.map(({ choice }) => shelfFor(choice)))].slice(0, LATEST_SIZES);
}

/** A game with runs needs a first stage, and the one after that which is being played. */
async function stockShelf({ name, score }, shelf) {
  if (!score) return stock.stockFree(name, shelf, undefined, FREE_PUZZLES);
  const run = bookmarked(name, { level: shelf });
  const reached = isUnderWay(run) ? run.puzzle.stage : 1;
  await stock.stockFree(name, shelf, 1);
  await stock.stockFree(name, shelf, Math.min(reached + 1, site.maxStage));
}
