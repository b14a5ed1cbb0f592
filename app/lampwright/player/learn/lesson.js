// One lesson: small boards on which the learner takes a few steps. It has no clock.
//
// A lesson is {name, title, boards, moral, practice}, and a board is {rows, start, steps}. The
// steps are like a solution's. On the first board each comes with its reason; on the others the
// learner gets only the nudge, until they ask for more.

import { fill, h } from "../core/dom.js";
import { shape } from "../core/grid.js";
import { say, sentences } from "../core/words.js";
import { setLearnt } from "../saved/profile.js";

/** `aside` is a way out during the lesson, and `after` are the ways on from its end. */
export function lessonView(game, lesson, { aside, after }) {
  const frame = h("div", { class: "frame" });
  const stage = h("div", { class: "stage" }, frame);
  const count = h("p");
  const reason = h("p", { class: "say", role: "status" });
  const verdict = h("p", { class: "verdict", role: "status" });
  const buttons = h("div", { class: "buttons" });
  const learner = { move };
  let boardIndex, board, steps, isRevealed;

  function setBoard(index) {
    const { rows, start } = lesson.boards[index];
    const puzzle = { rows, width: rows[0].length, height: rows.length };
    [boardIndex, steps, isRevealed] = [index, lesson.boards[index].steps, false];
    learner.position = start ?? { answer: [], dots: [] };
    board = game.makeBoard(puzzle, learner);
    shape(stage, puzzle);
    fill(frame, board.element);
    fill(buttons, h("button", { onclick: reveal }, say("learn.show")), aside);
    draw(game.task(steps[0]));
    if (index) frame.querySelector("[tabindex='0']").focus({ preventScroll: true });
  }

  /** Only the step's own squares take a mark, so the board always suits the next sentence. */
  function move(position) {
    if (!steps.length) return;
    const { place, close } = steps[0];
    const changed = changes(learner.position, position);
    if (!changed.length || !holds([...place, ...close], changed))
      return draw(say("learn.wrong_square"));
    learner.position = position;
    if (holds(position.answer, place) && holds(position.dots, close)) return advance();
    const wantsDot = close.some((square) => holds(position.answer, [square]));
    draw(wantsDot ? say("learn.tap_again") : game.task(steps[0]));
  }

  function advance() {
    [steps, isRevealed] = [steps.slice(1), false];
    if (steps.length) return draw(sentences(say("learn.right"), game.task(steps[0])));
    const isLast = boardIndex === lesson.boards.length - 1;
    if (isLast) setLearnt(game, lesson);
    draw(isLast ? say("learn.complete") : say("learn.right"));
    const onclick = () => setBoard(boardIndex + 1);
    fill(
      buttons,
      isLast ? after : [h("button", { class: "primary", onclick }, say("learn.your_turn")), aside],
    );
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
    count.textContent =
      lesson.boards.length > 1
        ? say("learn.board", { number: boardIndex + 1, total: lesson.boards.length })
        : game.title;
    if (reason.textContent !== hint.text) reason.textContent = hint.text;
    verdict.textContent = remark;
  }

  setBoard(0);
  const title = h("header", {}, h("h1", { tabindex: -1 }, lesson.title), count);
  const below = h("div", { class: "below" }, reason, verdict, buttons);
  return h("div", { class: "play lesson" }, h("div", { class: "above" }, title), stage, below);
}

const holds = (list, squares) => squares.every((each) => list.map(String).includes(String(each)));

/** The squares whose mark differs between two positions. */
const changes = (before, after) =>
  ["answer", "dots"].flatMap((key) =>
    [...before[key], ...after[key]].filter(
      (square) => holds(before[key], [square]) !== holds(after[key], [square]),
    ),
  );
