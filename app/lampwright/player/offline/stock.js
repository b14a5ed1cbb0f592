// Puzzles that were fetched ahead of need: the nearest dailies, and a few for each level.

import { AHEAD, ApiError, fetchDailies, fetchNext } from "../core/api.js";
import { addDays, latestDay, today } from "../core/time.js";
import { say } from "../core/words.js";
import { isPuzzle, isUnderWay, loadPlay } from "../saved/plays.js";
import { remembers, seriesOf } from "../saved/profile.js";
import { listIn, read, write } from "../saved/storage.js";

const MAX_DRAWS = 8;
const MAX_STOCK = 8;

const nameOf = (kind, game, level) => `stock:${kind}/${seriesOf({ game, level })}`;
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

export const stockedFree = (game, level) => stocked(nameOf("free", game, level));

const saveFree = (game, level, puzzles) =>
  write(nameOf("free", game, level), { puzzles: puzzles.slice(-MAX_STOCK) });

/** Fetches until the stock has `count` puzzles for a stage. A game without runs has no stage. */
export async function stockFree(game, level, stage, count = 1) {
  const held = stockedFree(game, level).filter((puzzle) => puzzle.stage === stage).length;
  for (let missing = count - held; missing > 0; missing--) {
    const puzzle = await fetchUnseen(game, level, stage, AHEAD);
    saveFree(game, level, [...stockedFree(game, level), puzzle]);
  }
}

/** A puzzle that this player has not had: from the stock, or else from the server. */
export async function takeFree(game, level, stage) {
  const unseen = stockedFree(game, level).filter(({ id }) => !remembers("seen", id));
  const puzzle = unseen.find((each) => each.stage === stage);
  const rest = unseen.filter((each) => each !== puzzle);
  if (rest.length < stockedFree(game, level).length) saveFree(game, level, rest);
  return puzzle ?? fetchUnseen(game, level, stage);
}

/** A shelf that has run out reuses its puzzles, so skip those that this player has had. */
async function fetchUnseen(game, level, stage, options) {
  for (let tries = 1; tries <= MAX_DRAWS; tries++) {
    const puzzle = await fetchNext(game, level, stage, options);
    // A run goes on with a repeat rather than end for want of a board.
    const mayRepeat = stage && tries === MAX_DRAWS && !isUnderWay(loadPlay(puzzle.id));
    if (mayRepeat || !remembers("seen", puzzle.id)) return puzzle;
  }
  throw new ApiError(say("error.all_seen"));
}
