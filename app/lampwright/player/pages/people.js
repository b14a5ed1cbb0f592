// Pieces that the pages about the player and their groups share.

import { h } from "../core/dom.js";
import { link } from "../core/site.js";
import { say } from "../core/words.js";
import { knownPlayer } from "../saved/player.js";
import { isBlocked, read } from "../saved/storage.js";
import { fieldForm, panel, paragraph } from "./forms.js";

const INVITATION_KEPT_MS = 86_400_000;

export const nameField = () => ({ label: say("me.nickname"), maxlength: 30 });

export const groupField = () => ({ label: say("groups.name"), maxlength: 40 });

export const haveLink = () => h("a", { href: link("me") }, say("link.have"));

/** An invitation waits in storage until it is answered, so it outlasts signing in, in any tab. */
export function waitingInvitation() {
  const { invite, at } = read("invitation") ?? {};
  return Date.now() - at < INVITATION_KEPT_MS ? invite : null;
}

/** What becoming a player sends, and the form that does it. */
export function signUpForm(submit, action) {
  const blocked = isBlocked() && h("p.note", say("keep.blocked"));
  const form = fieldForm({ ...nameField(), submit, look: "primary" }, action);
  return [paragraph("keep.sends"), blocked, form];
}

export const lockedOutPanel = (wayOn = haveLink()) =>
  panel(say("refused.title"), paragraph("refused.text", knownPlayer()), wayOn);
