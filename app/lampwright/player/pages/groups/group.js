// One group: its tables, its members and its invitation.

import { dailyChoices } from "../../account/series.js";
import { ApiError } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { link, publicLink, setTitle } from "../../core/site.js";
import { say } from "../../core/words.js";
import { sendWaiting } from "../../saved/outbox.js";
import { callAsPlayer, currentPlayer, isLockedOut } from "../../saved/player.js";
import { askingButton, fieldForm, linkOffer, panel, paragraph, retryable } from "../forms.js";
import { lockedOutPanel } from "../me/welcome.js";
import { haveLink } from "./join.js";
import { groupField } from "./list.js";
import { tables } from "./tables.js";

export async function groupPage(id) {
  const page = h("div", { class: "people" });
  const reasons = {
    403: say("group.not_owner"),
    404: say("group.missing"),
    422: say("people.bad_name"),
  };
  const ask = (path, options) => callAsPlayer(`groups/${id}${path}`, { ...options, reasons });
  const back = h("a", { href: link("groups") }, say("groups.all"));

  async function draw() {
    const [group, dailies] = await Promise.all([ask(""), dailyChoices()]);
    const isOwner = group.owner === currentPlayer().id;
    const heading = h("h1", { tabindex: -1 }, h("bdi", {}, group.name));
    setTitle(group.name);
    const manage = [isOwner && invitePanel(group, ask, draw), membersPanel(group, ask, draw)];
    // A group of one has nothing to compare yet, so its invitation comes first.
    const columns = [tables(ask, dailies), manage].map((panels) =>
      h("div", { class: "stack" }, panels),
    );
    if (group.members.length === 1) columns.reverse();
    fill(page, heading, h("div", { class: "columns" }, columns), back);
    heading.focus({ preventScroll: true });
  }

  try {
    if (!currentPlayer()) throw new ApiError(reasons[404], 404);
    await sendWaiting();
    await draw();
  } catch (error) {
    const why = isLockedOut()
      ? h("div", { class: "columns" }, lockedOutPanel(haveLink()))
      : retryable(error);
    setTitle(say("groups.title"));
    fill(page, h("h1", {}, say("groups.title")), why, back);
  }
  return page;
}

function invitePanel({ invite }, ask, redraw) {
  const change = () => ask("/invite", { method: "POST" }).then(redraw);
  return panel(
    say("invite.title"),
    paragraph("invite.lead"),
    linkOffer(say("invite.show"), `${publicLink("groups")}#invite=${invite}`),
    h("div", {}, askingButton(say("invite.change"), say("invite.change_ask"), change)),
  );
}

function membersPanel({ name, owner, members }, ask, redraw) {
  const me = currentPlayer().id;
  const drop = (path) => ask(path, { method: "DELETE" });
  const quit = (path) => () => drop(path).then(() => location.assign(link("groups")));
  const rename = (text) => ask("", { method: "PATCH", body: { name: text } }).then(redraw);

  function remover(member) {
    const remove = () => drop(`/members/${member.id}`).then(redraw);
    const options = { name: say("group.remove_name", member) };
    return askingButton(say("group.remove"), say("group.remove_ask", member), remove, options);
  }

  const line = (member) =>
    h(
      "li",
      {},
      h("bdi", {}, member.name),
      member.id === owner ? h("small", {}, say("group.owner")) : owner === me && remover(member),
    );
  const leaving = say(owner === me ? "group.leave_owner_ask" : "group.leave_ask");
  return panel(
    say("group.members"),
    h("ul", { class: "members" }, members.map(line)),
    owner === me &&
      fieldForm({ ...groupField(), value: name, submit: say("people.rename") }, rename),
    h(
      "div",
      { class: "buttons" },
      members.length > 1 && askingButton(say("group.leave"), leaving, quit(`/members/${me}`)),
      owner === me && askingButton(say("group.delete"), say("group.delete_ask"), quit("")),
    ),
  );
}
