// Keeps this browser and the server in step about a player: claims the solves that were sent with
// no token, and merges progress in both directions. It does nothing until there is a player.

import { callAsPlayer, knownPlayer, setPlayer } from "./player.js";
import { announce, listIn, objectIn, read, update } from "./storage.js";

const MAX_UNCLAIMED = 2000;
const CLAIMS_AT_ONCE = 200;
const MAX_ROUNDS = 5;
const RETRY_SECONDS = [5, 60, 300];

let queue = Promise.resolve();
let retry;

const unclaimed = () => listIn(read("unclaimed")?.solves);

/** Notes anonymous solves, as {puzzle, attempt}, for the day that a player claims them. */
export function noteUnclaimed(solves) {
  const byAttempt = new Map([...unclaimed(), ...solves].map((solve) => [solve?.attempt, solve]));
  update("unclaimed", () => ({ solves: [...byAttempt.values()].slice(-MAX_UNCLAIMED) }));
}

/** Gives whether the server has all of this browser's progress. A failure is tried again. */
export function sync(failures = 0) {
  queue = queue.then(async () => {
    clearTimeout(retry);
    if (!knownPlayer()) return false;
    try {
      await exchange();
      await claim();
      return true;
    } catch (error) {
      if (!error.refusal && failures < RETRY_SECONDS.length)
        retry = setTimeout(() => sync(failures + 1), RETRY_SECONDS[failures] * 1000);
      return false;
    }
  });
  return queue;
}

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
    const before = JSON.stringify(["records", "dailies"].map(read));
    const progress = mergeProgress(objectIn(theirs));
    if (before !== JSON.stringify(["records", "dailies"].map(read))) announce("dailies");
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
    update("unclaimed", () => ({ solves: unclaimed().filter((one) => !done.has(one.attempt)) }));
  }
}
