// A player's groups, and the ways into one: starting it, or an invitation.

import { keepInvitation, waitingInvitation } from "../../account/invitation.js";
import { h } from "../../core/dom.js";
import { setTitle } from "../../core/site.js";
import { say } from "../../core/words.js";
import { callAsPlayer, currentPlayer, isLockedOut, onIdentityChange } from "../../saved/player.js";
import { fieldForm, panel, paragraph, retryable, takeFragment } from "../forms.js";
import { lockedOutPanel, signUpForm } from "../me/welcome.js";
import { card, groupList } from "../parts.js";
import { enterGroup, haveLink, joinPanel } from "./join.js";

export const groupField = () => ({ label: say("groups.name"), maxlength: 40 });

export async function groupsPage() {
  setTitle(say("groups.title"));
  const given = takeFragment("invite");
  if (given !== null) keepInvitation(given);
  const invite = waitingInvitation();
  const invitation = invite !== null && (await joinPanel(invite));
  const columns = h("div", { class: "columns" }, invitation);

  async function draw() {
    const own = currentPlayer() && !invitation && (await ownPanels());
    const others = isLockedOut()
      ? lockedOutPanel(haveLink())
      : !invitation && (own || firstPanel());
    // The invitation stays in place, since its form may be in use.
    for (const each of [...columns.children]) if (each !== invitation) each.remove();
    columns.append(...[others].flat().filter(Boolean));
  }

  onIdentityChange(draw);
  await draw();
  return h("div", { class: "people" }, h("h1", {}, say("groups.title")), columns);
}

const firstPanel = () =>
  panel(say("keep.title"), paragraph("groups.lead"), signUpForm(say("keep.title")), haveLink());

/** For an installed app, which has no address bar. */
function openPasted(text) {
  location.hash = `invite=${text.split("invite=").at(-1)}`;
}

async function ownPanels() {
  async function start(name) {
    const reasons = { 422: say("people.bad_name"), 409: say("groups.too_many") };
    enterGroup(await callAsPlayer("groups", { body: { name }, reasons }));
  }
  const list = ({ groups }) =>
    groups.length > 0 && card(say("groups.yours"), null, groupList(groups));
  return [
    await callAsPlayer("groups").then(list, (error) =>
      panel(say("groups.yours"), retryable(error)),
    ),
    panel(
      say("groups.start"),
      paragraph("groups.lead"),
      fieldForm({ ...groupField(), submit: say("groups.start"), look: "primary" }, start),
      fieldForm({ label: say("join.paste"), submit: say("link.open") }, openPasted),
    ),
  ];
}
