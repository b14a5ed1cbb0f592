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
import { say } from "../core/words.js";
import {
  callAsPlayer,
  isLockedOut,
  isToken,
  knownPlayer,
  nextToken,
  setPlayer,
} from "../saved/player.js";
import { allPlays, firstWin } from "../saved/plays.js";
import { mergeProgress } from "../saved/progress.js";
import * as storage from "../saved/storage.js";
import { isOutboxEmpty, isWaiting, noteUnclaimed, sendWaiting, sync } from "../saved/sync.js";

const MAX_ROUNDS = 4;
/** The names of the entries that stay when a player goes. */
const THE_BROWSERS = /^((preferences|invitation|epoch)$|(stock|series|aside):|hosted\/)/;

function require(condition) {
  if (!condition || storage.isStale()) throw new ApiError(say("people.changed"));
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

export async function ownerOf(token) {
  if (!isToken(token)) throw new ApiError(say("link.broken"), 422);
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
  const snapshot = () => storage.snapshot("records", "dailies", "streak:", "unclaimed");
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = snapshot();
    const problem = !isLockedOut() && (await sendProgress());
    require(knownPlayer()?.id === id);
    if (isLockedOut()) setAside(id);
    else if (problem) throw new ApiError(problem);
    // Another tab may have solved a puzzle since the server confirmed.
    else if (snapshot() !== before) continue;
    for (const [name] of storage.entries("")) if (!THE_BROWSERS.test(name)) storage.remove(name);
    if (successor) enter(successor);
    storage.endEpoch();
    return storage.announce("player");
  }
  throw new ApiError(say("me.unconfirmed"));
}

export async function deletePlayer() {
  const { id } = knownPlayer();
  await callAsPlayer("me", { method: "DELETE" });
  require(knownPlayer()?.id === id);
  storage.remove("player");
  storage.endEpoch();
  storage.announce("player");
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

/** Keeps what the server cannot take, out of sight and out of any other player's reach. */
function setAside(id) {
  storage.write(`aside:${id}`, {
    progress: mergeProgress({}),
    entries: Object.fromEntries(["game:", "free:", "outbox:"].flatMap(storage.entries)),
    unclaimed: storage.read("unclaimed")?.solves,
  });
  if (storage.isKept(`aside:${id}`)) return;
  storage.remove(`aside:${id}`);
  throw new ApiError(say("refused.no_room"));
}

function bringBack(id) {
  const aside = storage.read(`aside:${id}`);
  if (!aside) return;
  // Removing it first makes room for its parts.
  storage.remove(`aside:${id}`);
  mergeProgress(storage.objectIn(aside.progress));
  noteUnclaimed(storage.listIn(aside.unclaimed));
  for (const [name, entry] of storage.pairsIn(aside.entries)) storage.write(name, entry);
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
  if (!isOutboxEmpty()) return say("me.unsent");
  return synced ? undefined : say("me.unconfirmed");
}
