// One lesson: small boards on which the learner takes a few steps. It has no clock.
//
// A lesson is {name, title, boards, moral, practice}, and a board is {rows, start, steps}. The
// steps are like a solution's. On the first board each comes with its reason; on the others the
// learner gets only the nudge, until they ask for more.

import { button, fill, h, refill } from "../core/dom.js";
import { difference, markedSquares, puzzleOf, setOf, shape } from "../core/grid.js";
import { say, sentences } from "../core/words.js";
import { setLearnt } from "../saved/profile.js";

/** `aside` is a way out during the lesson, and `after` are the ways on from its end. */
export function lessonView(game, lesson, { aside, after }) {
  const frame = h("div.frame");
  const stage = h("div.stage", frame);
  const count = h("p");
  const reason = h("p.say", { role: "status" });
  const verdict = h("p.verdict", { role: "status" });
  const buttons = h("div.buttons");
  const learner = { move };
  let boardIndex, board, steps, isRevealed;

  function setBoard(index) {
    const { rows, start } = lesson.boards[index];
    const puzzle = puzzleOf(rows);
    boardIndex = index;
    steps = lesson.boards[index].steps;
    isRevealed = false;
    learner.position = start ?? { answer: [], dots: [] };
    board = game.makeBoard(puzzle, learner);
    shape(stage, puzzle);
    fill(frame, board.element);
    fill(buttons, button(say("learn.show"), reveal), aside);
    draw(game.task(steps[0]));
    if (index) frame.querySelector("[tabindex='0']").focus({ preventScroll: true });
  }

  /** Only the step's own squares take a mark, so the board always suits the next sentence. */
  function move(position) {
    if (!steps.length) return;
    const { place, close } = steps[0];
    const changed = markedSquares(difference(learner.position, position));
    if (!changed.length || !changed.every(setOf([...place, ...close])))
      return draw(say("learn.wrong_square"));
    learner.position = position;
    const isPlaced = setOf(position.answer);
    if (place.every(isPlaced) && close.every(setOf(position.dots))) return advance();
    draw(close.some(isPlaced) ? say("learn.tap_again") : game.task(steps[0]));
  }

  function advance() {
    steps = steps.slice(1);
    isRevealed = false;
    if (steps.length) return draw(sentences(say("learn.right"), game.task(steps[0])));
    const isLast = boardIndex === lesson.boards.length - 1;
    if (isLast) setLearnt(game, lesson);
    draw(isLast ? say("learn.complete") : say("learn.right"));
    const onclick = () => setBoard(boardIndex + 1);
    const next = h("button.primary", { onclick }, say("learn.your_turn"));
    fill(buttons, isLast ? after : [next, aside]);
    buttons.firstElementChild.focus({ preventScroll: true });
  }

  function reveal() {
    isRevealed = true;
    draw(game.task(steps[0]));
  }

  function onShow() {
    if (!steps.length) return { text: lesson.moral };
    const { nudge, look, labelled_text: text, because, labels, lines, place, close } = steps[0];
    if (isRevealed) return { text, because, labels, lines, place, close };
    return boardIndex ? { text: nudge, look } : { text, because, labels, lines };
  }

  function draw(remark) {
    const hint = onShow();
    board.draw(learner.position, { hint, clashes: true });
    stage.dataset.state = steps.length ? "live" : "won";
    const place = { number: boardIndex + 1, total: lesson.boards.length };
    count.textContent = place.total > 1 ? say("learn.board", place) : game.title;
    refill(reason, hint.text);
    verdict.textContent = remark;
  }

  setBoard(0);
  const title = h("header.row", h("h1", { tabindex: -1 }, lesson.title), count);
  const below = h("div.below", reason, verdict, buttons);
  return h("div.play.lesson", h("div.above", title), stage, below);
}
