// Solves on their way to the server, an entry each. The server keeps one solve to an attempt,
// so sending again after a lost reply does no harm.

import { sendSolve } from "../core/api.js";
import { callAsPlayer, currentPlayer } from "./player.js";
import { entries, isCount, isKept, isObject, prune, read, remove, write } from "./storage.js";
import { noteUnclaimed } from "./sync.js";

const KIND = "outbox:";
const MAX_COUNT = 200;
const MAX_SIZE = 500_000;
const MAX_AGE_MS = 30 * 86_400_000;
const RETRY_SECONDS = [5, 15, 60, 300, 900];

const listeners = [];
let queue = Promise.resolve();
let retry;

/** Calls back with an attempt and {reply}, {refusal} or {waiting: true}. */
export const onDelivery = (listener) => listeners.push(listener);

export const isWaiting = (attempt) => read(KIND + attempt) !== null;

export const isAnyWaiting = () => entries(KIND).length > 0;

export const outlivesPage = (attempt) => isKept(KIND + attempt);

export function post(id, solve) {
  write(KIND + solve.attempt, { at: Date.now(), id, solve });
  prune(KIND, MAX_COUNT, MAX_SIZE);
  sendWaiting();
}

/** After the last retry, the next visit, solve or return of the network starts over. */
export function sendWaiting(failures = 0) {
  queue = queue.then(async () => {
    clearTimeout(retry);
    if (!entries(KIND).length || (await inOneTab(sendAll)) || failures === RETRY_SECONDS.length)
      return;
    retry = setTimeout(() => sendWaiting(failures + 1), RETRY_SECONDS[failures] * 1000);
  });
  return queue;
}

/** Plain HTTP has no locks, and a browser that blocks storage refuses them. */
async function inOneTab(task) {
  try {
    return await navigator.locks.request("lampwright:outbox", task);
  } catch {
    return task();
  }
}

/** Whether nothing is left to send. */
async function sendAll() {
  for (const [name, { id, solve, at }] of entries(KIND)) {
    if (!isObject(solve)) {
      remove(name);
      continue;
    }
    const delivery = await deliver(id, solve, Date.now() - at);
    if (!delivery.waiting) remove(name);
    for (const listener of listeners) listener(name.slice(KIND.length), delivery);
    if (delivery.unreachable) break;
  }
  return !entries(KIND).length;
}

/** A solve that goes with no token, or with one that is turned down, can be claimed later. */
async function send(id, solve) {
  try {
    if (currentPlayer()) return await sendSolve(id, solve, callAsPlayer);
  } catch (error) {
    if (error.refusal !== 401) throw error;
  }
  const reply = await sendSolve(id, solve);
  noteUnclaimed([{ puzzle: id, attempt: solve.attempt }]);
  return reply;
}

/** Only a receipt, or a verdict on the solve itself, ends the wait. */
async function deliver(id, solve, age) {
  try {
    const reply = await send(id, solve);
    return isCount(reply?.solves) ? { reply } : { waiting: true, unreachable: true };
  } catch ({ message, refusal }) {
    if (!refusal) return { waiting: true, unreachable: true };
    // A 404 may come from a gateway, or from a bank that is being restored.
    return refusal === 404 && age < MAX_AGE_MS ? { waiting: true } : { refusal: message };
  }
}
