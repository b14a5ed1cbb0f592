// The ways in: making a player, and a private link from another device.

import { adopt, becomePlayer, forgetPlayer, playerOf } from "../../account/membership.js";
import { ApiError } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { say } from "../../core/words.js";
import { currentPlayer, isToken, knownPlayer } from "../../saved/player.js";
import { isBlocked } from "../../saved/storage.js";
import { actionButton, fieldForm, panel, paragraph } from "../forms.js";

export const nameField = () => ({ label: say("me.nickname"), maxlength: 30 });

export async function ownerOf(token) {
  if (!isToken(token)) throw new ApiError(say("link.broken"));
  return playerOf(token);
}

/** What becoming a player sends, and the form that does it. */
export function signUp(submit, andThen) {
  async function action(name) {
    await becomePlayer(name);
    await andThen?.();
  }
  return [
    paragraph("keep.sends"),
    isBlocked() && h("p", { class: "note" }, say("keep.blocked")),
    fieldForm({ ...nameField(), submit, look: "primary" }, action),
  ];
}

/** An installed app has no address bar, so a link can also be pasted. `arrive` gets its player. */
export function welcomePanels(arrive) {
  const paste = { label: say("link.private"), submit: say("link.open"), spellcheck: "false" };
  const open = async (text) => arrive(await ownerOf(text.match(/lwp_[\w-]*/)?.[0]));
  const refused = knownPlayer();
  return [
    refused
      ? panel(
          say("refused.title"),
          paragraph("refused.text", { name: refused.name }),
          actionButton(say("refused.forget"), forgetPlayer),
        )
      : panel(say("keep.title"), paragraph("keep.lead"), signUp(say("keep.title"))),
    panel(say("link.have"), paragraph("link.how"), fieldForm(paste, open)),
  ];
}

/** Asks before using a link, since whoever sent it would get this browser's history. */
export function arrivalPanel(player, done) {
  const { name } = player;
  const other = currentPlayer()?.id !== player.id && currentPlayer();
  return panel(
    say("arrive.title", { name }),
    other
      ? paragraph("arrive.replaces", { name, other: other.name })
      : paragraph("arrive.merges", { name }),
    paragraph("arrive.warning"),
    h(
      "div",
      { class: "buttons" },
      actionButton(say("arrive.accept"), () => adopt(player).then(done), "primary"),
      h("button", { onclick: done }, say("people.cancel")),
    ),
  );
}
