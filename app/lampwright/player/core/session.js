// The layer between a page and a game. It does for every game the timing, undo, hints, saving
// and finishing; the game only draws a position, offers the next one and judges it.
// A position is {answer, dots}, lists of squares as the API takes them.

import { fetchHint } from "./api.js";
import { onDelivery, post } from "./outbox.js";
import { loadPlay, newPlay, prunePlays, savePlay, watchPlay } from "./plays.js";
import {
  dailyTimes,
  extendStreak,
  noteDaily,
  records,
  remember,
  remembers,
  setRecords,
} from "./profile.js";
import { Stopwatch } from "./time.js";

const MAX_UNDO = 1000;
const PLAIN_WIN = { won: true, score: 0, best: false, again: false, faster_than: null };

/** Fires "change" whenever there is something new to draw, and "finish" when a play ends here. */
export class Session extends EventTarget {
  #watch = new Stopwatch();
  #awake = false;
  #past = [];
  #future = [];

  constructor(game, { kind, slot, play }) {
    super();
    Object.assign(this, { game, kind, slot });
    this.begin(play);
    prunePlays();
    watchPlay(slot, () => this.#follow());
    onDelivery((attempt, delivery) => attempt === this.play.attempt && this.#delivered(delivery));
    addEventListener("pagehide", () => this.#watch.running && this.#commit());
    document.addEventListener("visibilitychange", () => {
      if (this.#watch.running) this.#commit();
      else if (!document.hidden) this.#follow();
    });
  }

  get position() {
    return { answer: this.play.answer, dots: this.play.dots };
  }

  get ms() {
    return this.#watch.ms;
  }

  get isLive() {
    return !this.play.result && !this.play.paused;
  }

  /** A cleared stage has a result, but its run goes on. */
  get isOver() {
    const { result } = this.play;
    return result !== null && !(this.kind === "run" && result.won);
  }

  get canUndo() {
    return this.isLive && this.#past.length > 0;
  }

  get canRedo() {
    return this.isLive && this.#future.length > 0;
  }

  /** The clock stands still until the page says that the player can see the board. */
  wake() {
    this.#awake = true;
    this.#setClock(this.ms);
  }

  begin(play) {
    this.#adopt(play);
    // An imported board may ask for nothing: all black, or all dark.
    const isDone = !play.result && this.game.outcome(play.puzzle, this.position) === "won";
    this.#commit(isDone ? { result: PLAIN_WIN } : {});
  }

  /** Zeroes the moves and the time, and keeps a run's score. */
  restart(puzzle = this.play.puzzle) {
    const { banked, begun } = this.play;
    this.begin({ ...newPlay(puzzle, banked), begun });
  }

  /** `joined` makes this one undo step with the move before it, as in a drag. */
  move(position, { joined = false } = {}) {
    if (!this.isLive) return;
    if (!joined) this.#past = [...this.#past.slice(1 - MAX_UNDO), this.position];
    this.#future = [];
    this.#reach(position);
  }

  undo() {
    if (!this.canUndo) return;
    this.#future.push(this.position);
    this.#reach(this.#past.pop());
  }

  redo() {
    if (!this.canRedo) return;
    this.#past.push(this.position);
    this.#reach(this.#future.pop());
  }

  setPaused(paused) {
    if (!this.play.result) this.#commit({ paused });
  }

  /** A hint that arrives after the position has changed is neither shown nor counted. */
  async askHint() {
    if (!this.isLive || this.hint) return;
    const asked = this.position;
    const hint = await fetchHint(this.play.puzzle.id, asked);
    if (
      !this.isLive ||
      this.hint ||
      asked.answer !== this.play.answer ||
      asked.dots !== this.play.dots
    )
      return;
    this.hint = hint;
    this.#commit({ hints: this.play.hints + 1 });
  }

  #reach(position) {
    if (this.hint && !this.game.hints.stands(this.hint, this.position, position)) this.hint = null;
    const outcome = this.game.outcome(this.play.puzzle, position);
    this.play = { ...this.play, ...position, ms: this.ms };
    this.#watch.set(this.play.ms, !outcome);
    this.#commit(outcome === "won" ? this.#win() : { result: outcome && { won: false } });
    if (outcome) this.dispatchEvent(new Event("finish"));
  }

  /** Enters a win in the player's records and sends it. Solving a puzzle again sets no record. */
  #win() {
    const { puzzle, attempt, answer, ms, hints, begun } = this.play;
    const { id, game, level, stage, date } = puzzle;
    const inRun = this.kind === "run";
    const again = !inRun && remembers("solved", id);
    const score = this.game.score?.(puzzle, this.position, ms) ?? 0;
    const banked = this.play.banked + score;
    const before = records(game, level);
    const faster =
      level !== null && !inRun && !again && !hints && ms < (before.best_ms ?? Infinity);
    const higher = inRun && banked > (before.best_score ?? 0);
    if (faster) setRecords(game, level, { best_ms: ms });
    if (higher) setRecords(game, level, { best_score: banked });
    if (this.kind === "daily") {
      if (dailyTimes()(game, level, date) === null) noteDaily(game, level, date, ms);
      if (begun <= date) extendStreak(date);
    }
    if (!again) {
      remember("solved", id);
      setRecords(game, level, { solved: before.solved + 1 });
      post(id, { attempt, answer, time_ms: ms, hints, stage });
    }
    return { banked, result: { ...PLAIN_WIN, score, best: faster || higher, again } };
  }

  #delivered(delivery) {
    this.delivery = delivery;
    this.#commit({
      result: this.play.result && {
        ...this.play.result,
        faster_than: delivery.reply?.faster_than ?? null,
      },
    });
  }

  /** Takes over what another tab has saved, so that neither overwrites the other's moves. */
  #follow() {
    const saved = loadPlay(this.slot) ?? this.play;
    const marks = ({ attempt, answer, dots }) => JSON.stringify([attempt, answer, dots]);
    if (marks(saved) !== marks(this.play)) this.#adopt(saved);
    else this.play = { ...saved, ...this.position };
    this.#setClock(saved.result ? saved.ms : Math.max(saved.ms, this.ms));
    this.dispatchEvent(new Event("change"));
  }

  #adopt(play) {
    Object.assign(this, { play, hint: null, delivery: null });
    [this.#past, this.#future] = [[], []];
    this.#setClock(play.ms);
  }

  #setClock(ms) {
    this.#watch.set(ms, this.#awake && this.isLive && !document.hidden);
  }

  #commit(changes = {}) {
    this.play = { ...this.play, ...changes, ms: this.ms };
    this.#setClock(this.play.ms);
    savePlay(this.slot, this.play);
    this.dispatchEvent(new Event("change"));
  }
}
