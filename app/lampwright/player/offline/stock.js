// Puzzles that were fetched ahead of need: the nearest dailies, and a few for each shelf.

import { AHEAD, ApiError, call, fetchDailies, fetchNext } from "../core/api.js";
import { addDays, latestDay, today } from "../core/time.js";
import { say } from "../core/words.js";
import { callAsPlayer, currentPlayer } from "../saved/player.js";
import { isPuzzle, isUnderWay, loadPlay } from "../saved/plays.js";
import { remembers } from "../saved/profile.js";
import { entries, isStale, listIn, read, remove, write } from "../saved/storage.js";

const MAX_DRAWS = 8;
const MAX_STOCK = 8;

const nameOf = (kind, game, shelf) => `stock:${kind}/${game}/${shelf}`;
const stocked = (name) => listIn(read(name)?.puzzles).filter(isPuzzle);

export const stockedDailies = (game, level) => stocked(nameOf("daily", game, level));

/** The latest day that is open, up to tomorrow. A series may name the zone where its days open. */
export const lastToStock = (opensIn) => [addDays(today(), 1), latestDay(opensIn)].sort()[0];

/** Yesterday's, today's and, if it is open, tomorrow's. */
export async function stockDailies(game, level) {
  const [first, last] = [addDays(today(), -1), lastToStock()];
  if (!stockedDailies(game, level).some(({ date }) => date === last)) {
    const puzzles = await fetchDailies(game, level, first, last, AHEAD);
    // An imported puzzle that fits no level counts as the level that it was scheduled for.
    write(nameOf("daily", game, level), { puzzles: puzzles.map((each) => ({ ...each, level })) });
  }
}

export const stockedFree = (game, shelf) => stocked(nameOf("free", game, shelf));

const saveFree = (game, shelf, puzzles) =>
  write(nameOf("free", game, shelf), { puzzles: puzzles.slice(-MAX_STOCK) });

/** Drops the free puzzles of all but these pairs of a game and a shelf. */
export function keepOnlyFree(shelves) {
  const kept = shelves.map(([game, shelf]) => nameOf("free", game.name, shelf));
  for (const [name] of entries("stock:free/")) if (!kept.includes(name)) remove(name);
}

/** Fetches until the stock has `count` puzzles for a stage. A game without runs has no stage. */
export async function stockFree(game, shelf, stage, count = 1) {
  const held = stockedFree(game, shelf).filter((puzzle) => puzzle.stage === stage).length;
  for (let missing = count - held; missing > 0; missing--) {
    const puzzle = await fetchUnseen(game, shelf, stage, AHEAD);
    saveFree(game, shelf, [...stockedFree(game, shelf), puzzle]);
  }
}

/** A puzzle that this player has not had: from the stock, or else from the server. */
export async function takeFree(game, shelf, stage) {
  const unseen = stockedFree(game, shelf).filter(({ id }) => !remembers("seen", id));
  const puzzle = unseen.find((each) => each.stage === stage);
  const rest = unseen.filter((each) => each !== puzzle);
  if (rest.length < stockedFree(game, shelf).length) saveFree(game, shelf, rest);
  return puzzle ?? fetchUnseen(game, shelf, stage);
}

/** A shelf that has run out reuses its puzzles, so skip those that this player has had. */
async function fetchUnseen(game, shelf, stage, options) {
  for (let tries = 1; tries <= MAX_DRAWS; tries++) {
    // The server does not know what this browser had before it had a token, and may offer much of it.
    const send = tries <= MAX_DRAWS / 2 ? callAsPlayerIfAny : call;
    const puzzle = await fetchNext(game, shelf, stage, options, send);
    // A run goes on with a repeat rather than end for want of a board.
    const mayRepeat = stage && tries === MAX_DRAWS && !isUnderWay(loadPlay(puzzle.id));
    if (mayRepeat || !remembers("seen", puzzle.id)) return puzzle;
  }
  throw new ApiError(say("error.all_seen"));
}

/** A token gets the puzzles that others have solved, but free play does not depend on one. */
async function callAsPlayerIfAny(path, options) {
  try {
    if (currentPlayer() && !isStale()) return await callAsPlayer(path, options);
  } catch (error) {
    if (error.refusal !== 401) throw error;
  }
  return call(path, options);
}
