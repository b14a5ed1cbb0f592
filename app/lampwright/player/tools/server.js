// The server's routes, for setters and editors. Unlike players, they get its reasons in full.

import { ApiError } from "../core/api.js";
import { capital } from "../core/dom.js";
import { site } from "../core/site.js";

const TIMEOUT_MS = 120_000;
const PASSING = [429, 503];

/** A failure is an ApiError, with the reply's `problem` and the seconds to `wait`, if any. */
export async function request(method, path, { body, key } = {}) {
  let response, reply;
  try {
    response = await fetch(`${site.root}/v1/${path}`, {
      method,
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(key && { Authorization: `Bearer ${key}` }),
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    reply = await (isJson ? response.json() : response.blob());
  } catch {
    throw new ApiError("The server could not be reached. Check your connection and try again.");
  }
  if (response.ok) return reply;
  const { status, headers } = response;
  if (!reply.detail || status === 500)
    throw new ApiError("The server is having trouble. Try again in a moment.");
  const error = new ApiError(sentence(reply.detail), PASSING.includes(status) ? null : status);
  throw Object.assign(error, { problem: reply, wait: Number(headers.get("Retry-After")) });
}

export const post = (path, body) => request("POST", path, { body });

/** The server's "days.monday: too large" becomes "Monday: too large." */
export const sentence = (detail) =>
  capital(detail.replace(/^(puzzle: |days\.)/, "")).replace(/(?<![.?])$/, ".");
