// The setter's board: a draft, the pens that draw on it, and the verdict as it is drawn.

import { fill, h } from "../../core/dom.js";
import { History } from "../history.js";
import { button, enable, field, framedBoard, panel, select } from "../parts.js";
import { preview } from "../preview.js";
import { assistance } from "./assistance.js";
import { makeCanvas } from "./canvas.js";
import { blank, isBlank, MAX_SIDE, puzzleOf, resized, SYMMETRIES, withSymbol } from "./draft.js";
import { judge } from "./judge.js";
import { verdictWords } from "./verdict.js";

const PENS = [["#", "Wall"], ...[..."01234"].map((digit) => [digit, digit]), [".", "Erase"]];
const ADVICE =
  "Tap or drag to draw, and tap again to take off. " +
  "Keys: arrows move, Space draws, 0 to 4 number, and Backspace erases.";

/**
 * `ending` is a panel of what to do with the draft. `onchange(rows, verdict)` follows it, and
 * `onstart(rows, credits)` hears first when another puzzle is put in.
 */
export function setter(game, firstRows, { notices, ending, onchange, onstart }) {
  const history = new History(firstRows, changed);
  const rows = () => history.value;
  const consider = judge(judged);
  const stage = framedBoard();
  const pens = h("div", { class: "tabs pens", role: "radiogroup", "aria-label": "Pen" });
  const symmetry = select(
    Object.entries(SYMMETRIES).map(([name, { title }]) => [name, title]),
    "none",
  );
  const side = { type: "number", min: 1, max: MAX_SIDE, required: true, onchange: resize };
  const [width, height] = [h("input", side), h("input", side)];
  const report = h("div", { class: "report", role: "status" });
  const solutionButton = button("Solution", toggleSolution);
  const playButton = button("Play it", togglePlay);
  const clear = button("Clear", () => history.set(blank(rows()[0].length, rows().length)));
  const tools = h("div", { class: "tools" }, history.buttons, clear, solutionButton);
  const advice = h("p", { class: "remark" }, ADVICE);
  const easel = h("div", { class: "easel" }, pens, stage.element, tools, advice);
  let canvas, verdict, playing;
  let repaired = { rows: null, changed: [] };
  let showsSolution = false;

  function put(square, symbol, options) {
    const next = withSymbol(rows(), square, symbol, symmetry.value);
    const isNew = String(next) !== String(rows());
    if (isNew) history.set(next, options);
    return isNew;
  }

  function resize() {
    if (width.reportValidity() && height.reportValidity())
      history.set(resized(rows(), width.valueAsNumber, height.valueAsNumber));
  }

  function replace(next, changedSquares = [], credits = null) {
    if (credits) onstart?.(next, credits);
    repaired = { rows: next, changed: changedSquares };
    history.set(next);
    stage.element.scrollIntoView({ block: "nearest" });
  }

  function toggleSolution() {
    showsSolution = !showsSolution;
    draw();
  }

  function togglePlay() {
    const shown = playing ?? easel;
    const solution = verdict?.solution;
    playing = playing ? null : preview(game, { ...puzzleOf(rows()), solution }, notices);
    shown.replaceWith(playing ?? easel);
    (playing ?? easel).scrollIntoView({ block: "nearest" });
    draw();
  }

  function changed() {
    const puzzle = puzzleOf(rows());
    if (puzzle.width !== canvas?.puzzle.width || puzzle.height !== canvas.puzzle.height) {
      const hadFocus = canvas?.element.contains(document.activeElement);
      canvas = makeCanvas({ rows, put, pen: () => pens.querySelector(":checked").value });
      stage.show(puzzle, canvas.element);
      if (hadFocus) stage.focus();
      [width.value, height.value] = [puzzle.width, puzzle.height];
      for (const option of symmetry.options)
        option.disabled = SYMMETRIES[option.value].needsSquare && puzzle.width !== puzzle.height;
      if (symmetry.selectedOptions[0].disabled) symmetry.value = "half";
    }
    notices.clearPassing();
    consider(rows());
    if (playing) togglePlay();
  }

  function judged(next) {
    verdict = next;
    draw();
    onchange(rows(), verdict);
  }

  function draw() {
    const isDrawn = !isBlank(rows());
    const [heading, line] = verdictWords(verdict, rows());
    const retry = verdict?.error && button("Check again", () => consider(rows()));
    fill(report, h("h2", {}, heading), h("p", { class: "remark" }, line), retry);
    report.dataset.status = (isDrawn && verdict?.status) || "";
    canvas.draw({
      ambiguous: (isDrawn && verdict?.ambiguous) || [],
      bulbs: (showsSolution && verdict?.solution) || [],
      changed: repaired.rows === rows() ? repaired.changed : [],
    });
    solutionButton.setAttribute("aria-pressed", showsSolution);
    playButton.textContent = playing ? "Back to drawing" : "Play it";
    enable(playButton, Boolean(playing || verdict?.solution));
  }

  const pen = ([value, words]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "pen", value, checked: value === "#" }),
      words,
    );
  fill(pens, PENS.map(pen));
  changed();
  const shape = [field("Width", width), field("Height", height), field("Symmetry", symmetry)];
  const column = h(
    "div",
    { class: "stack" },
    panel("Verdict", report, playButton),
    panel("Board", h("div", { class: "shape" }, shape), assistance(rows, replace, notices)),
    ending,
  );
  const onkeydown = (event) => playing || history.onkeydown(event);
  const element = h("div", { class: "bench setter", onkeydown }, easel, column);
  return { element, rows };
}
