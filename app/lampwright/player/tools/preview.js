// Plays a puzzle and records no solve, either in this browser or on the server.

import { h, icon } from "../core/dom.js";
import { timeText } from "../core/time.js";
import { onShow } from "../play/hints.js";
import { counted } from "./english.js";
import { History } from "./history.js";
import { button, enable, framedBoard } from "./parts.js";
import { post } from "./server.js";

const EMPTY = { answer: [], dots: [] };

const numbered = (square, index) => ({ square, label: index + 1 });

/**
 * Gives the board with its buttons below it. The puzzle may have its `solution`.
 * With a `draft`, the game outlasts a reload.
 */
export function preview(game, puzzle, notices, draft) {
  const left = draft?.read();
  const history = new History(left?.position ?? EMPTY, moved);
  const session = {
    get position() {
      return history.value;
    },
    move(position, options) {
      if (!showsSolution && !outcome()) history.set(position, options);
    },
  };
  const outcome = () => game.outcome(puzzle, history.value);
  const board = game.makeBoard(puzzle, session);
  const stage = framedBoard();
  const status = h("p", { class: "remark", role: "status" });
  const hintButton = game.hints && button([icon("hint"), "Hint"], askHint);
  const solutionButton = puzzle.solution && button("Solution", toggleSolution);
  let { begun = null, ms = 0 } = left ?? {};
  let hint = null,
    showsSolution = false;

  function moved() {
    begun = history.value === EMPTY ? null : (begun ?? Date.now());
    [ms, hint, showsSolution] = [Date.now() - begun, null, false];
    draft?.keep({ position: history.value, begun, ms });
    draw();
  }

  function toggleSolution() {
    [showsSolution, hint] = [!showsSolution, null];
    draw();
  }

  /** The first press nudges, and the second explains. */
  function askHint() {
    if (hint) {
      hint.explained = true;
      return draw();
    }
    notices.attempt("hint", "Looking for a hint…", async () => {
      const position = history.value;
      const body = { game: game.name, puzzle: puzzle.rows.join("\n"), ...position };
      const found = await post("hint?language=en", body);
      if (position !== history.value || showsSolution) return;
      hint = { ...found, explained: !found.nudge };
      draw();
    });
  }

  function remark() {
    if (showsSolution) return "This is the solution.";
    if (hint) return onShow(hint).text + (hint.explained ? "" : " Press Hint again for why.");
    if (outcome() === "won") return `Solved in ${timeText(begun ? ms : 0)}. Nothing was recorded.`;
    if (outcome()) return `Out of moves after ${counted(history.value.answer.length, "move")}.`;
    return "Play it here. Nothing is recorded.";
  }

  /** A solution that clears the board would show nothing, so its squares are pointed at. */
  function draw() {
    const { solution } = puzzle;
    if (!showsSolution) board.draw(history.value, { hint: hint && onShow(hint), clashes: true });
    else if (game.undoes) board.draw({ ...EMPTY, answer: solution });
    else board.draw(EMPTY, { hint: { place: solution, labels: solution.map(numbered) } });
    stage.element.dataset.state = outcome() ?? "live";
    status.textContent = remark();
    solutionButton?.setAttribute("aria-pressed", showsSolution);
    if (hintButton) enable(hintButton, !outcome() && !showsSolution);
  }

  stage.show(puzzle, board.element);
  draw();
  const restart = button([icon("restart"), "Restart"], () => history.set(EMPTY));
  const tools = h("div", { class: "tools" }, history.buttons, restart, hintButton, solutionButton);
  const attributes = { class: "easel", "aria-label": "Preview", onkeydown: history.onkeydown };
  return h("section", attributes, stage.element, tools, status);
}
