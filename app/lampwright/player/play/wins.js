// Enters a win in the player's records, and sends it.

import { moment } from "../core/time.js";
import { firstWin, shelfOf } from "../saved/plays.js";
import { noteDaily, records, remember, remembers, setRecords } from "../saved/profile.js";
import { keptSeries, seriesOf } from "../saved/series.js";
import { addToStreak, counts, streakOf } from "../saved/streaks.js";
import { post, sync } from "../saved/sync.js";

/** `compares` is missing from an older release's wins, whose puzzles the bank may not have. */
export const PLAIN_WIN = {
  won: true,
  score: 0,
  best: false,
  again: false,
  faster_than: null,
  compares: true,
};

/** Gives the play with its result. Solving a puzzle again sets no record. */
export function enterWin(play, score, inRun) {
  const { puzzle, attempt, answer, ms, hints } = play;
  const { id, game, stage } = puzzle;
  const shelf = shelfOf(play);
  const again = !inRun && (Boolean(play.first) || remembers("solved", id));
  const banked = play.banked + score;
  const before = records(game, shelf);
  const faster = shelf !== null && !inRun && !again && !hints && ms < (before.best_ms ?? Infinity);
  const higher = inRun && banked > (before.best_score ?? 0);
  if (faster) setRecords(game, shelf, { best_ms: ms });
  if (higher) setRecords(game, shelf, { best_score: banked });
  if (!again) {
    remember("solved", id);
    setRecords(game, shelf, { solved: before.solved + 1 });
    // The bank has no puzzle that was made to order, so it keeps no time for one.
    if (play.seed === null) post(id, { attempt, answer, time_ms: ms, hints, stage });
  }
  sync();
  const when = moment(keptSeries(seriesOf(puzzle))?.opens_in);
  const result = { ...PLAIN_WIN, score, best: faster || higher, again, when };
  const won = { ...play, banked, result };
  return play.series ? creditDaily(won) : won;
}

/** Marks a won daily in the archive and, if it was in time, in the streak. Gives the play. */
export function creditDaily(play) {
  const { puzzle, series, begun, result } = play;
  noteDaily(series, puzzle.date, firstWin(play).ms);
  const counted = Boolean(result.when) && counts(puzzle.date, begun, result.when);
  const days = { [puzzle.date]: result.when?.offset };
  const numbers = puzzle.series && { [puzzle.date]: puzzle.number };
  if (counted) addToStreak(streakOf(puzzle), { days, numbers });
  return { ...play, result: { ...result, counted } };
}
