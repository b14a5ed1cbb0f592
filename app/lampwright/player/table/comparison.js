// How a solve compares: with everyone's times, with the expected time, and within each group.

import { placesIn } from "../account/groups.js";
import { fetchStats } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { outward, site } from "../core/site.js";
import { timeText } from "../core/time.js";
import { say } from "../core/words.js";
import { isWaiting } from "../saved/outbox.js";
import { firstWin } from "../saved/plays.js";

/** Stays empty where the server cannot be reached, or has nothing to compare with. */
export function comparison(session, { times, places }) {
  let shown;

  function draw() {
    const { play, kind } = session;
    const isCompared = play.result?.compares && play.seed === null && kind !== "run";
    const wanted = isCompared && !isWaiting(play.attempt) && play.attempt;
    if (shown === wanted) return;
    shown = wanted;
    for (const part of [times, places]) fill(part);
    if (!wanted) return;
    const show = (part) => (content) => shown === wanted && fill(part, content);
    fetchStats(play.puzzle.id)
      .then((stats) => bars(firstWin(play).ms, stats))
      .then(show(times), () => {});
    placesIn(play.puzzle.id)
      .then((found) => found.map(placeLine))
      .then(show(places));
  }

  return draw;
}

function bars(ms, { timed_solves, median_ms, expected_ms }) {
  const times = [
    [say("result.you"), ms],
    // A lone time is the player's own.
    [say("result.median"), timed_solves > 1 && median_ms],
    [say("result.expected"), expected_ms],
  ].filter(([, time], index) => time || !index);
  const longest = Math.max(...times.map(([, time]) => time));
  const bar = ([label, time]) => [
    h("dt", {}, label),
    h("dd", { "--share": time / longest }, timeText(time)),
  ];
  return times.length > 1 && times.map(bar);
}

function placeLine({ id, name, ...standing }) {
  // A host's player exists only within the embed, so the group's page would not know them.
  const group = site.embedded ? name : h("a", outward(`groups/${id}`), name);
  return h("li", {}, h("bdi", {}, group), " ", h("b", {}, say("result.place", standing)));
}
