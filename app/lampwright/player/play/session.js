// The layer between a page and a game. It does for every game the timing, undo, hints, saving
// and finishing; the game only draws a position, offers the next one and judges it.
// A position is {answer, dots}, lists of squares as the API takes them.

import { difference, markedSquares } from "../core/grid.js";
import { today } from "../core/time.js";
import { language } from "../core/words.js";
import * as plays from "../saved/plays.js";
import { watch } from "../saved/storage.js";
import { onDelivery } from "../saved/sync.js";
import { findHint, nameOfHint } from "./hints.js";
import { enterWin, PLAIN_WIN } from "./wins.js";

const MAX_TOLD = 50;
const MAX_STEPS = 1000;
const MAX_SAVED_STEPS = 50;

/**
 * Fires "change" whenever there is something new to draw, "move" when the player makes one, and
 * "finish" when a play ends here.
 */
export class Session extends EventTarget {
  #awake = false;
  #wantsDots = false;
  // The clock is the monotonic one, so that midnight and changes to the system's time don't count.
  #elapsed = 0;
  #runningSince = null;
  // For undo and redo. A step is the marks that it changed, so the same step leads there and back.
  #past;
  #future;

  constructor(game, play) {
    super();
    this.game = game;
    // An open hint does not outlive a change of language. Asking for it again is not counted.
    this.#begin((play.hint?.language ?? "en") === language ? play : { ...play, hint: null });
    watch("", () => this.#follow());
    onDelivery((attempt, delivery) => attempt === this.play.attempt && this.#delivered(delivery));
    addEventListener("pagehide", () => this.#runningSince !== null && this.#commit());
    document.addEventListener("visibilitychange", () => {
      if (this.#runningSince !== null) this.#commit();
      else if (!document.hidden) this.#follow();
    });
  }

  /** Free play of a game that keeps score is a run through stages. */
  get kind() {
    if (this.play.series) return "daily";
    if (!this.play.choice) return "link";
    return this.game.score ? "run" : "free";
  }

  get position() {
    return { answer: this.play.answer, dots: this.play.dots };
  }

  get ms() {
    const running = this.#runningSince === null ? 0 : performance.now() - this.#runningSince;
    return Math.round(this.#elapsed + running);
  }

  get isLive() {
    return this.#awake && !this.play.result && !this.play.paused;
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

  /** Whether a tap lays a dot. */
  get isDotMode() {
    return this.#wantsDots && this.game.hasDotMode(this.play.puzzle);
  }

  toggleDotMode() {
    this.#wantsDots = !this.#wantsDots;
    this.#fire("change");
  }

  /** The clock stands still until the page says that the player can see the board. */
  wake() {
    this.#awake = true;
    this.#setClock(this.ms);
    this.#fire("change");
  }

  /** Goes on to another puzzle of free play. The one that is left stays saved. */
  switchTo(play) {
    if (this.#runningSince !== null) this.#commit();
    this.#begin(play);
    plays.bookmark(play);
  }

  /** Starts a board afresh: this one, or in a run another, which takes over the run's score. */
  restart(puzzle = this.play.puzzle) {
    const left = this.play;
    const { series, choice, seed, banked, begun, hints, told, first } = left;
    // Another try at a board goes on from the last, or a rehearsed solve would set the time.
    let kept = { begun, hints, told, first, ms: this.ms };
    if (left.result?.won) kept = { first: plays.firstWin(left) };
    if (this.kind === "run") kept = { banked };
    this.#begin(plays.newPlay(puzzle, { series, choice, seed, ...kept }));
    if (puzzle.id === left.puzzle.id) return;
    plays.bookmark(this.play);
    plays.removePlay(left);
  }

  /** Leaves a replay for the solve that counted. */
  showFirst() {
    const { first, puzzle, series } = this.play;
    if (first) this.#begin({ ...first, puzzle, series });
  }

  /** `joined` makes this one undo step with the move before it, as in a drag. */
  move(position, { joined = false } = {}) {
    if (!this.isLive) return;
    if (this.game.undoes) this.#record(position, joined);
    this.#reach(position);
  }

  undo() {
    if (this.canUndo) this.#replay(this.#past, this.#future);
  }

  redo() {
    if (this.canRedo) this.#replay(this.#future, this.#past);
  }

  setPaused(paused) {
    if (!this.play.result) this.#commit({ paused });
  }

  /** Keeps the zoom and the place on a large board. */
  setView(view) {
    this.#commit({ view });
  }

  /** The first call nudges, and the second explains. */
  async askHint() {
    if (!this.isLive) return;
    if (this.play.hint) return this.#commit({ hint: { ...this.play.hint, explained: true } });
    const asked = marksOf(this.play);
    const hint = await findHint(this.game, this.play, this.position);
    // A hint that arrives after the position has changed is neither shown nor counted.
    if (!this.isLive || asked !== marksOf(this.play)) return;
    const { hints, told, begun } = this.play;
    const name = nameOfHint(hint);
    this.#commit({
      hint: { ...hint, language, explained: !hint.nudge },
      begun: begun ?? today(),
      ...(!told.includes(name) && { hints: hints + 1, told: [...told, name].slice(-MAX_TOLD) }),
    });
  }

  closeHint() {
    this.#commit({ hint: null });
  }

  #begin(play) {
    this.#adopt(play);
    // An imported board may ask for nothing: all black, or all dark.
    const isDone = !play.result && this.game.outcome(play.puzzle, this.position) === "won";
    this.#commit(isDone ? { result: PLAIN_WIN } : {});
    plays.prunePlays(play);
  }

  #record(position, joined) {
    const start =
      joined && this.canUndo ? difference(this.position, this.#past.pop()) : this.position;
    const step = difference(start, position);
    if (markedSquares(step).length) this.#past = [...this.#past, step].slice(-MAX_STEPS);
    this.#future = [];
  }

  #replay(from, to) {
    to.push(from.pop());
    this.#reach(difference(this.position, to.at(-1)));
  }

  #reach(position) {
    const { game, play } = this;
    const outcome = game.outcome(play.puzzle, position);
    const stands = play.hint && !outcome && game.hints.stands(play.hint, this.position, position);
    const ms = this.ms;
    this.play = {
      ...play,
      ...position,
      ms,
      undo: outcome ? [] : this.#past.slice(-MAX_SAVED_STEPS),
      hint: stands ? play.hint : null,
      begun: play.begun ?? today(),
      result: outcome && { won: false },
    };
    this.#setClock(ms);
    if (outcome === "won") {
      const score = game.score?.(play.puzzle, position, ms) ?? 0;
      this.play = enterWin(this.play, score, this.kind === "run");
    }
    this.#commit();
    this.#fire("move");
    if (outcome) this.#fire("finish");
  }

  #delivered(delivery) {
    this.delivery = delivery;
    const { result } = this.play;
    const faster_than = delivery.reply?.faster_than ?? null;
    this.#commit({ result: result && { ...result, faster_than } });
  }

  /** Takes over what another tab has saved, so that neither overwrites the other's moves. */
  #follow() {
    const { puzzle, choice } = this.play;
    const nextStage = () => (this.kind === "run" ? plays.bookmarked(puzzle.game, choice) : null);
    const saved = plays.loadPlay(puzzle.id) ?? nextStage() ?? this.play;
    if (marksOf(saved) !== marksOf(this.play)) this.#adopt(saved);
    else this.play = saved;
    this.#setClock(saved.result ? saved.ms : Math.max(saved.ms, this.ms));
    this.#fire("change");
  }

  #adopt(play) {
    Object.assign(this, { play, delivery: null });
    this.#past = [...(play.undo ?? [])];
    this.#future = [];
    this.#setClock(play.ms);
  }

  #setClock(ms) {
    this.#elapsed = ms;
    this.#runningSince = this.isLive && !document.hidden ? performance.now() : null;
  }

  #commit(changes = {}) {
    this.play = { ...this.play, ...changes, ms: this.ms };
    this.#setClock(this.play.ms);
    plays.savePlay(this.play);
    this.#fire("change");
  }

  #fire(type) {
    this.dispatchEvent(new Event(type));
  }
}

const marksOf = ({ attempt, answer, dots }) => JSON.stringify([attempt, answer, dots]);
