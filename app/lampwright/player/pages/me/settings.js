// A player's private link, their name and their data.

import { deletePlayer, leave, rename, replaceToken, sendProgress } from "../../account/identity.js";
import { fill, h } from "../../core/dom.js";
import { download } from "../../core/export.js";
import { say } from "../../core/words.js";
import { callAsPlayer, currentPlayer } from "../../saved/player.js";
import { sync } from "../../saved/sync.js";
import { actionButton, askingButton, fieldForm, panel, paragraph } from "../forms.js";
import { goOn, nameField, privateLinkOffer } from "./welcome.js";

export function devicesPanel() {
  const player = currentPlayer();
  const status = h("p", { class: "kept", role: "status" }, say("me.sending"));
  async function check() {
    fill(status, (await sendProgress()) ?? say("me.kept"));
  }
  async function replace() {
    await replaceToken();
    // The page has been drawn again, with the new link.
    document
      .querySelector(".offer")
      .before(h("p", { class: "note", role: "alert" }, say("link.replaced")));
  }
  addEventListener("online", () => status.isConnected && check());
  check();
  return panel(
    say("link.private"),
    status,
    paragraph("link.lead"),
    privateLinkOffer(),
    h(
      "div",
      { class: "buttons" },
      askingButton(say("link.replace"), say("link.replace_ask"), replace),
      askingButton(say("me.leave"), say("me.leave_ask"), () => leave(player).then(goOn)),
    ),
  );
}

export function settingsPanel() {
  const field = { ...nameField(), value: currentPlayer().name, submit: say("people.rename") };
  return panel(
    say("me.data"),
    fieldForm(field, (name) => rename(name).then(() => say("people.renamed"))),
    paragraph("me.holds"),
    h(
      "div",
      { class: "buttons" },
      actionButton(say("me.export"), exportData),
      askingButton(say("me.delete"), say("me.delete_ask"), () => deletePlayer().then(goOn)),
    ),
  );
}

async function exportData() {
  await sync();
  const text = JSON.stringify(await callAsPlayer("me/export"), null, 2);
  download("player.json", new Blob([text], { type: "application/json" }));
}
