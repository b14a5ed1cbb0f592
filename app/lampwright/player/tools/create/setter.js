// The setter's board: a draft, the pens that draw on it, and the verdict as it is drawn.

import { button, enable, fill, h, icon, select } from "../../core/dom.js";
import { puzzleOf, sizeText } from "../../core/grid.js";
import { History } from "../history.js";
import { field, framedBoard, region } from "../parts.js";
import { preview } from "../preview.js";
import { assistance } from "./assistance.js";
import { makeCanvas } from "./canvas.js";
import { blank, isBlank, MAX_SIDE, resized, SYMMETRIES, withSymbol } from "./draft.js";
import { judge, verdictWords } from "./verdict.js";

const PENS = [["#", "Wall"], ...[..."01234"].map((digit) => [digit, digit]), [".", "Erase"]];
const ADVICE =
  "Tap or drag to draw, and tap again to take off. " +
  "Keys: arrows move, Space draws, 0 to 4 number, and Backspace erases.";

const pen = ([value, words]) =>
  h("label", h("input", { type: "radio", name: "pen", value, checked: value === "#" }), words);

/**
 * `ending` is a panel of what to do with the draft. `onchange(rows, verdict)` follows it, and
 * `onstart(rows, credits)` hears first when another puzzle is put in.
 */
export function setter(game, firstRows, { notices, ending, onchange, onstart }) {
  const history = new History(firstRows, changed);
  const rows = () => history.value;
  const consider = judge(judged);
  const stage = framedBoard();
  const pens = h("div.tabs.pens", { role: "radiogroup", "aria-label": "Pen" }, PENS.map(pen));
  const symmetries = Object.keys(SYMMETRIES).map((name) => [name, name]);
  const symmetry = select(symmetries, "None");
  const side = { type: "number", min: 1, max: MAX_SIDE, required: true, onchange: resize };
  const [width, height] = [h("input", side), h("input", side)];
  const report = h("div.report", { role: "status" });
  const solutionButton = button([icon("check"), "Solution"], toggleSolution);
  const playButton = button("Play it", togglePlay);
  const clear = () => history.set(blank(rows()[0].length, rows().length));
  const clearButton = button([icon("clear"), "Clear"], clear);
  const tools = h("div.tools", history.buttons, clearButton, solutionButton);
  const easel = h("div.easel", pens, stage.element, tools, h("small.advice", ADVICE));
  let canvas, canvasSize, verdict, playing, repaired;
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

  function replace(result) {
    if (result.credits) onstart?.(result.rows, result.credits);
    repaired = result;
    history.set(result.rows);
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

  function replaceCanvas(puzzle) {
    const hadFocus = canvas?.element.contains(document.activeElement);
    canvas = makeCanvas({ rows, put, pen: () => pens.querySelector(":checked").value });
    canvasSize = sizeText(puzzle);
    stage.show(puzzle, canvas.element);
    if (hadFocus) canvas.element.querySelector("[tabindex='0']").focus();
    [width.value, height.value] = [puzzle.width, puzzle.height];
    const quarter = symmetry.querySelector("[value='Quarter turn']");
    quarter.disabled = puzzle.width !== puzzle.height;
    if (quarter.disabled && quarter.selected) symmetry.value = "Half turn";
  }

  function changed() {
    const puzzle = puzzleOf(rows());
    if (sizeText(puzzle) !== canvasSize) replaceCanvas(puzzle);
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
    fill(report, h("h2.row", heading), h("small", line), retry);
    report.dataset.status = (isDrawn && verdict?.status) || "";
    canvas.draw({
      ambiguous: (isDrawn && verdict?.ambiguous) || [],
      bulbs: (showsSolution && verdict?.solution) || [],
      changed: (repaired?.rows === rows() && repaired.changed) || [],
    });
    solutionButton.ariaPressed = showsSolution;
    playButton.textContent = playing ? "Back to drawing" : "Play it";
    enable(playButton, Boolean(playing || verdict?.solution));
  }

  changed();
  const shape = [field("Width", width), field("Height", height), field("Symmetry", symmetry)];
  const helpers = region("Board", h("div.shape", shape), assistance(rows, replace, notices));
  const column = h("div.stack", region("Verdict", report, playButton), helpers, ending);
  const onkeydown = (event) => playing || history.onkeydown(event);
  return h("div.bench.stack", { onkeydown }, easel, column);
}
