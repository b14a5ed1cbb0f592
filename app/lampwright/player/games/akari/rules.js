// Akari's rules. The server's are the authority; tests/rule_cases.json holds both to one table.

import { setOf } from "../../core/grid.js";

const DIRECTIONS = [
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 0],
];

/** "bulb", "dot" or "empty". */
export function markAt({ answer, dots }, [row, column]) {
  const isHere = (square) => square[0] === row && square[1] === column;
  return answer.some(isHere) ? "bulb" : dots.some(isHere) ? "dot" : "empty";
}

export function withMark({ answer, dots }, squares, mark) {
  const isChanged = setOf(squares);
  const others = (list) => list.filter((square) => !isChanged(square));
  const added = (kind) => (mark === kind ? squares : []);
  return {
    answer: [...others(answer), ...added("bulb")],
    dots: [...others(dots), ...added("dot")],
  };
}

/**
 * Says for each square, as rows of objects, how a position leaves it.
 * White: `bulb`, `dot`, `clash`, and `across` and `down`, the distance to the nearest bulb that
 * lights it that way or Infinity. Numbered: `state` is "open", "done", "over" or "short",
 * and `decided` says that no side is still free.
 */
export function survey({ rows }, { answer, dots }) {
  const empty = { white: true, bulb: false, dot: false, lit: false, clash: false };
  function describe(symbol) {
    if (symbol === ".") return { ...empty, across: Infinity, down: Infinity };
    return { white: false, number: symbol === "#" ? null : Number(symbol) };
  }
  const board = rows.map((line) => Array.from(line, describe));
  const bulbs = answer.filter(([row, column]) => board[row][column].white);
  for (const [row, column] of dots) board[row][column].dot = true;
  for (const [row, column] of bulbs) Object.assign(board[row][column], { bulb: true, lit: true });
  for (const bulb of bulbs) shine(board, bulb);
  board.forEach((line, row) =>
    line.forEach((square, column) => {
      if (square.white || square.number === null) return;
      const sides = DIRECTIONS.map(([down, across]) => board[row + down]?.[column + across]);
      Object.assign(square, judgeNumber(square.number, sides));
    }),
  );
  return board;
}

function shine(board, [row, column]) {
  for (const [down, across] of DIRECTIONS) {
    const way = down ? "down" : "across";
    for (let distance = 1; ; distance++) {
      const square = board[row + down * distance]?.[column + across * distance];
      if (!square?.white) break;
      square.lit = true;
      square.clash ||= square.bulb;
      square[way] = Math.min(square[way], distance);
    }
  }
}

function judgeNumber(number, sides) {
  const bulbs = sides.filter((side) => side?.bulb).length;
  const decided = sides.every((side) => !side?.white || side.lit || side.dot);
  if (bulbs >= number) return { decided, state: bulbs > number ? "over" : "done" };
  return { decided, state: decided ? "short" : "open" };
}

const isSatisfied = (square) =>
  square.white ? square.lit && !square.clash : square.number === null || square.state === "done";

export function outcome(puzzle, position) {
  return survey(puzzle, position).every((line) => line.every(isSatisfied)) ? "won" : null;
}
