// The layer between a page and a game. It does for every game the timing, undo, hints, saving
// and finishing; the game only draws a position, offers the next one and judges it.
// A position is {answer, dots}, lists of squares as the API takes them.

import { Stopwatch, today } from "../core/time.js";
import { language } from "../core/words.js";
import { onDelivery } from "../saved/outbox.js";
import {
  bookmark,
  bookmarked,
  firstWin,
  loadPlay,
  newPlay,
  prunePlays,
  removePlay,
  savePlay,
} from "../saved/plays.js";
import { watch } from "../saved/storage.js";
import { findHint, nameOfHint } from "./hints.js";
import { History } from "./history.js";
import { enterWin, PLAIN_WIN } from "./wins.js";

const MAX_TOLD = 50;

/**
 * Fires "change" whenever there is something new to draw, "move" when the player makes one, and
 * "finish" when a play ends here.
 */
export class Session extends EventTarget {
  #watch = new Stopwatch();
  #awake = false;
  #history;

  constructor(game, play) {
    super();
    this.game = game;
    // An open hint does not outlive a change of language. Asking for it again is not counted.
    this.#begin((play.hint?.language ?? "en") === language ? play : { ...play, hint: null });
    watch("", () => this.#follow());
    onDelivery((attempt, delivery) => attempt === this.play.attempt && this.#delivered(delivery));
    addEventListener("pagehide", () => this.#watch.running && this.#commit());
    document.addEventListener("visibilitychange", () => {
      if (this.#watch.running) this.#commit();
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
    return this.#watch.ms;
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
    return this.isLive && this.#history.canUndo;
  }

  get canRedo() {
    return this.isLive && this.#history.canRedo;
  }

  /** The clock stands still until the page says that the player can see the board. */
  wake() {
    this.#awake = true;
    this.#setClock(this.ms);
    this.#fire("change");
  }

  /** Goes on to another puzzle of free play. The one that is left stays saved. */
  switchTo(play) {
    if (this.#watch.running) this.#commit();
    this.#begin(play);
    bookmark(play);
  }

  /** Starts a board afresh: this one, or in a run another, which takes over the run's score. */
  restart(puzzle = this.play.puzzle) {
    const left = this.play;
    const { series, choice, seed, banked, begun, hints, told, first } = left;
    // Another try at a board goes on from the last, or a rehearsed solve would set the time.
    let kept = { begun, hints, told, first, ms: this.ms };
    if (left.result?.won) kept = { first: firstWin(left) };
    if (this.kind === "run") kept = { banked };
    this.#begin(newPlay(puzzle, { series, choice, seed, ...kept }));
    if (puzzle.id === left.puzzle.id) return;
    bookmark(this.play);
    removePlay(left);
  }

  /** Leaves a replay for the solve that counted. */
  showFirst() {
    const { first, puzzle, series } = this.play;
    if (first) this.#begin({ ...first, puzzle, series });
  }

  /** `joined` makes this one undo step with the move before it, as in a drag. */
  move(position, { joined = false } = {}) {
    if (!this.isLive) return;
    if (this.game.undoes) this.#history.add(this.position, position, joined);
    this.#reach(position);
  }

  undo() {
    if (this.canUndo) this.#reach(this.#history.undo(this.position));
  }

  redo() {
    if (this.canRedo) this.#reach(this.#history.redo(this.position));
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
    prunePlays(play);
  }

  #reach(position) {
    const { game, play } = this;
    const outcome = game.outcome(play.puzzle, position);
    const stands = play.hint && !outcome && game.hints.stands(play.hint, this.position, position);
    const ms = this.ms;
    const moved = {
      ...position,
      ms,
      undo: outcome ? [] : this.#history.saved,
      hint: stands ? play.hint : null,
      begun: play.begun ?? today(),
    };
    this.play = { ...play, ...moved, result: outcome && { won: false } };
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
    const nextStage = () => (this.kind === "run" ? bookmarked(puzzle.game, choice) : null);
    const saved = loadPlay(puzzle.id) ?? nextStage() ?? this.play;
    if (marksOf(saved) !== marksOf(this.play)) this.#adopt(saved);
    else this.play = saved;
    this.#setClock(saved.result ? saved.ms : Math.max(saved.ms, this.ms));
    this.#fire("change");
  }

  #adopt(play) {
    Object.assign(this, { play, delivery: null });
    this.#history = new History(play.undo);
    this.#setClock(play.ms);
  }

  #setClock(ms) {
    this.#watch.set(ms, this.isLive && !document.hidden);
  }

  #commit(changes = {}) {
    this.play = { ...this.play, ...changes, ms: this.ms };
    this.#setClock(this.play.ms);
    savePlay(this.play);
    this.#fire("change");
  }

  #fire(type) {
    this.dispatchEvent(new Event(type));
  }
}

const marksOf = ({ attempt, answer, dots }) => JSON.stringify([attempt, answer, dots]);
