// Plays a puzzle and records no solve, either in this browser or on the server.

import { button, enable, h, icon } from "../core/dom.js";
import { timeText } from "../core/time.js";
import { onShow } from "../play/hints.js";
import { History } from "./history.js";
import { counted, framedBoard } from "./parts.js";
import { post } from "./server.js";

const EMPTY = { answer: [], dots: [] };

const numbered = (square, index) => ({ square, label: index + 1 });

/** The puzzle may have its `solution`. With `unsaved` work, the game outlasts a reload. */
export function preview(game, puzzle, notices, unsaved) {
  const left = unsaved?.read();
  const history = new History(left?.position ?? EMPTY, moved);
  const session = { position: history.value, move };
  const outcome = () => game.outcome(puzzle, history.value);
  const board = game.makeBoard(puzzle, session);
  const stage = framedBoard();
  const status = h("small", { role: "status" });
  const hintButton = game.hints && button([icon("hint"), "Hint"], askHint);
  const solutionButton = puzzle.solution && button([icon("check"), "Solution"], toggleSolution);
  let { begun = null, ms = 0 } = left ?? {};
  let hint = null;
  let showsSolution = false;

  function move(position, options) {
    if (!showsSolution && !outcome()) history.set(position, options);
  }

  function moved() {
    session.position = history.value;
    begun = history.value === EMPTY ? null : (begun ?? Date.now());
    ms = Date.now() - begun;
    hint = null;
    showsSolution = false;
    unsaved?.keep({ position: history.value, begun, ms });
    draw();
  }

  function toggleSolution() {
    showsSolution = !showsSolution;
    hint = null;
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
  const tools = h("div.tools", history.buttons, restart, hintButton, solutionButton);
  const attributes = { "aria-label": "Preview", onkeydown: history.onkeydown };
  return h("section.easel", attributes, stage.element, tools, status);
}
