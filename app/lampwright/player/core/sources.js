// Where a play comes from: a slot that holds it, or else the server.

import { ApiError, fetchDaily, fetchNext, fetchPuzzle, fetchTodays } from "./api.js";
import { dailySlot, freeSlot, isUnderWay, linkSlot, loadPlay, newPlay } from "./plays.js";
import { remembers } from "./profile.js";
import { addDays, today } from "./time.js";

const MAX_DRAWS = 8;
const MAX_STAGE = 999;
const CARRY_OVER_MS = 6 * 3_600_000;

export async function openLink(id) {
  const slot = linkSlot(id);
  return { kind: "link", slot, play: loadPlay(slot) ?? newPlay(await fetchPuzzle(id)) };
}

/** Without a day this is today's, unless midnight passed in the middle of yesterday's. */
export async function openDaily(game, level, day) {
  const late = loadPlay(dailySlot(game.name, level, addDays(today(), -1)));
  const carried =
    !day && isUnderWay(late) && late.begun < today() && Date.now() - late.at < CARRY_OVER_MS;
  const saved = carried ? late : loadPlay(dailySlot(game.name, level, day ?? today()));
  const puzzle =
    saved?.puzzle ??
    (await (day ? fetchDaily(game.name, level, day) : fetchTodays(game.name, level)));
  const slot = dailySlot(game.name, level, puzzle.date);
  // An imported puzzle that fits no level counts as the level that it was scheduled for.
  return { kind: "daily", slot, play: loadPlay(slot) ?? newPlay({ ...puzzle, level }) };
}

/** Free play of a game that keeps score is a run through stages. */
export async function openFree(game, level, { afresh = false } = {}) {
  const slot = freeSlot(game.name, level);
  const saved = afresh ? null : loadPlay(slot);
  let play = saved;
  if (game.score && saved?.result?.won)
    play = newPlay(await fetchStageAfter(saved.puzzle), saved.banked);
  else if (!saved || saved.result)
    play = newPlay(await fetchFresh(game.name, level, game.score && 1));
  return { kind: game.score ? "run" : "free", slot, play };
}

export const fetchStageAfter = ({ game, level, stage }) =>
  fetchFresh(game, level, Math.min(stage + 1, MAX_STAGE));

/** A shelf that has run out reuses its puzzles, so skip those that this player has had. */
export async function fetchFresh(game, level, stage) {
  for (let draw = 1; draw <= MAX_DRAWS; draw++) {
    const puzzle = await fetchNext(game, level, stage);
    // A run goes on with a repeat rather than end for want of a board.
    if (!remembers("seen", puzzle.id) || (stage && draw === MAX_DRAWS)) return puzzle;
  }
  throw new ApiError(
    "The server only has puzzles that you have had at this level. Try again later.",
  );
}
