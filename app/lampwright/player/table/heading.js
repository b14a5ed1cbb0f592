// What stands above the board: which puzzle it is, and the figures.

import { figures, h, refill, stars } from "../core/dom.js";
import { sizeText } from "../core/grid.js";
import { link, setTitle, site } from "../core/site.js";
import { shortDayText, timeText, today } from "../core/time.js";
import { credit, dotted, levelName, say } from "../core/words.js";
import { shelfOf } from "../saved/plays.js";
import { records } from "../saved/profile.js";
import { seriesTitle } from "../saved/series.js";

const TICK_MS = 250;

/** `date` is the one in the address, which the tabs of a daily keep. */
export function heading(session, date) {
  const header = h("header.row");
  const readings = h("div.readings");
  const drawReadings = () => refill(readings, figures(readingsOf(session, gameReadings)));
  let gameReadings;

  function draw() {
    const { puzzle } = session.play;
    const title = titleOf(session);
    const subtitle = subtitleOf(session);
    setTitle(title, subtitle);
    const name = h("div", h("h1", title), puzzle.stars && stars(puzzle.stars));
    const lines = [h("p", subtitle), credit(puzzle) && h("p", credit(puzzle))];
    refill(header, h("div", name, lines), levelTabs(session, date));
    // These change only with a move, and on a large board they take a while.
    gameReadings = session.game.readings?.(puzzle, session.position);
    drawReadings();
  }

  setInterval(drawReadings, TICK_MS);
  return { element: h("div.above", header, readings), draw };
}

function levelTabs({ game, play: { puzzle, series, choice } }, date) {
  if (!choice?.level && (!series || puzzle.series)) return null;
  function tab(level) {
    const href = link(game.name, series ? { level, date } : { level, free: 1 });
    return h("a", { href, "aria-current": level === puzzle.level && "page" }, levelName(level));
  }
  return h("nav.tabs", { "aria-label": say("common.level") }, site.levels.map(tab));
}

export const titleOf = ({ game, play: { puzzle } }) =>
  (puzzle.series && seriesTitle(puzzle.series)) ?? game.title;

function subtitleOf({ play: { puzzle, series, choice } }) {
  const size = sizeText(puzzle);
  if (series) {
    const year = puzzle.date.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
    return dotted(say("common.number", puzzle), shortDayText(puzzle.date, year));
  }
  if (!choice) return dotted(puzzle.level && levelName(puzzle.level), size);
  return dotted(say(choice.needs ? "table.practice" : "common.free_play"), !choice.level && size);
}

function readingsOf({ game, kind, play, ms }, gameReadings) {
  const { best_ms, best_score } = records(game.name, shelfOf(play));
  const best = kind === "run" ? best_score : best_ms && timeText(best_ms);
  const isKnown = !play.result?.pruned;
  return {
    ...(kind === "run" && { [say("figure.stage")]: play.puzzle.stage }),
    ...(isKnown && gameReadings),
    [say("figure.time")]: timeText(ms),
    ...(isKnown && game.hints && { [say("figure.hints")]: play.hints }),
    ...(isKnown && game.score && { [say("figure.score")]: play.banked }),
    ...(shelfOf(play) && { [say("figure.best")]: best }),
  };
}
