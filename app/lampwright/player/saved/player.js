// Who the player is, once they keep their progress on the server.
//
// The entry has `token`, `id` and `name`. A token is chosen here and saved as `next` before the
// server hears of it, so that a lost reply never locks the player out. A token that the server
// turns down is marked `refused` but kept: it is the only key, and the bank may be under repair.
// `hasLink` says that the player has seen their private link. account/identity.js has the states.

import { ApiError, call } from "../core/api.js";
import { say } from "../core/words.js";
import { announce, isStale, read, update, watch } from "./storage.js";

let lent = null;

const entry = () => lent ?? read("player") ?? {};

export const isToken = (text) => typeof text === "string" && /^lwp_[\w-]{43}$/.test(text);

/** The player of this browser, refused or not, or null. */
export const knownPlayer = () => (isToken(entry().token) ? entry() : null);

/** The player whom solves belong to, or null. */
export const currentPlayer = () => (entry().refused ? null : knownPlayer());

export const isLockedOut = () => Boolean(knownPlayer()?.refused);

/** Calls back when a player comes, goes or is locked out, in this tab or another. */
export function onIdentityChange(callback) {
  const identity = () => `${knownPlayer()?.token} ${isLockedOut()}`;
  let last = identity();
  watch("player", () => {
    if (last === identity()) return;
    last = identity();
    callback();
  });
}

export function setPlayer(changes) {
  if (Object.entries(changes).every(([key, value]) => entry()[key] === value)) return;
  if (lent) Object.assign(lent, changes);
  else update("player", () => changes);
  announce("player");
}

/** A host page's player lasts as long as this page, and is never stored. */
export function lendPlayer(player) {
  lent = player;
}

/** A fresh token, or the one from a try that got no reply. */
export function nextToken() {
  if (!isToken(entry().next)) {
    const text = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))));
    setPlayer({ next: `lwp_${text.replaceAll("+", "-").replaceAll("/", "_").slice(0, -1)}` });
  }
  return entry().next;
}

/** Calls a route with the player's token, or else with the one that may have replaced it. */
export async function callAsPlayer(path, options) {
  if (isStale()) throw new ApiError(say("people.changed"));
  const { token, next } = entry();
  async function send(tried) {
    try {
      const reply = await call(path, { ...options, token: tried });
      if (entry().next === tried) setPlayer({ token: next, next: undefined, hasLink: undefined });
      if (entry().token === tried) setPlayer({ refused: undefined });
      return reply;
    } catch (error) {
      if (error.refusal === 401 && tried !== next && isToken(next)) return send(next);
      if (error.refusal === 401 && entry().token === token) setPlayer({ refused: true });
      throw error;
    }
  }
  return send(token);
}

/** Calls a route with the player's token if there is one that works, and else with none. */
export async function callAsAnyone(path, options) {
  try {
    if (currentPlayer()) return await callAsPlayer(path, options);
  } catch (error) {
    if (error.refusal !== 401) throw error;
  }
  return call(path, options);
}

/** For pages that can do without them. */
export async function ownGroups(options) {
  const reply = currentPlayer() && (await callAsPlayer("groups", options).catch(() => null));
  return reply?.groups ?? [];
}

/** Whether a line of a group's table is the player's. */
export const isMe = ({ player }) => player === currentPlayer()?.id;
