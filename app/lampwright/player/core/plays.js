// A play is one puzzle as one player has it: the record, their marks and their time.
// It is saved in a slot: a daily's own, a linked puzzle's own, or a level's one for free play.

import { remember } from "./profile.js";
import { site } from "./site.js";
import { isCount, isObject, prune, read, watch, write } from "./storage.js";
import { isDay, today } from "./time.js";

const KIND = "play:";
const MAX_COUNT = 40;
const MAX_SIZE = 1_000_000;

export const dailySlot = (game, level, day) => `daily/${game}/${level}/${day}`;
export const freeSlot = (game, level) => `free/${game}/${level}`;
export const linkSlot = (id) => `link/${id}`;

export function newPlay(puzzle, banked = 0) {
  remember("seen", puzzle.id);
  const random = crypto.getRandomValues(new Uint8Array(16));
  const attempt = Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const blank = { answer: [], dots: [], ms: 0, hints: 0, paused: false, result: null };
  return { puzzle, attempt, begun: today(), banked, ...blank };
}

export function loadPlay(slot) {
  const play = read(KIND + slot);
  return play && isSound(play) ? play : null;
}

export const savePlay = (slot, play) => write(KIND + slot, { ...play, at: Date.now() });

export const prunePlays = () => prune(KIND, MAX_COUNT, MAX_SIZE);

export const watchPlay = (slot, callback) => watch(KIND + slot, callback);

export const isUnderWay = (play) =>
  Boolean(play && !play.result && play.answer.length + play.dots.length);

function isSound({ puzzle, attempt, answer, dots, ms, hints, banked, result }) {
  if (!isObject(puzzle) || !Array.isArray(puzzle.rows)) return false;
  const { id, game, rows, width, height, date } = puzzle;
  const isSquare = (square) =>
    Array.isArray(square) && square.every(isCount) && square[0] < height && square[1] < width;
  return (
    site.titles.has(game) &&
    (date === undefined || isDay(date)) &&
    [id, attempt].every((text) => typeof text === "string") &&
    [ms, hints, banked].every(isCount) &&
    rows.length === height &&
    rows.every((row) => typeof row === "string" && row.length === width) &&
    [answer, dots].every((squares) => Array.isArray(squares) && squares.every(isSquare)) &&
    (result === null || isObject(result))
  );
}
