// The server's routes.

import { site } from "./site.js";
import { today } from "./time.js";

const TIMEOUT_MS = 15_000;

/** `refused` means that the server understood, and that asking again will not help. */
export class ApiError extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
    this.refused = status >= 400 && status < 500 && status !== 408 && status !== 429;
  }
}

async function call(path, options = {}) {
  let response, body;
  try {
    response = await fetch(`${site.root}/v1/${path}`, {
      ...options,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    body = await response.json();
  } catch {
    throw new ApiError("The server could not be reached. Check your connection and try again.");
  }
  if (response.ok) return body;
  throw new ApiError(body.detail ?? `The server answered ${response.status}.`, response.status);
}

const get = (path, query) => call(`${path}?${new URLSearchParams(query)}`);

const post = (path, body) =>
  call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const fetchPuzzle = (id) => call(`puzzles/${encodeURIComponent(id)}`);

export const fetchDaily = (game, level, date) => get(`${game}/daily`, { level, date });

export const fetchNext = (game, level, stage) =>
  get(`${game}/next`, stage ? { level, stage } : { level });

export const fetchHint = (id, position) => post(`puzzles/${id}/hint`, position);

export const sendSolve = (id, solve) => post(`puzzles/${id}/solves`, solve);

/** The player's day may have no daily: their clock is wrong, or day 1 has not reached them yet. */
export async function fetchTodays(game, level) {
  try {
    return await fetchDaily(game, level, today());
  } catch (error) {
    if (!error.refused) throw error;
    return get(`${game}/daily`, { level });
  }
}
