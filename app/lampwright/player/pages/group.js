// One group: its tables, its members and its invitation.

import { ApiError } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { link, publicLink, setTitle } from "../core/site.js";
import { say } from "../core/words.js";
import { callAsPlayer, currentPlayer, isLockedOut } from "../saved/player.js";
import { allSeriesNames } from "../saved/series.js";
import { sendWaiting } from "../saved/sync.js";
import { askingButton, fieldForm, linkOffer, panel, paragraph, retryable } from "./forms.js";
import { offerCard } from "./parts.js";
import { groupField, lockedOutPanel } from "./people.js";
import { tables } from "./rankings.js";

export async function page(_, id) {
  const element = h("div.page");
  const reasons = {
    403: say("group.not_owner"),
    404: say("group.missing"),
    422: say("people.bad_name"),
  };
  const ask = (path, options) => callAsPlayer(`groups/${id}${path}`, { ...options, reasons });
  const back = h("a", { href: link("groups") }, say("groups.all"));

  async function draw() {
    const [group, series] = await Promise.all([ask(""), allSeriesNames()]);
    const heading = h("h1", { tabindex: -1 }, h("bdi", group.name));
    const columns = [h("div.stack", tables(ask, series)), h("div.stack", manage(group, ask, draw))];
    // A group of one has nothing to compare yet, so its invitation comes first.
    if (group.members.length === 1) columns.reverse();
    setTitle(group.name);
    // An invitation makes a player who has never seen their own page.
    const advice = !currentPlayer().hasLink && offerCard("me", "result.get_link", "result.keep");
    fill(element, heading, h("div.columns", columns), advice, back);
    heading.focus({ preventScroll: true });
  }

  try {
    if (!currentPlayer()) throw new ApiError(reasons[404], 404);
    await sendWaiting();
    await draw();
  } catch (error) {
    const why = isLockedOut() ? h("div.columns", lockedOutPanel()) : retryable(error);
    setTitle(say("groups.title"));
    fill(element, h("h1", say("groups.title")), why, back);
  }
  return element;
}

/** The panels of the invitation and the members. `ask` calls a route of the group. */
function manage({ name, owner, invite, members }, ask, redraw) {
  const me = currentPlayer().id;
  const isOwner = owner === me;
  const drop = (path) => ask(path, { method: "DELETE" });
  const quit = (path) => () => drop(path).then(() => location.assign(link("groups")));
  const rename = (text) => ask("", { method: "PATCH", body: { name: text } }).then(redraw);
  const changeInvitation = () => ask("/invite", { method: "POST" }).then(redraw);

  function line(member) {
    const remove = () => drop(`/members/${member.id}`).then(redraw);
    const remover = askingButton(say("group.remove"), say("group.remove_ask", member), remove);
    remover.ariaLabel = say("group.remove_name", member);
    const role = member.id === owner ? h("small", say("group.owner")) : isOwner && remover;
    return h("li.row", h("bdi", member.name), role);
  }

  const invitation = [
    paragraph("invite.lead"),
    linkOffer(say("invite.show"), `${publicLink("groups")}#invite=${invite}`),
    h("div", askingButton(say("invite.change"), say("invite.change_ask"), changeInvitation)),
  ];
  const leaving = say(isOwner ? "group.leave_owner_ask" : "group.leave_ask");
  const buttons = [
    members.length > 1 && askingButton(say("group.leave"), leaving, quit(`/members/${me}`)),
    isOwner && askingButton(say("group.delete"), say("group.delete_ask"), quit("")),
  ];
  const membership = [
    h("ul.members", members.map(line)),
    isOwner && fieldForm({ ...groupField(), value: name, submit: say("people.rename") }, rename),
    h("div.buttons", buttons),
  ];
  return [
    isOwner && panel(say("invite.title"), invitation),
    panel(say("group.members"), membership),
  ];
}
