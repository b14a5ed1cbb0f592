// Undo and redo. A step is the marks that it changed, so the same step leads there and back.

const MAX_STEPS = 1000;
const MAX_SAVED = 50;

/** The marks that are in just one of two positions or steps. */
function difference(one, other) {
  function onlyIn(squares, others) {
    const keys = new Set(others.map(String));
    return squares.filter((square) => !keys.has(String(square)));
  }
  const of = (key) => [...onlyIn(one[key], other[key]), ...onlyIn(other[key], one[key])];
  return { answer: of("answer"), dots: of("dots") };
}

export class History {
  #past;
  #future = [];

  constructor(saved = []) {
    this.#past = [...saved];
  }

  /** The steps that outlast a reload. */
  get saved() {
    return this.#past.slice(-MAX_SAVED);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** `joined` makes the move one step with the one before it. */
  add(from, to, joined) {
    const start = joined && this.canUndo ? difference(from, this.#past.pop()) : from;
    const step = difference(start, to);
    if (step.answer.length || step.dots.length)
      this.#past = [...this.#past.slice(1 - MAX_STEPS), step];
    this.#future = [];
  }

  undo(position) {
    this.#future.push(this.#past.pop());
    return difference(position, this.#future.at(-1));
  }

  redo(position) {
    this.#past.push(this.#future.pop());
    return difference(position, this.#past.at(-1));
  }
}
