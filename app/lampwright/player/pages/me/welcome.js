// The ways in: making a player, and a private link from another device.

import {
  arrive,
  displacedBy,
  leave,
  playerOf,
  privateLink,
  signUp,
} from "../../account/identity.js";
import { waitingInvitation } from "../../account/invitation.js";
import { ApiError } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { link } from "../../core/site.js";
import { say } from "../../core/words.js";
import { currentPlayer, isToken, knownPlayer, setPlayer } from "../../saved/player.js";
import { isBlocked, isStale } from "../../saved/storage.js";
import { actionButton, askingButton, fieldForm, linkOffer, panel, paragraph } from "../forms.js";

export const nameField = () => ({ label: say("me.nickname"), maxlength: 30 });

export const privateLinkOffer = () =>
  linkOffer(say("link.show"), privateLink(), () => setPlayer({ hasLink: true }));

/** After a change of player: on to the invitation that waits, or else to this page afresh. */
export function goOn() {
  if (currentPlayer() && waitingInvitation()) location.assign(link("groups"));
  else if (isStale()) location.reload();
}

export async function ownerOf(token) {
  if (!isToken(token)) throw new ApiError(say("link.broken"), 422);
  return playerOf(token);
}

/** What becoming a player sends, and the form that does it. `before` may throw, to prevent it. */
export function signUpForm(submit, { before, after } = {}) {
  async function action(name) {
    await before?.();
    await signUp(name);
    await after?.();
  }
  return [
    paragraph("keep.sends"),
    isBlocked() && h("p", { class: "note" }, say("keep.blocked")),
    fieldForm({ ...nameField(), submit, look: "primary" }, action),
  ];
}

export function lockedOutPanel(...ways) {
  return panel(say("refused.title"), paragraph("refused.text", knownPlayer()), ways);
}

/** An installed app has no address bar, so a link can also be pasted. `onlink` gets its player. */
export function welcomePanels(onlink) {
  const paste = { label: say("link.private"), submit: say("link.open"), spellcheck: "false" };
  const open = async (text) => onlink(await ownerOf(text.match(/lwp_[\w-]*/)?.[0]));
  const lockedOut = knownPlayer();
  const forget = () => leave(lockedOut).then(goOn);
  return [
    lockedOut
      ? lockedOutPanel(
          h(
            "div",
            {},
            askingButton(say("refused.forget"), say("refused.forget_ask", lockedOut), forget),
          ),
        )
      : panel(
          say("keep.title"),
          paragraph("keep.lead"),
          signUpForm(say("keep.title"), { after: goOn }),
        ),
    panel(say("link.have"), paragraph("link.how"), fieldForm(paste, open)),
  ];
}

/** Asks before using a link, since whoever sent it may get this browser's history. */
export function arrivalPanel(player, done) {
  const other = displacedBy(player);
  const names = { name: player.name, other: other?.name };
  const accept = () => arrive(player, other).then(done).then(goOn);
  return panel(
    say("arrive.title", names),
    !other && paragraph("arrive.merges", names),
    other?.refused && paragraph("arrive.sets_aside", names),
    other && !other.refused && [paragraph("arrive.replaces", names), privateLinkOffer()],
    paragraph("arrive.warning"),
    h(
      "div",
      { class: "buttons" },
      actionButton(say("arrive.accept"), accept, "primary"),
      h("button", { onclick: done }, say("people.cancel")),
    ),
  );
}
