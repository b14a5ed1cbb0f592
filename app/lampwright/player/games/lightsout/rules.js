// The rules of Lights Out. The server's are the authority; tests/rule_cases.json holds both to one table.

const PLUS = [
  [0, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, 0],
];

/** Which tiles are lit after the presses, as rows of booleans. */
export function lights({ rows }, { answer }) {
  const board = rows.map((line) => Array.from(line, (symbol) => symbol === "1"));
  for (const [row, column] of answer) {
    for (const [down, across] of PLUS) {
      const line = board[row + down];
      if (line && column + across in line) line[column + across] = !line[column + across];
    }
  }
  return board;
}

export const movesLeft = (puzzle, { answer }) => (puzzle.move_limit ?? Infinity) - answer.length;

export function outcome(puzzle, position) {
  if (!lights(puzzle, position).flat().includes(true)) return "won";
  return movesLeft(puzzle, position) > 0 ? null : "lost";
}

export function score({ stage, width, height }, { answer }, ms) {
  const side = Math.max(width, height);
  const cost = 2 * Math.floor(ms / 1000) + 8 * answer.length;
  return Math.max(60, 280 + 36 * (stage ?? 1) + 28 * side - cost);
}
