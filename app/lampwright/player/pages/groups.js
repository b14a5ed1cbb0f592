// A player's groups, and the ways into one: starting it, or an invitation.

import { signUp } from "../account/identity.js";
import { ApiError, call } from "../core/api.js";
import { button, card, fill, h } from "../core/dom.js";
import { link, setTitle } from "../core/site.js";
import { say } from "../core/words.js";
import { callAsPlayer, currentPlayer, isLockedOut, onIdentityChange } from "../saved/player.js";
import { remove, write } from "../saved/storage.js";
import {
  actionButton,
  failure,
  fieldForm,
  panel,
  paragraph,
  retryable,
  takeFragment,
} from "./forms.js";
import { groupList } from "./parts.js";
import { groupField, haveLink, lockedOutPanel, signUpForm, waitingInvitation } from "./people.js";

const enter = ({ id }) => location.assign(link(`groups/${id}`));

export async function page() {
  setTitle(say("groups.title"));
  const given = takeFragment("invite");
  if (given !== null) write("invitation", { invite: given, at: Date.now() });
  const invite = waitingInvitation();
  const invitation = invite !== null && (await invitationPanel(invite));
  const columns = h("div.columns", invitation);

  async function draw() {
    let others = [];
    if (!invitation) others = currentPlayer() ? await ownPanels() : [guestPanel()];
    // Asking for the groups may have shown that the link has stopped working.
    if (isLockedOut()) others = [lockedOutPanel()];
    // The invitation stays in place, since its form may be in use.
    for (const each of [...columns.children]) if (each !== invitation) each.remove();
    columns.append(...others.filter(Boolean));
  }

  onIdentityChange(draw);
  await draw();
  return h("div.page", h("h1", say("groups.title")), columns);
}

function guestPanel() {
  const title = say("keep.title");
  return panel(title, paragraph("groups.lead"), signUpForm(title, signUp), haveLink());
}

async function ownPanels() {
  const reasons = { 422: say("people.bad_name"), 409: say("groups.too_many") };
  const start = (name) => callAsPlayer("groups", { body: { name }, reasons }).then(enter);
  // For an installed app, which has no address bar.
  function openPasted(text) {
    location.hash = `invite=${text.split("invite=").at(-1)}`;
  }
  const list = await callAsPlayer("groups").then(
    ({ groups }) => groups.length > 0 && card(say("groups.yours"), null, groupList(groups)),
    (error) => panel(say("groups.yours"), retryable(error)),
  );
  const forms = [
    fieldForm({ ...groupField(), submit: say("groups.start"), look: "primary" }, start),
    fieldForm({ label: say("join.paste"), submit: say("link.open") }, openPasted),
  ];
  return [list, panel(say("groups.start"), paragraph("groups.lead"), forms)];
}

async function invitationPanel(invite) {
  async function present(send, path) {
    const reasons = { 404: say("join.dead"), 422: say("join.dead"), 409: say("join.full") };
    try {
      return await send(path, { body: { invite }, reasons });
    } catch (error) {
      if ([404, 422].includes(error.refusal)) remove("invitation");
      throw error;
    }
  }

  let group;
  try {
    group = await present(call, "/groups/invitation");
  } catch (error) {
    const wayOn = error.refusal && h("a", { href: link("groups") }, say("groups.title"));
    return panel(say("join.title"), retryable(error), wayOn);
  }
  // Signing up redraws the way in, so a failure to join is shown apart from it.
  const way = h("div.content");
  const problem = h("div");

  function leaveFor(path) {
    remove("invitation");
    location.assign(link(path));
  }

  async function join() {
    fill(problem);
    await present(callAsPlayer, "groups/join").then(
      ({ id }) => leaveFor(`groups/${id}`),
      (error) => fill(problem, failure(error)),
    );
  }

  /** An invitation that has died meanwhile makes no player. */
  async function signUpAndJoin(name) {
    if ((await present(call, "/groups/invitation")).full) throw new ApiError(say("join.full"));
    await signUp(name);
    await join();
  }

  function draw() {
    if (currentPlayer()) fill(way, actionButton(say("join.as", currentPlayer()), join, "primary"));
    else if (isLockedOut()) fill(way, paragraph("join.waits"));
    else fill(way, signUpForm(say("join.submit"), signUpAndJoin), haveLink());
  }

  onIdentityChange(draw);
  draw();
  const size = h("small", say("groups.members", { count: group.members }));
  const decline = button(say("common.not_now"), () => leaveFor("groups"));
  const content = [size, paragraph("join.shows"), way, problem, h("div", decline)];
  return panel(say("join.named", group), content);
}
