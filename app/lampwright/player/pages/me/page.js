// The player's own page: keeping their progress, bringing it to a device, and their times.

import { dailyChoices } from "../../account/series.js";
import { fill, h } from "../../core/dom.js";
import { setTitle } from "../../core/site.js";
import { say } from "../../core/words.js";
import { currentPlayer, knownPlayer } from "../../saved/player.js";
import { watch } from "../../saved/storage.js";
import { failure, takeFragment } from "../forms.js";
import { offerCard } from "../parts.js";
import { historyPanel } from "./history.js";
import { devicesPanel, settingsPanel } from "./settings.js";
import { arrivalPanel, ownerOf, welcomePanels } from "./welcome.js";

export async function mePage() {
  setTitle(say("me.title"));
  const [heading, body] = [h("h1", { tabindex: -1 }), h("div", { class: "columns" })];
  const token = takeFragment("token");
  const offered = await dailyChoices();
  let [arriving, problem, drawn] = [null, null, null];

  function arrive(player) {
    [arriving, problem, drawn] = [player, null, null];
    draw();
    heading.focus();
  }

  function draw() {
    const player = currentPlayer();
    fill(heading, player ? h("bdi", {}, player.name) : say("me.title"));
    // A new name alone must not redraw a form that is in use.
    const state = JSON.stringify([player?.token, knownPlayer()?.refused]);
    if (state === drawn) return;
    drawn = state;
    if (arriving)
      return fill(
        body,
        arrivalPanel(arriving, () => arrive(null)),
      );
    const own = player ? [devicesPanel(), settingsPanel()] : welcomePanels(arrive);
    fill(
      body,
      h("div", { class: "stack" }, problem && failure(problem), own),
      h(
        "div",
        { class: "stack" },
        historyPanel(offered),
        offerCard("groups", "groups.title", "groups.lead"),
      ),
    );
    problem = null;
  }

  if (token !== null && token !== currentPlayer()?.token) {
    try {
      arriving = await ownerOf(token);
    } catch (error) {
      problem = error;
    }
  }
  watch("player", draw);
  draw();
  return h("div", { class: "people" }, heading, body);
}
