// Gets the site ready to work with no network: the worker keeps its files, and this fills the stock.

import { loadGame, site } from "../core/site.js";
import { onNewDay, today } from "../core/time.js";
import { language } from "../core/words.js";
import { allPlays, bookmarked, isUnderWay, shelfFor } from "../saved/plays.js";
import { allSeries, MAX_STOCKED_SERIES, stockedOfSeries, stockSeries } from "./series.js";
import { keepOnlySolutions, stockSolution } from "./solutions.js";
import { keepOnlyFree, stockDailies, stockedDailies, stockedFree, stockFree } from "./stock.js";

const FREE_PUZZLES = 2;
const LATEST_SIZES = 3;
const OPEN_GAMES = 10;

let isInstalled = false;
let queue = Promise.resolve();

export async function prepareForOffline() {
  try {
    const script = `${site.root}/worker.js?language=${language}`;
    if (!(await navigator.serviceWorker.register(script))) return;
  } catch {
    return; // Plain HTTP and blocked storage allow no worker, and a stock is no use without one.
  }
  isInstalled = true;
  // Browsers grant this to an installed app without asking the player.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
  addEventListener("online", restock);
  onNewDay(restock);
  restock();
}

/** Fetches what is missing, one request at a time. A failure leaves the rest for the next call. */
export function restock() {
  if (!isInstalled) return;
  queue = queue.then(() => navigator.locks.request("lampwright:stock", fillStock)).catch(() => {});
}

async function fillStock() {
  const games = await Promise.all(site.games.map(loadGame));
  const levels = games.flatMap((game) => site.levels.map((level) => [game, level]));
  const sizes = games.flatMap((game) => latestSizes(game).map((shelf) => [game, shelf]));
  const shelves = [...levels, ...sizes];
  keepOnlyFree(shelves);
  const series = (await allSeries()).slice(0, MAX_STOCKED_SERIES);
  const stockSolutions = async () => {
    for (const { id } of needingHints(shelves, series)) await stockSolution(id);
  };
  for (const [{ name }, level] of levels) await stockDailies(name, level);
  await stockSolutions();
  for (const [game, level] of levels) await stockShelf(game, level);
  for (const each of series) await stockSeries(each);
  // One that the server cannot make must not hold up the rest.
  for (const [game, shelf] of sizes) await stockShelf(game, shelf).catch(() => {});
  await stockSolutions();
  const open = allPlays().filter((play) => !play.result);
  await keepOnlySolutions([
    ...needingHints(shelves, series).map(({ id }) => id),
    ...open.map(({ puzzle }) => puzzle.id),
  ]);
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

/** A game with runs needs a first stage, and those that follow the one being played. */
async function stockShelf({ name, score }, shelf) {
  if (!score) return stockFree(name, shelf, undefined, FREE_PUZZLES);
  const run = bookmarked(name, { level: shelf });
  const reached = isUnderWay(run) ? run.puzzle.stage : 1;
  await stockFree(name, shelf, 1);
  for (let ahead = 1; ahead < FREE_PUZZLES; ahead++)
    await stockFree(name, shelf, Math.min(reached + ahead, site.maxStage));
}

function needingHints(shelves, series) {
  const hinted = shelves.filter(([game]) => game.hints);
  const hasHints = ({ game }) => hinted.some(([{ name }]) => name === game);
  const open = allPlays().filter(
    ({ puzzle, result, seed }) => !result && seed === null && hasHints(puzzle),
  );
  return [
    ...hinted.flatMap(([{ name }, shelf]) => [
      ...stockedDailies(name, shelf).filter(({ date }) => date >= today()),
      ...stockedFree(name, shelf),
    ]),
    ...series.filter(hasHints).flatMap(({ name }) => stockedOfSeries(name)),
    ...open.slice(0, OPEN_GAMES).map(({ puzzle }) => puzzle),
  ];
}
