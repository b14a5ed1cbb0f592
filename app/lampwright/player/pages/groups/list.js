// A player's groups, and the ways into one: starting it, or an invitation.

import { h } from "../../core/dom.js";
import { link, setTitle } from "../../core/site.js";
import { say } from "../../core/words.js";
import { callAsPlayer, currentPlayer } from "../../saved/player.js";
import { actionButton, failure, fieldForm, panel, paragraph, takeFragment } from "../forms.js";
import { signUp } from "../me/welcome.js";
import { card, row } from "../parts.js";

export const groupField = () => ({ label: say("groups.name"), maxlength: 40 });

const enter = ({ id }) => location.assign(link(`groups/${id}`));

export async function groupsPage() {
  setTitle(say("groups.title"));
  // The invitation outlasts a trip to the player's page for their private link.
  const invite = takeFragment("invite") ?? history.state?.invite;
  history.replaceState({ invite }, "");
  const panels = invite ? joinPanel(invite) : currentPlayer() ? await ownPanels() : firstPanel();
  return h(
    "div",
    { class: "people" },
    h("h1", {}, say("groups.title")),
    h("div", { class: "columns" }, panels),
  );
}

const signUpOrLink = (submit, andThen) => [
  signUp(submit, andThen),
  h("a", { href: link("me") }, say("link.have")),
];

const firstPanel = () =>
  panel(
    say("keep.title"),
    paragraph("groups.lead"),
    signUpOrLink(say("keep.title"), () => location.reload()),
  );

async function join(invite) {
  const dead = say("join.dead");
  const reasons = { 404: dead, 422: dead, 409: say("join.full") };
  const group = await callAsPlayer("groups/join", { body: { invite }, reasons });
  history.replaceState(null, "");
  enter(group);
}

function joinPanel(invite) {
  const accept = () => join(invite);
  const player = currentPlayer();
  return panel(
    say("join.title"),
    paragraph("join.shows"),
    player
      ? actionButton(say("join.as", { name: player.name }), accept, "primary")
      : signUpOrLink(say("join.submit"), accept),
  );
}

/** For an installed app, which has no address bar. */
function openPasted(text) {
  location.hash = `invite=${text.split("invite=").at(-1)}`;
}

async function ownPanels() {
  async function start(name) {
    const reasons = { 422: say("people.bad_name"), 409: say("groups.too_many") };
    enter(await callAsPlayer("groups", { body: { name }, reasons }));
  }
  const line = ({ id, name, members }) =>
    row(link(`groups/${id}`), { name, detail: say("groups.members", { count: members.length }) });
  const list = ({ groups }) =>
    groups.length > 0 &&
    card(say("groups.yours"), null, h("ul", { class: "levels" }, groups.map(line)));
  return [
    await callAsPlayer("groups").then(list, failure),
    panel(
      say("groups.start"),
      paragraph("groups.lead"),
      fieldForm({ ...groupField(), submit: say("groups.start"), look: "primary" }, start),
      fieldForm({ label: say("join.paste"), submit: say("link.open") }, openPasted),
    ),
  ];
}
