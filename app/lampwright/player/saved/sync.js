// Keeps the server in step with this browser: sends each solve, and once there is a player, claims
// the solves that went with no token and merges progress in both directions.
//
// A solve waits in the outbox, an entry each. The server keeps one solve to an attempt, so sending
// again after a lost reply does no harm.

import { withRetries } from "../core/api.js";
import { say } from "../core/words.js";
import { callAsAnyone, callAsPlayer, knownPlayer, setPlayer } from "./player.js";
import * as storage from "./storage.js";

const OUTBOX = "outbox:";
const MAX_WAITING = 200;
const MAX_WAITING_SIZE = 500_000;
const MAX_AGE_MS = 30 * 86_400_000;
const MAX_UNCLAIMED = 2000;
const CLAIMS_AT_ONCE = 200;
const MAX_ROUNDS = 5;

const listeners = [];

/** Calls back with an attempt and {reply}, {refusal} or {waiting: true}. */
export const onDelivery = (listener) => listeners.push(listener);

export const isWaiting = (attempt) => storage.read(OUTBOX + attempt) !== null;

export const outlivesPage = (attempt) => storage.isKept(OUTBOX + attempt);

export const isOutboxEmpty = () => !storage.entries(OUTBOX).length;

export function post(id, solve) {
  storage.write(OUTBOX + solve.attempt, { at: Date.now(), id, solve });
  storage.prune(OUTBOX, MAX_WAITING, MAX_WAITING_SIZE);
  sendWaiting();
}

export const sendWaiting = withRetries(async () => {
  if (isOutboxEmpty()) return true;
  try {
    await navigator.locks.request("lampwright:outbox", sendAll);
  } catch {
    await sendAll(); // Plain HTTP has no locks, and a browser that blocks storage refuses them.
  }
  return isOutboxEmpty();
});

async function sendAll() {
  for (const [name, entry] of storage.entries(OUTBOX)) {
    const delivery = storage.isObject(entry.solve) ? await deliver(entry) : {};
    if (!delivery.waiting) storage.remove(name);
    for (const listener of listeners) listener(name.slice(OUTBOX.length), delivery);
    if (delivery.unreachable) break;
  }
}

/** Only a receipt, or a verdict on the solve itself, ends the wait. */
async function deliver({ id, solve, at }) {
  const options = { body: solve, ifRefused: say("error.not_counted") };
  try {
    const reply = await callAsAnyone(`puzzles/${id}/solves`, options);
    if (!storage.isCount(reply?.solves)) return { waiting: true, unreachable: true };
    if (!reply.player) noteUnclaimed([{ puzzle: id, attempt: solve.attempt }]);
    return { reply };
  } catch ({ message, refusal }) {
    if (!refusal) return { waiting: true, unreachable: true };
    // A 404 may come from a bank that is being restored.
    const mayPass = refusal === 404 && Date.now() - at < MAX_AGE_MS;
    return mayPass ? { waiting: true } : { refusal: message };
  }
}

const unclaimed = () => storage.listIn(storage.read("unclaimed")?.solves);

/** Notes anonymous solves, as {puzzle, attempt}, for the day that a player claims them. */
export function noteUnclaimed(solves) {
  const byAttempt = new Map([...unclaimed(), ...solves].map((solve) => [solve?.attempt, solve]));
  storage.write("unclaimed", { solves: [...byAttempt.values()].slice(-MAX_UNCLAIMED) });
}

/** Gives false if the server may lack some of a player's progress. */
export const sync = withRetries(async () => {
  if (!knownPlayer()) return true;
  try {
    await exchange();
    await claim();
    return true;
  } catch {
    return false;
  }
});

/** The server turns down a copy that was merged with an outdated one, and the next round mends it. */
async function exchange() {
  const { mergeProgress } = await import("./progress.js");
  const formerName = knownPlayer()?.name;
  const { id, name } = await callAsPlayer("me");
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { version, progress: theirs } = await callAsPlayer("me/progress");
    // Another tab may have left this player meanwhile.
    if (knownPlayer()?.id !== id) break;
    // A name that was changed here meanwhile is newer than the one that the server sent.
    if (knownPlayer().name === formerName) setPlayer({ name });
    const before = storage.snapshot("records", "dailies");
    const progress = mergeProgress(storage.objectIn(theirs));
    if (before !== storage.snapshot("records", "dailies")) storage.announce("dailies");
    if (JSON.stringify(progress) === JSON.stringify(theirs)) return;
    const put = { method: "PUT", body: { version, progress }, reasons: { 409: "outdated" } };
    try {
      return await callAsPlayer("me/progress", put);
    } catch (error) {
      if (error.refusal !== 409) throw error;
    }
  }
  throw new Error("The progress kept changing.");
}

async function claim() {
  const all = unclaimed();
  for (let start = 0; start < all.length; start += CLAIMS_AT_ONCE) {
    const solves = all.slice(start, start + CLAIMS_AT_ONCE);
    await callAsPlayer("me/claims", { body: { solves } });
    const done = new Set(solves.map(({ attempt }) => attempt));
    storage.write("unclaimed", { solves: unclaimed().filter(({ attempt }) => !done.has(attempt)) });
  }
}
