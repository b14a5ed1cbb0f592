// The server's routes, for setters and editors. Unlike players, they get its reasons in full.

import { ApiError } from "../core/api.js";
import { site } from "../core/site.js";
import { say } from "../core/words.js";
import { sentence } from "./parts.js";

const TIMEOUT_MS = 120_000;
const TRANSIENT = [429, 503];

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
    throw new ApiError(say("error.unreachable"));
  }
  if (response.ok) return reply;
  const { status, headers } = response;
  if (!reply.detail || status === 500) throw new ApiError(say("error.server"));
  const error = new ApiError(sentence(reply.detail), TRANSIENT.includes(status) ? null : status);
  throw Object.assign(error, { problem: reply, wait: Number(headers.get("Retry-After")) });
}

export const post = (path, body) => request("POST", path, { body });
