// Opens the play that an address names.

import { ApiError } from "../core/api.js";
import { DEFAULT_LEVEL, loadGame, site } from "../core/site.js";
import { say } from "../core/words.js";
import { loadSeries } from "../offline/series.js";
import { Session } from "../play/session.js";
import {
  openBoard,
  openDaily,
  openFree,
  openLink,
  openMade,
  openSeriesDaily,
} from "../play/sources.js";
import { table } from "../table/table.js";

const MAX_SECONDS = 86_400;

export async function linkPage(id) {
  const play = await openLink(id, site.daily);
  return table(new Session(await loadGame(play.puzzle.game), play), play.puzzle.date);
}

export async function seriesPlayPage(name, date) {
  const series = await loadSeries(name);
  const [game, play] = await Promise.all([loadGame(series.game), openSeriesDaily(series, date)]);
  return table(new Session(game, play), date);
}

export async function playPage(name, query) {
  const [game, choice, date] = [await loadGame(name), choiceIn(query), query.get("date") || null];
  const seed = Number(query.get("seed"));
  // A link that is pasted into a sentence often takes the full stop with it.
  const board = query.get("board")?.replace(/\W+$/, "");
  let play;
  if (board) play = await openBoard(name, choice.level ? null : choice, board);
  else if (choice.level && query.get("free") !== "1")
    play = await openDaily(name, choice.level, date);
  else if (choice.level || !seed) play = await openFree(game, choice, history.state?.id);
  else play = await openMade(name, choice, seed);
  return table(new Session(game, play), date);
}

/** A level, a length of time, or else a size and stars, and perhaps a technique that it `needs`. */
function choiceIn(query) {
  const seconds = Math.round(query.get("seconds"));
  if (seconds > 0) return { seconds: Math.min(seconds, MAX_SECONDS) };
  const [size, stars, needs] = ["size", "stars", "needs"].map((key) => query.get(key));
  if (stars || needs)
    return {
      ...(size && { size }),
      ...(stars && { stars: Number(stars) }),
      ...(needs && { needs }),
    };
  const level = query.get("level")?.toLowerCase() || DEFAULT_LEVEL;
  if (site.levels.includes(level)) return { level };
  throw new ApiError(say("error.levels", { levels: site.levels.join(", ") }), 404);
}
