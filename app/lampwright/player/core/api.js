// The server's routes. Its error messages are for programmers, so players get the ones here.

import { site } from "./site.js";
import { language, say } from "./words.js";

const TIMEOUT_MS = 15_000;
const MAKING_TIMEOUT_MS = 40_000;

/** For a request that the page can do without. */
export const BRIEFLY = { timeout: 3000 };

/** `refusal` is the status with which Lampwright itself said no. Asking again will not help. */
export class ApiError extends Error {
  constructor(message, refusal = null) {
    super(message);
    this.refusal = refusal;
  }
}

async function call(path, { body, timeout = TIMEOUT_MS, ifRefused }) {
  const sending = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response;
  try {
    const signal = AbortSignal.timeout(timeout);
    response = await fetch(`${site.root}/v1/${path}`, { ...sending, signal });
    if (response.ok) return await response.json();
  } catch {
    throw new ApiError(say("error.unreachable"));
  }
  const { status, headers } = response;
  if (status === 429) throw new ApiError(say("error.busy"));
  // A gateway in front of the server has errors of its own, which pass.
  const isOurs = headers.get("Content-Type")?.startsWith("application/problem+json");
  if (isOurs && ifRefused && [404, 409, 422].includes(status))
    throw new ApiError(ifRefused, status);
  throw new ApiError(say("error.server"));
}

/** The path of a route whose reply has sentences, which are in English unless asked. */
export const worded = (path) => (language === "en" ? path : `${path}?language=${language}`);

function get(path, query, options = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  return call(given.length ? `${path}?${new URLSearchParams(given)}` : path, options);
}

export const fetchPuzzle = (id) => call(`puzzles/${id}`, { ifRefused: say("error.no_puzzle") });

/** Without a date, this is the daily of the server's own today. */
export const fetchDaily = (game, level, date) =>
  get(`${game}/daily`, { level, date }, { ifRefused: say("error.no_daily") });

/** The dailies that are open between two dates. */
export const fetchDailies = async (game, level, from, to, options) =>
  (await get(`${game}/dailies`, { level, from, to }, options)).dailies;

export const fetchNext = (game, level, stage) => get(`${game}/next`, { level, stage });

/** A puzzle made to order, with its solution and steps. The server does not keep it. */
export async function fetchMade(game, spec, seed) {
  const { puzzles } = await call(worded("generate"), {
    body: { game, ...spec, seed, steps: true },
    timeout: MAKING_TIMEOUT_MS,
    ifRefused: say("error.not_made"),
  });
  return puzzles[0];
}

export const fetchSolution = (id, options = {}) => call(worded(`puzzles/${id}/solution`), options);

export const fetchHint = (id, position, options) =>
  call(worded(`puzzles/${id}/hint`), { body: position, ...options });

/** A hint for a board that is not in the bank. */
export const fetchBoardHint = ({ game, rows }, position, options) =>
  call(worded("hint"), { body: { game, puzzle: rows.join("\n"), ...position }, ...options });

export const sendSolve = (id, solve) =>
  call(`puzzles/${id}/solves`, { body: solve, ifRefused: say("error.not_counted") });
