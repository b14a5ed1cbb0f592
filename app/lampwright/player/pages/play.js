// Opens the play that an address names.

import { ApiError } from "../core/api.js";
import { DEFAULT_LEVEL, loadGame, query, site } from "../core/site.js";
import { say } from "../core/words.js";
import { Session } from "../play/session.js";
import { openBoard, openDaily, openFree, openLink, openMade } from "../play/sources.js";
import { loadSeries, seriesOf } from "../saved/series.js";
import { table } from "../table/table.js";

const MAX_SECONDS = 86_400;

export async function page(section, name) {
  const play = await openPlay(section, name, query.get("date") || null);
  const date = section === "p" ? play.puzzle.date : query.get("date");
  return table(new Session(await loadGame(play.puzzle.game), play), date);
}

async function openPlay(section, name, date) {
  if (section === "p") return openLink(name);
  if (section === "s") return openDaily((await loadSeries(name)).name, date);
  const game = await loadGame(section);
  const choice = choiceInQuery();
  const seed = Number(query.get("seed"));
  const { level } = choice;
  // A link that is pasted into a sentence often takes the full stop with it.
  const board = query.get("board")?.replace(/\W+$/, "");
  if (board) return openBoard(game.name, level ? null : choice, board);
  if (!level && seed) return openMade(game.name, choice, seed);
  if (!level || query.get("free") === "1") return openFree(game, choice);
  return openDaily(seriesOf({ game: game.name, level }), date);
}

/** A level, a length of time, or else a size and stars, and perhaps a technique that it `needs`. */
function choiceInQuery() {
  const seconds = Math.round(query.get("seconds"));
  if (seconds > 0) return { seconds: Math.min(seconds, MAX_SECONDS) };
  const { size, stars, needs } = Object.fromEntries(query);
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
