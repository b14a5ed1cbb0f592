// Pieces that more than one page shows.

import { fetchTodays } from "../core/api.js";
import { capital, fill, h, icon } from "../core/dom.js";
import { dailySlot, isUnderWay, loadPlay } from "../core/plays.js";
import { dailyTimes } from "../core/profile.js";
import { DEFAULT_LEVEL, link } from "../core/site.js";
import { watch } from "../core/storage.js";
import { addDays, timeText, today } from "../core/time.js";

/** Today's date and number, and the first day of the archive. Only the date is known offline. */
export async function almanac(gameName) {
  try {
    const { date, number } = await fetchTodays(gameName, DEFAULT_LEVEL);
    return { date, number, first: addDays(date, 1 - number) };
  } catch (error) {
    return { date: today(), error };
  }
}

export const offlineNote = ({ error }) =>
  error && h("p", { class: "note", role: "alert" }, error.message);

/** An element that is drawn again when another tab plays, in a page that reloads on a new day. */
export function live(element, draw) {
  const day = today();
  watch("", () => fill(element, draw()));
  document.addEventListener(
    "visibilitychange",
    () => !document.hidden && today() !== day && location.reload(),
  );
  return fill(element, draw());
}

export function coverArt({ cover, makeBoard }) {
  const board = makeBoard(cover.puzzle, null);
  board.draw(cover.position);
  return h("div", { class: "cover", inert: true, "aria-hidden": "true" }, board.element);
}

export function levelLink(game, level, query, status, record) {
  const name = h(
    "span",
    { class: "name" },
    h("b", {}, capital(level)),
    " ",
    h("small", {}, game.levels[level]),
    record,
  );
  const href = link(game.name, { level, ...query });
  return h("li", {}, h("a", { href }, name, " ", status, icon("forward")));
}

export function dailyLink(game, level, date) {
  const ms = dailyTimes()(game.name, level, date);
  const verb = isUnderWay(loadPlay(dailySlot(game.name, level, date))) ? "Continue" : "Play";
  const status =
    ms === null
      ? h("span", {}, verb)
      : h("span", { class: "solved" }, icon("check"), `Solved in ${timeText(ms)}`);
  return levelLink(game, level, { date }, status);
}

export function guideSections(game, heading) {
  const section = ([title, lines]) =>
    h(
      "section",
      {},
      h(heading, {}, title),
      h(
        "ul",
        {},
        lines.map((line) => h("li", {}, line)),
      ),
    );
  return h("div", { class: "guide" }, Object.entries(game.guide).map(section));
}
