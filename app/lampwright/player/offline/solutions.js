// Solutions and their steps, kept for hints without a network. They are bulky and can be fetched
// again, so they live in the browser's cache storage, where they cannot crowd out a saved game.
// Plain HTTP has no cache storage, and nothing is kept there.

import { AHEAD, fetchSolution, worded } from "../core/api.js";
import { publicLink } from "../core/site.js";

const addressOf = (id) => publicLink(worded(`v1/puzzles/${id}/solution`));

async function withCache(task) {
  try {
    return await task(await caches.open(`solutions ${publicLink("")}`));
  } catch {
    return undefined;
  }
}

/** {solution, steps}, if they are kept. */
export const keptSolution = (id) =>
  withCache(async (cache) => (await cache.match(addressOf(id)))?.json());

export const keepSolution = (id, { solution, steps }) =>
  withCache((cache) => cache.put(addressOf(id), Response.json({ solution, steps })));

export async function stockSolution(id) {
  const isMissing = await withCache(async (cache) => !(await cache.match(addressOf(id))));
  if (isMissing) await keepSolution(id, await fetchSolution(id, AHEAD));
}

export const keepOnlySolutions = (ids) =>
  withCache(async (cache) => {
    const wanted = new Set(ids.map(addressOf));
    for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
  });
