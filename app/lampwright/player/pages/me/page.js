// The player's own page: keeping their progress, bringing it to a device, and their times.

import { dailyChoices } from "../../account/series.js";
import { fill, h } from "../../core/dom.js";
import { setTitle } from "../../core/site.js";
import { say } from "../../core/words.js";
import { currentPlayer, onIdentityChange } from "../../saved/player.js";
import { isStale, watch } from "../../saved/storage.js";
import { panel, retryable, takeFragment } from "../forms.js";
import { offerCard } from "../parts.js";
import { historyPanel } from "./history.js";
import { devicesPanel, settingsPanel } from "./settings.js";
import { arrivalPanel, ownerOf, welcomePanels } from "./welcome.js";

/** The tab holds on to a link until it is answered, so that it outlasts a server that is down. */
const hold = (token) => history.replaceState({ token }, "");

export async function mePage() {
  setTitle(say("me.title"));
  const [heading, body] = [h("h1", { tabindex: -1 }), h("div", { class: "columns" })];
  const token = takeFragment("token") ?? history.state?.token ?? null;
  hold(token);
  const offered = await dailyChoices();
  let [arriving, problem] = [null, null];

  function ask(player) {
    [arriving, problem] = [player, null];
    hold(player?.token);
    draw();
    heading.focus();
  }

  function drawHeading() {
    const player = currentPlayer();
    fill(heading, player ? h("bdi", {}, player.name) : say("me.title"));
  }

  function draw() {
    drawHeading();
    if (isStale()) return;
    if (arriving?.token === currentPlayer()?.token) arriving = null;
    if (arriving)
      return fill(
        body,
        arrivalPanel(arriving, () => ask(null)),
      );
    const own = currentPlayer() ? [devicesPanel(), settingsPanel()] : welcomePanels(ask);
    fill(
      body,
      h("div", { class: "stack" }, problem && panel(say("link.opening"), retryable(problem)), own),
      h(
        "div",
        { class: "stack" },
        historyPanel(offered),
        offerCard("groups", "groups.title", "groups.lead"),
      ),
    );
  }

  if (token !== null && token !== currentPlayer()?.token) {
    try {
      arriving = await ownerOf(token);
    } catch (error) {
      problem = error;
    }
  }
  if (!arriving && (!problem || problem.refusal)) hold(null);
  watch("player", drawHeading);
  onIdentityChange(draw);
  draw();
  return h("div", { class: "people" }, heading, body);
}
