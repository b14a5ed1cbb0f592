// An invitation waits in storage until it is answered, so it outlasts signing in, in any tab.

import { call } from "../core/api.js";
import { say } from "../core/words.js";
import { callAsPlayer } from "../saved/player.js";
import { read, remove, write } from "../saved/storage.js";

const NAME = "invitation";
const KEPT_MS = 86_400_000;

export const keepInvitation = (invite) => write(NAME, { invite, at: Date.now() });

export const dropInvitation = () => remove(NAME);

export const waitingInvitation = () =>
  Date.now() - read(NAME)?.at < KEPT_MS ? read(NAME).invite : null;

async function ask(send, path, invite) {
  const reasons = { 404: say("join.dead"), 422: say("join.dead"), 409: say("join.full") };
  try {
    return await send(path, { body: { invite }, reasons });
  } catch (error) {
    if ([404, 422].includes(error.refusal)) dropInvitation();
    throw error;
  }
}

/** The group's `name`, how many `members` it has, and whether it is `full`. It needs no player. */
export const invitedTo = (invite) => ask(call, "/groups/invitation", invite);

export async function join(invite) {
  const group = await ask(callAsPlayer, "groups/join", invite);
  dropInvitation();
  return group;
}
