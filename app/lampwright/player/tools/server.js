// The server's routes, for setters and editors. Unlike players, they get its reasons in full.

import { ApiError, send } from "../core/api.js";
import { say } from "../core/words.js";
import { sentence } from "./parts.js";

const TIMEOUT_MS = 120_000;
const TRANSIENT = [429, 503];

/** A failure is an ApiError, with the reply's `problem` and the seconds to `wait`, if any. */
export async function request(method, path, { body, key } = {}) {
  const { response, reply } = await send(path, { method, body, token: key, timeout: TIMEOUT_MS });
  if (response.ok) return reply;
  const { status, headers } = response;
  if (!reply?.detail || status === 500) throw new ApiError(say("error.server"));
  const error = new ApiError(sentence(reply.detail), TRANSIENT.includes(status) ? null : status);
  throw Object.assign(error, { problem: reply, wait: Number(headers.get("Retry-After")) });
}

export const post = (path, body) => request("POST", path, { body });
