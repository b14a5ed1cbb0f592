// Becoming a player, bringing one to this browser, and leaving.

import { ApiError, call } from "../core/api.js";
import { publicLink } from "../core/site.js";
import { say } from "../core/words.js";
import { isAnyWaiting, isWaiting, sendWaiting } from "../saved/outbox.js";
import { callAsPlayer, currentPlayer, knownPlayer, nextToken, setPlayer } from "../saved/player.js";
import { allPlays } from "../saved/plays.js";
import { announce, entries, remove } from "../saved/storage.js";
import { noteUnclaimed, sync } from "../saved/sync.js";

/** A browser sends a fragment to no server, so the token reaches no log. */
export const privateLink = () => `${publicLink("me")}#token=${knownPlayer().token}`;

export async function becomePlayer(name) {
  const reasons = { 422: say("people.bad_name"), 429: say("people.too_many") };
  await adopt(await call("players", { body: { name, token: nextToken() }, reasons }));
}

/** The player whom a token belongs to. */
export async function playerOf(token) {
  const { id, name } = await call("me", { token });
  return { id, name, token };
}

/** Makes a player this browser's, with all that it has played. Two players never mix. */
export async function adopt({ id, name, token }) {
  if (currentPlayer() && currentPlayer().id !== id) await leave();
  // Release 1.0 kept an attempt only in its game.
  const won = allPlays().filter(
    ({ result, seed, attempt }) => result?.won && seed === null && !isWaiting(attempt),
  );
  noteUnclaimed(won.map(({ puzzle, attempt }) => ({ puzzle: puzzle.id, attempt })));
  setPlayer({ id, name, token, next: undefined, refused: undefined });
  await sendWaiting();
  await sync();
}

export async function rename(name) {
  const reasons = { 422: say("people.bad_name") };
  setPlayer({
    name: (await callAsPlayer("me", { method: "PATCH", body: { name }, reasons })).name,
  });
}

export async function replaceToken() {
  const token = nextToken();
  await callAsPlayer("me/token", { body: { token } });
  setPlayer({ token, next: undefined });
}

/** Sends this browser's progress. Gives a message, unless the server is known to have it all. */
export async function sendProgress() {
  await sendWaiting();
  const synced = await sync();
  if (isAnyWaiting()) return say("me.unsent");
  return synced ? undefined : say("me.unconfirmed");
}

/** Clears this browser of the player and their progress, once the server has all of it. */
export async function leave() {
  const problem = await sendProgress();
  if (problem) throw new ApiError(problem);
  for (const [name] of entries("")) if (!/^(preferences$|stock:|hosted\/)/.test(name)) remove(name);
  announce("player");
}

/** What this browser has played stays in it. */
export async function deletePlayer() {
  await callAsPlayer("me", { method: "DELETE" });
  forgetPlayer();
}

export function forgetPlayer() {
  remove("player");
  announce("player");
}
