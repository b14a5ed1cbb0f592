// An invitation: the group that it is to, and the way in.

import { dropInvitation, invitedTo, join } from "../../account/invitation.js";
import { ApiError } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { link } from "../../core/site.js";
import { say } from "../../core/words.js";
import { currentPlayer, isLockedOut, onIdentityChange } from "../../saved/player.js";
import { actionButton, failure, panel, paragraph, retryable } from "../forms.js";
import { signUpForm } from "../me/welcome.js";

export const enterGroup = ({ id }) => location.assign(link(`groups/${id}`));

export const haveLink = () => h("a", { href: link("me") }, say("link.have"));

export async function joinPanel(invite) {
  let group;
  try {
    group = await invitedTo(invite);
  } catch (error) {
    const wayOn = error.refusal && h("a", { href: link("groups") }, say("groups.title"));
    return panel(say("join.title"), retryable(error), wayOn);
  }
  // Signing up redraws the way in, so a failure to join is shown apart from it.
  const [way, problem] = [h("div", { class: "content" }), h("div")];

  async function accept() {
    fill(problem);
    await join(invite).then(enterGroup, (error) => fill(problem, failure(error)));
  }

  async function check() {
    if ((await invitedTo(invite)).full) throw new ApiError(say("join.full"));
  }

  function draw() {
    const player = currentPlayer();
    if (player) fill(way, actionButton(say("join.as", player), accept, "primary"));
    else if (isLockedOut()) fill(way, paragraph("join.waits"));
    else fill(way, signUpForm(say("join.submit"), { before: check, after: accept }), haveLink());
  }

  function decline() {
    dropInvitation();
    location.assign(link("groups"));
  }

  onIdentityChange(draw);
  draw();
  return panel(
    say("join.named", group),
    h("small", {}, say("groups.members", { count: group.members })),
    paragraph("join.shows"),
    way,
    problem,
    h("div", {}, h("button", { onclick: decline }, say("common.not_now"))),
  );
}
