// The server's routes. Its error messages are for programmers, so players get the ones here.

import { site } from "./site.js";
import { language, say } from "./words.js";

const TIMEOUT_MS = 15_000;
const MAKING_TIMEOUT_MS = 40_000;

/** For a request that the page can do without. */
export const BRIEFLY = { timeout: 3000 };

/** For a request that fills the stock. The server counts these apart from the player's own. */
export const AHEAD = { ahead: true };

/** `refusal` is the status with which Lampwright itself said no. Asking again will not help. */
export class ApiError extends Error {
  constructor(message, refusal = null) {
    super(message);
    this.refusal = refusal;
  }
}

/** What to tell the player. Any other error than an ApiError is a fault, and is logged. */
export function reasonOf(error, otherwise = say("error.failed")) {
  if (error instanceof ApiError) return error.message;
  console.error(error);
  return otherwise;
}

/**
 * Calls a route under /v1, or with a leading slash one of the site's own. `reasons` words the
 * refusals that are expected, by status, and `ifRefused` words all the usual ones.
 */
export async function call(path, options = {}) {
  const { body, method = body ? "POST" : "GET", token, timeout = TIMEOUT_MS, ifRefused } = options;
  const address = site.root + (path.startsWith("/") ? path : `/v1/${path}`);
  const sending = {
    method,
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(options.ahead && { Purpose: "prefetch" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(body),
  };
  let response;
  try {
    const signal = AbortSignal.timeout(timeout);
    response = await fetch(address, { ...sending, signal });
    if (response.ok) return response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError(say("error.unreachable"));
  }
  const { status, headers } = response;
  // A gateway in front of the server has errors of its own, which pass.
  const isOurs = headers.get("Content-Type")?.startsWith("application/problem+json");
  const usual = { 401: token && say("link.dead"), 404: ifRefused, 409: ifRefused, 422: ifRefused };
  const reason = isOurs && { ...usual, ...options.reasons }[status];
  if (reason) throw new ApiError(reason, status);
  if (status === 429) throw new ApiError(say("error.busy"));
  throw new ApiError(say("error.server"));
}

/** The path of a route whose reply has sentences, which are in English unless asked. */
export const worded = (path) => (language === "en" ? path : `${path}?language=${language}`);

function get(path, query, options = {}, send = call) {
  const given = Object.entries(query).filter(([, value]) => value);
  return send(given.length ? `${path}?${new URLSearchParams(given)}` : path, options);
}

export const fetchPuzzle = (id) => call(`puzzles/${id}`, { ifRefused: say("error.no_puzzle") });

/** Without a date, this is the daily of the server's own today. */
export const fetchDaily = (game, level, date) =>
  get(`${game}/daily`, { level, date }, { ifRefused: say("error.no_daily") });

/** The dailies that are open between two dates. */
export const fetchDailies = async (game, level, from, to, options) =>
  (await get(`${game}/dailies`, { level, from, to }, options)).dailies;

// Progress is saved under a series' first name, to which the server always answers.
const byFirstName = (series) => ({ ...series, name: series.id, slug: series.name });

export const fetchAllSeries = async () => (await call("series", BRIEFLY)).series.map(byFirstName);

export const fetchSeries = (name, options) =>
  call(`series/${name}`, { ifRefused: say("error.no_series"), ...options }).then(byFirstName);

// A series' boards are of any size, so they belong to no level and set no level's best time.
const inSeries = (series) => (puzzle) => ({ ...puzzle, series, level: null });

/** Without a date, this is the latest. */
export const fetchSeriesDaily = (name, date, options) =>
  get(`series/${name}/daily`, { date }, { ifRefused: say("error.no_daily"), ...options }).then(
    inSeries(name),
  );

export const fetchSeriesDailies = async (name, from, to, options) =>
  (await get(`series/${name}/dailies`, { from, to }, options)).dailies.map(inSeries(name));

/**
 * A shelf is a level, or a size and stars such as "7x7/2", which may have to be made. In its place,
 * a number of seconds lets the server choose one.
 */
export function fetchNext(game, shelf, stage, options, send) {
  if (typeof shelf === "number")
    return get(`${game}/next`, { seconds: shelf }, { ifRefused: say("error.no_times") }, send);
  const [size, stars] = shelf.split("/");
  if (!stars) return get(`${game}/next`, { level: shelf, stage }, options, send);
  const making = { timeout: MAKING_TIMEOUT_MS, ifRefused: say("error.not_made") };
  return get(`${game}/next`, { size, stars }, { ...making, ...options }, send);
}

/** A puzzle made to order, with its solution and steps. The server does not keep it. */
export async function fetchMade(game, spec, seed) {
  const { puzzles } = await call(worded("generate"), {
    body: { game, ...spec, seed, steps: true },
    timeout: MAKING_TIMEOUT_MS,
    ifRefused: say("error.not_made"),
  });
  return puzzles[0];
}

/** The record of a board that is not in the bank, from its game ID. */
export async function fetchBoard(game, board) {
  const ifRefused = say("error.no_puzzle");
  const { id, rows, status, stars } = await call("solve", {
    body: { game, puzzle: board },
    ifRefused,
  });
  if (status === "unknown") throw new ApiError(say("error.server"));
  if (status !== "unique") throw new ApiError(ifRefused, 422);
  return { id, game, rows, width: rows[0].length, height: rows.length, stars };
}

export const fetchSolution = (id, options = {}) => call(worded(`puzzles/${id}/solution`), options);

export const fetchStats = (id) => call(`puzzles/${id}/stats`);

/** Whether the server has learned how long a game's puzzles take. */
export const knowsTimes = async (game) => Boolean((await call(`${game}/stats`)).expected_ms);

export const fetchHint = (id, position, options) =>
  call(worded(`puzzles/${id}/hint`), { body: position, ...options });

/** A hint for a board that is not in the bank. */
export const fetchBoardHint = ({ game, rows }, position, options) =>
  call(worded("hint"), { body: { game, puzzle: rows.join("\n"), ...position }, ...options });

export const fetchCode = (link) => call("/me/code", { body: { link } });

/** `send` stands in for `call`, to add a player's token. */
export const sendSolve = (id, solve, send = call) =>
  send(`puzzles/${id}/solves`, { body: solve, ifRefused: say("error.not_counted") });
