// Whose progress this browser holds, and every way in which that changes.
//
//   From              By                            To          The browser's progress
//   guest             signUp, arrive                member      becomes the player's
//   member            a refused token               locked out  stays
//   locked out        arrive, as the same player    member      stays
//   member            deletePlayer                  guest       stays
//   member            leave; arrive, as another     guest;      is cleared once the server has it
//   locked out        leave; arrive, as another     member      is set aside for that player
//
// A step is checked against the state after its last wait, and is then taken with no wait, so
// neither a retry nor another tab comes in between. When a player goes, the storage's epoch ends:
// pages that are still open can then save and send nothing, and must be loaded again.

import { ApiError, call } from "../core/api.js";
import { publicLink } from "../core/site.js";
import { say } from "../core/words.js";
import { isAnyWaiting, isWaiting, sendWaiting } from "../saved/outbox.js";
import { callAsPlayer, isLockedOut, knownPlayer, nextToken, setPlayer } from "../saved/player.js";
import { allPlays, firstWin } from "../saved/plays.js";
import { announce, endEpoch, isStale, remove } from "../saved/storage.js";
import { noteUnclaimed, sync } from "../saved/sync.js";
import { bringBack, clearProgress, setAside, snapshot } from "./belongings.js";

const MAX_ROUNDS = 4;

/** A browser sends a fragment to no server, so the token reaches no log. */
export const privateLink = () => `${publicLink("me")}#token=${knownPlayer().token}`;

function require(condition) {
  if (!condition || isStale()) throw new ApiError(say("people.changed"));
}

/** Makes a player of a guest. Where a retry or another tab has done so, that player stands. */
export async function signUp(name) {
  require(!isLockedOut());
  if (!knownPlayer()) {
    const reasons = { 422: say("people.bad_name"), 429: say("people.too_many") };
    const player = await call("players", { body: { name, token: nextToken() }, reasons });
    require(!isLockedOut());
    if (!knownPlayer()) enter(player);
  }
  await sendProgress();
}

/** The player whom a token belongs to. */
export async function playerOf(token) {
  const { id, name } = await call("me", { token });
  return { id, name, token };
}

/** The player who would have to go for this one to arrive, or null. */
export const displacedBy = ({ id }) => (knownPlayer()?.id === id ? null : knownPlayer());

/** `displaced` is the player whose going has been agreed to, or null. */
export async function arrive(player, displaced) {
  require(displacedBy(player)?.id === displaced?.id);
  const own = { ...player, hasLink: true };
  if (displaced) return leave(displaced, own);
  enter(own);
  await sendProgress();
}

/** Takes a player and their progress out of this browser, and brings in a `successor` if given. */
export async function leave({ id }, successor) {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = snapshot();
    const problem = !isLockedOut() && (await sendProgress());
    require(knownPlayer()?.id === id);
    if (isLockedOut()) setAside(id);
    else if (problem) throw new ApiError(problem);
    // Another tab may have solved a puzzle since the server confirmed.
    else if (snapshot() !== before) continue;
    clearProgress();
    if (successor) enter(successor);
    endEpoch();
    return announce("player");
  }
  throw new ApiError(say("me.unconfirmed"));
}

export async function deletePlayer() {
  const { id } = knownPlayer();
  await callAsPlayer("me", { method: "DELETE" });
  require(knownPlayer()?.id === id);
  remove("player");
  endEpoch();
  announce("player");
}

function enter({ id, name, token, hasLink }) {
  // Release 1.0 kept an attempt only in its game.
  const won = allPlays()
    .filter(({ seed }) => seed === null)
    .map(firstWin)
    .filter(({ result, attempt }) => result?.won && !isWaiting(attempt));
  noteUnclaimed(won.map(({ puzzle, attempt }) => ({ puzzle: puzzle.id, attempt })));
  bringBack(id);
  setPlayer({ id, name, token, hasLink, next: undefined, refused: undefined });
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
  if (knownPlayer()?.next === token) setPlayer({ token, next: undefined, hasLink: undefined });
}

/** Sends this browser's progress. Gives a message, unless the server is known to have it all. */
export async function sendProgress() {
  await sendWaiting();
  const synced = await sync();
  if (isAnyWaiting()) return say("me.unsent");
  return synced ? undefined : say("me.unconfirmed");
}
