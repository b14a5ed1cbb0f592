// The player's groups, for pages that can do without them.

import { callAsPlayer, currentPlayer } from "../saved/player.js";

export async function ownGroups(options) {
  const reply = currentPlayer() && (await callAsPlayer("groups", options).catch(() => null));
  return reply?.groups ?? [];
}

/** For each group with the player's solve of a puzzle: their `place`, `of` how many solves. */
export async function placesIn(puzzleId) {
  async function placeIn({ id, name }) {
    const { table } = await callAsPlayer(`groups/${id}/table?puzzle=${puzzleId}`);
    const place = table.findIndex(({ player }) => player === currentPlayer()?.id) + 1;
    return { id, name, place, of: table.length };
  }
  const found = await Promise.allSettled((await ownGroups()).map(placeIn));
  return found.map(({ value }) => value).filter((each) => each?.place);
}
