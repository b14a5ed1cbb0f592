// Calling the server. Its error messages are for programmers, so players get the ones here.

import { publicLink } from "./site.js";
import { language, say } from "./words.js";

const TIMEOUT_MS = 15_000;
const RETRY_SECONDS = [5, 15, 60, 300, 900];

/** For a request that the page can do without. */
export const BRIEFLY = { timeout: 3000 };

/** For a request that fills the stock. The server counts these apart from the player's own. */
export const PREFETCH = { prefetch: true };

/** For a request that may have to wait while a puzzle is made. */
export const making = () => ({ timeout: 40_000, ifRefused: say("error.not_made") });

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
 * Calls a route under /v1, or with a leading slash one of the site's own. Gives the `response` and
 * its `reply`, which is null for an error that is not Lampwright's own but a gateway's.
 */
export async function send(path, options) {
  const { query, body, method = body ? "POST" : "GET", token } = options;
  const address = publicLink(path.startsWith("/") ? path.slice(1) : `v1/${path}`, query);
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(options.prefetch && { Purpose: "prefetch" }),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const signal = AbortSignal.timeout(options.timeout ?? TIMEOUT_MS);
  try {
    const response = await fetch(address, { method, headers, body: JSON.stringify(body), signal });
    return { response, reply: await replyOf(response) };
  } catch {
    throw new ApiError(say("error.unreachable"));
  }
}

/** Fails on a page that only looks like success, such as a network's sign-in page. */
function replyOf(response) {
  const type = response.headers.get("Content-Type") ?? "";
  if (!response.ok) return type.startsWith("application/problem+json") ? response.json() : null;
  if (response.status === 204) return null;
  return /^(image\/|application\/pdf)/.test(type) ? response.blob() : response.json();
}

/** `reasons` words the refusals that are expected, by status, and `ifRefused` the usual ones. */
export async function call(path, options = {}) {
  const { response, reply } = await send(path, options);
  if (response.ok) return reply;
  const { token, ifRefused, reasons } = options;
  const usual = { 401: token && say("link.dead"), 404: ifRefused, 409: ifRefused, 422: ifRefused };
  const reason = reply && { ...usual, ...reasons }[response.status];
  if (reason) throw new ApiError(reason, response.status);
  throw new ApiError(say(response.status === 429 ? "error.busy" : "error.server"));
}

/** The path of a route whose reply has sentences, which are in English unless asked. */
export const worded = (path) => (language === "en" ? path : `${path}?language=${language}`);

/**
 * Makes a task run one call at a time, and again later for as long as it gives false. After the
 * last retry, only a new call starts over.
 */
export function withRetries(task) {
  let queue = Promise.resolve();
  let timer;
  async function run(failures) {
    clearTimeout(timer);
    const isDone = await task();
    if (!isDone && failures < RETRY_SECONDS.length)
      timer = setTimeout(() => enqueue(failures + 1), RETRY_SECONDS[failures] * 1000);
    return isDone;
  }
  function enqueue(failures) {
    queue = queue.then(() => run(failures));
    return queue;
  }
  return () => enqueue(0);
}
