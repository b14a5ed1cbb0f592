// A play is one puzzle as one player has it: the record, their marks and their time. It is saved
// under the puzzle's id, so every address of a puzzle leads to the same play.
//
// A daily's play names its `series`. One from free play has the `choice` that it was drawn by,
// such as {level} or {size, stars}, and a `seed` if it was made to order and is not in the bank.
// The seed is 0 where a link gave the board. A replay keeps the play that was won `first`.

import { site } from "../core/site.js";
import { isDay } from "../core/time.js";
import { remember } from "./profile.js";
import { entries, isCount, isKept, isObject, prune, read, remove, write } from "./storage.js";

const KIND = "game:";
const BOOKMARK = "free:";
const MAX_COUNT = 200;
const MAX_SIZE = 1_000_000;
const MAX_BOOKMARKS = 100;

export const BLANK = {
  series: null,
  choice: null,
  seed: null,
  answer: [],
  dots: [],
  ms: 0,
  begun: null,
  hints: 0,
  hint: null,
  told: [],
  paused: false,
  banked: 0,
  result: null,
  view: null,
  undo: [],
  first: null,
};

export function newPlay(puzzle, fields = {}) {
  remember("seen", puzzle.id);
  const random = crypto.getRandomValues(new Uint8Array(16));
  const attempt = Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return { ...BLANK, puzzle, attempt, ...fields };
}

export function loadPlay(id) {
  const play = read(KIND + id);
  return play && isSound(play) ? play : null;
}

/** Every play, the latest first. */
export const allPlays = () =>
  entries(KIND)
    .map(([, play]) => play)
    .filter(isSound);

/** A function that gives the play of a series' daily of some day, if there is one. */
export function dailyPlays() {
  const plays = allPlays();
  return (series, day) => plays.find((play) => play.series === series && play.puzzle.date === day);
}

export const savePlay = (play) => write(KIND + play.puzzle.id, { ...play, at: Date.now() });

export const removePlay = (play) => remove(KIND + play.puzzle.id);

export const isPlayKept = (play) => isKept(KIND + play.puzzle.id);

/** Of a won play, the one that counted. */
export const firstWin = (play) => play.first ?? play;

/** The bank's shelf for a choice of free play: a level, or a size and stars such as "7x7/2". */
export const shelfFor = ({ level, size = "", stars, needs }) =>
  needs ? null : (level ?? `${size}/${stars}`);

/** The shelf whose records a play counts for. A series' puzzle, or one made to order, has none. */
export function shelfOf({ puzzle: { level, width, height, stars }, series, seed }) {
  const isShelved = stars && !series && seed === null;
  return level ?? (isShelved ? shelfFor({ size: `${width}x${height}`, stars }) : null);
}

/** A run is under way between its stages too. */
export function isUnderWay(play) {
  if (!play) return false;
  if (play.result) return Boolean(play.result.won && play.choice && play.banked);
  return play.begun !== null || play.banked > 0;
}

/** Untouched boards go first, then finished ones. The play that is open stays. */
export function prunePlays(open) {
  function worth(play) {
    if (!isSound(play)) return 0;
    if (play.puzzle.id === open.puzzle.id) return 4;
    return isUnderWay(play) ? 3 : play.result ? 2 : 1;
  }
  prune(KIND, MAX_COUNT, MAX_SIZE, worth);
  prune(BOOKMARK, MAX_BOOKMARKS, Infinity);
}

// Each choice of free play has a bookmark at the play that it goes on with.

const bookmarkOf = (game, choice) => `${BOOKMARK}${game}/${Object.values(choice).join("/")}`;

export const bookmark = ({ puzzle, choice }) =>
  write(bookmarkOf(puzzle.game, choice), { id: puzzle.id, at: Date.now() });

export function bookmarked(game, choice) {
  const play = loadPlay(read(bookmarkOf(game, choice))?.id);
  return play?.choice ? play : null;
}

export function isPuzzle(puzzle) {
  if (!isObject(puzzle) || !Array.isArray(puzzle.rows)) return false;
  const { id, game, rows, width, height, date } = puzzle;
  return (
    typeof id === "string" &&
    site.games.includes(game) &&
    (date === undefined || isDay(date)) &&
    rows.length === height &&
    rows.every((row) => typeof row === "string" && row.length === width)
  );
}

export function isSound(play) {
  const { puzzle, attempt, ms, hints, told, banked, undo = [], first } = play;
  const isSquare = (square) =>
    Array.isArray(square) &&
    square.every(isCount) &&
    square[0] < puzzle.height &&
    square[1] < puzzle.width;
  const isPosition = (position) =>
    [position?.answer, position?.dots].every((list) => Array.isArray(list) && list.every(isSquare));
  return (
    isPuzzle(puzzle) &&
    typeof attempt === "string" &&
    Array.isArray(told) &&
    [ms, hints, banked].every(isCount) &&
    Array.isArray(undo) &&
    [play, ...undo].every(isPosition) &&
    (!first || isSound(first)) &&
    [play.result, play.hint, play.choice].every((part) => part === null || isObject(part))
  );
}
