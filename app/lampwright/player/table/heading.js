// What stands above the board: which puzzle it is, and the figures.

import { figures, fill, h, stars } from "../core/dom.js";
import { sizeText } from "../core/grid.js";
import { link, setTitle, site } from "../core/site.js";
import { dayText, timeText, today } from "../core/time.js";
import { say } from "../core/words.js";
import { shelfOf } from "../saved/plays.js";
import { records } from "../saved/profile.js";
import { keptSeries, seriesTitle } from "../saved/series.js";

const TICK_MS = 250;

/** `date` is the one in the address, which the tabs keep. */
export function heading(session, date) {
  const header = h("header");
  const readings = h("div", { class: "readings" });
  let shownId, shownValues, gameReadings;

  function drawHeader() {
    const { game, kind, play } = session;
    const { puzzle } = play;
    if (shownId === puzzle.id) return;
    shownId = puzzle.id;
    const subtitle = subtitleOf(session);
    const title = titleOf(session);
    setTitle(title, subtitle);
    const tab = (level) => {
      const href = link(game.name, kind === "daily" ? { level, date } : { level, free: 1 });
      return h(
        "a",
        { href, "aria-current": level === puzzle.level && "page" },
        say(`level.${level}`),
      );
    };
    const hasTabs = (kind === "daily" && !puzzle.series) || play.choice?.level;
    fill(
      header,
      h(
        "div",
        {},
        h("div", { class: "title" }, h("h1", {}, title), puzzle.stars && stars(puzzle.stars)),
        h("p", {}, subtitle),
        credit(puzzle) && h("p", { class: "credit" }, credit(puzzle)),
      ),
      hasTabs &&
        h("nav", { class: "tabs", "aria-label": say("common.level") }, site.levels.map(tab)),
    );
  }

  function drawReadings() {
    const values = readingsOf(session, gameReadings);
    if (shownValues === JSON.stringify(values)) return;
    shownValues = JSON.stringify(values);
    fill(readings, figures(values));
  }

  setInterval(drawReadings, TICK_MS);
  return {
    element: h("div", { class: "above" }, header, readings),
    draw() {
      drawHeader();
      // These change only with a move, and on a large board they take a while.
      gameReadings = session.game.readings?.(session.play.puzzle, session.position);
      drawReadings();
    },
  };
}

export const titleOf = ({ game, play: { puzzle } }) =>
  (puzzle.series && seriesTitle(keptSeries(puzzle.series))) ?? game.title;

/** A puzzle's own title and author, or "" if it has neither. */
export const credit = ({ title, author }) =>
  [title, author && say("series.author", { author })].filter(Boolean).join(" · ");

function subtitleOf({ kind, play: { puzzle, choice } }) {
  const size = sizeText(puzzle);
  if (kind === "link") return puzzle.level ? `${say(`level.${puzzle.level}`)} · ${size}` : size;
  if (choice?.needs) return `${say("table.practice")} · ${size}`;
  if (choice)
    return choice.level ? say("common.free_play") : `${say("common.free_play")} · ${size}`;
  const year = puzzle.date.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  return `${say("common.number", puzzle)} · ${dayText(puzzle.date, { day: "numeric", month: "short", year })}`;
}

function readingsOf({ game, kind, play, ms }, gameReadings) {
  const { puzzle } = play;
  const { best_ms, best_score } = records(puzzle.game, shelfOf(play));
  const best = kind === "run" ? best_score : best_ms && timeText(best_ms);
  const isKnown = !play.result?.pruned;
  return {
    ...(kind === "run" && { [say("figure.stage")]: puzzle.stage }),
    ...(isKnown && gameReadings),
    [say("figure.time")]: timeText(ms),
    ...(isKnown && game.hints && { [say("figure.hints")]: play.hints }),
    ...(isKnown && game.score && { [say("figure.score")]: play.banked }),
    ...(shelfOf(play) && { [say("figure.best")]: best }),
  };
}
