// The player's own page: keeping their progress, bringing it to a device, and their name and data.

import * as identity from "../account/identity.js";
import { button, download, fill, h } from "../core/dom.js";
import { link, publicLink, reload, setTitle } from "../core/site.js";
import { say } from "../core/words.js";
import {
  callAsPlayer,
  currentPlayer,
  knownPlayer,
  onIdentityChange,
  setPlayer,
} from "../saved/player.js";
import { allSeriesNames } from "../saved/series.js";
import { isStale, watch } from "../saved/storage.js";
import { sync } from "../saved/sync.js";
import {
  actionButton,
  alertNote,
  askingButton,
  fieldForm,
  linkOffer,
  panel,
  paragraph,
  retryable,
  takeFragment,
} from "./forms.js";
import { lockedOutPanel, nameField, signUpForm, waitingInvitation } from "./people.js";
import { historyPanel } from "./history.js";
import { offerCard } from "./parts.js";

/** The tab holds on to a link until it is answered, so that it outlasts a server that is down. */
const hold = (token) => history.replaceState({ token }, "");

export async function page() {
  setTitle(say("me.title"));
  const heading = h("h1", { tabindex: -1 });
  const body = h("div.columns");
  const token = takeFragment("token") ?? history.state?.token ?? null;
  hold(token);
  const series = await allSeriesNames();
  let arriving, problem;

  function ask(player) {
    arriving = player;
    problem = null;
    hold(player?.token);
    draw();
    heading.focus();
  }

  function drawHeading() {
    const player = currentPlayer();
    fill(heading, player ? h("bdi", player.name) : say("me.title"));
  }

  function draw() {
    drawHeading();
    if (isStale()) return;
    if (arriving?.token === currentPlayer()?.token) arriving = null;
    if (arriving) return fill(body, arrivalPanel(arriving, ask));
    const failed = problem && panel(say("link.opening"), retryable(problem));
    const own = currentPlayer() ? [devicesPanel(), dataPanel()] : welcomePanels(ask);
    const others = [historyPanel(series), offerCard("groups", "groups.title", "groups.lead")];
    fill(body, h("div.stack", failed, own), h("div.stack", others));
  }

  try {
    if (token !== null && token !== currentPlayer()?.token)
      arriving = await identity.ownerOf(token);
  } catch (error) {
    problem = error;
  }
  if (!arriving && (!problem || problem.refusal)) hold(null);
  watch("player", drawHeading);
  onIdentityChange(draw);
  draw();
  return h("div.page", heading, body);
}

/** After a change of player: on to the invitation that waits, or else to this page afresh. */
function goOn() {
  if (currentPlayer() && waitingInvitation()) location.assign(link("groups"));
  else if (isStale()) reload();
}

/** A browser sends a fragment to no server, so the token reaches no log. */
function privateLinkOffer() {
  const address = `${publicLink("me")}#token=${knownPlayer().token}`;
  return linkOffer(say("link.show"), address, () => setPlayer({ hasLink: true }));
}

/** An installed app has no address bar, so a link can also be pasted. `ask` gets its player. */
function welcomePanels(ask) {
  const paste = { label: say("link.private"), submit: say("link.open"), spellcheck: "false" };
  const open = (text) => identity.ownerOf(text.match(/lwp_[\w-]*/)?.[0]).then(ask);
  const pasting = panel(say("link.have"), paragraph("link.how"), fieldForm(paste, open));
  const lockedOut = knownPlayer();
  if (!lockedOut) {
    const form = signUpForm(say("keep.title"), (name) => identity.signUp(name).then(goOn));
    return [panel(say("keep.title"), paragraph("keep.lead"), form), pasting];
  }
  const forget = () => identity.leave(lockedOut).then(goOn);
  const question = say("refused.forget_ask", lockedOut);
  return [lockedOutPanel(h("div", askingButton(say("refused.forget"), question, forget))), pasting];
}

/** Asks before using a link, since whoever sent it may get this browser's history. */
function arrivalPanel(player, ask) {
  const other = identity.displacedBy(player);
  const names = { name: player.name, other: other?.name };
  const close = () => ask(null);
  const accept = () => identity.arrive(player, other).then(close).then(goOn);
  const yes = actionButton(say("arrive.accept"), accept, "primary");
  return panel(
    say("arrive.title", names),
    !other && paragraph("arrive.merges", names),
    other?.refused && paragraph("arrive.sets_aside", names),
    other && !other.refused && [paragraph("arrive.replaces", names), privateLinkOffer()],
    paragraph("arrive.warning"),
    h("div.buttons", yes, button(say("people.cancel"), close)),
  );
}

function devicesPanel() {
  const player = currentPlayer();
  const status = h("p.kept", { role: "status" }, say("me.sending"));
  const check = async () => fill(status, (await identity.sendProgress()) ?? say("me.kept"));
  async function replace() {
    await identity.replaceToken();
    // The page has been drawn again, with the new link.
    document.querySelector(".offer").before(alertNote(say("link.replaced")));
  }
  addEventListener("online", () => status.isConnected && check());
  check();
  const buttons = h(
    "div.buttons",
    askingButton(say("link.replace"), say("link.replace_ask"), replace),
    askingButton(say("me.leave"), say("me.leave_ask"), () => identity.leave(player).then(goOn)),
  );
  return panel(say("link.private"), status, paragraph("link.lead"), privateLinkOffer(), buttons);
}

function dataPanel() {
  const field = { ...nameField(), value: currentPlayer().name, submit: say("people.rename") };
  async function rename(name) {
    const options = { method: "PATCH", body: { name }, reasons: { 422: say("people.bad_name") } };
    setPlayer({ name: (await callAsPlayer("me", options)).name });
    return say("people.renamed");
  }
  async function exportData() {
    await sync();
    const text = JSON.stringify(await callAsPlayer("me/export"), null, 2);
    download("player.json", new Blob([text], { type: "application/json" }));
  }
  const buttons = h(
    "div.buttons",
    actionButton(say("me.export"), exportData),
    askingButton(say("me.delete"), say("me.delete_ask"), () => identity.deletePlayer().then(goOn)),
  );
  return panel(say("me.data"), fieldForm(field, rename), paragraph("me.holds"), buttons);
}
