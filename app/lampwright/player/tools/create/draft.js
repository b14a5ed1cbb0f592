// A draft is an Akari board's rows: "." is white, "#" a wall, and "0" to "4" a numbered wall.

export const GAME = "akari";
export const MAX_SIDE = 50;

export const blank = (width, height) => Array(height).fill(".".repeat(width));

export const isBlank = (rows) => !/[^.]/.test(rows.join(""));

/** Each gives a square's partners, from its row and column and those of the last square. */
export const SYMMETRIES = {
  None: () => [],
  "Half turn": (row, column, bottom, right) => [[bottom - row, right - column]],
  "Quarter turn": (row, column, last) => [
    [column, last - row],
    [last - row, last - column],
    [last - column, row],
  ],
  Mirror: (row, column, _, right) => [[row, right - column]],
  "Two mirrors": (row, column, bottom, right) => [
    [row, right - column],
    [bottom - row, column],
    [bottom - row, right - column],
  ],
};

/** Symmetry is of walls alone: a partner that is a wall already keeps its own number. */
export function withSymbol(rows, [row, column], symbol, symmetry) {
  const squares = rows.map((line) => [...line]);
  const last = [rows.length - 1, rows[0].length - 1];
  for (const [down, across] of SYMMETRIES[symmetry](row, column, ...last)) {
    if (symbol === ".") squares[down][across] = ".";
    else if (squares[down][across] === ".") squares[down][across] = "#";
  }
  squares[row][column] = symbol;
  return squares.map((line) => line.join(""));
}

export const resized = (rows, width, height) =>
  blank(width, height).map((_, row) => (rows[row] ?? "").padEnd(width, ".").slice(0, width));

/** Gives null for text that is not a whole ID. */
export function fromId(id) {
  const [, across, down, code] = /^(\d\d?)x(\d\d?):([a-zB0-4]{1,2500})$/.exec(id) ?? [];
  if (!code || Math.max(across, down) > MAX_SIDE) return null;
  const run = (letter) => ".".repeat(letter.charCodeAt(0) - 96);
  const squares = code.replace(/[a-z]/g, run).replaceAll("B", "#");
  return squares.length === across * down ? squares.match(RegExp(`.{${across}}`, "g")) : null;
}

/** On puzz.link a full stop is a wall, and g to z are runs of 1 to 20 white squares. */
export function toPuzzLink(rows) {
  const run = (whites) => String.fromCharCode(102 + whites.length);
  const squares = rows.join("").replace(/\.{1,20}/g, run);
  // A full stop at the end of a link is easily lost.
  const code = squares.replaceAll("#", ".").replace(/\.$/, "./");
  return `https://puzz.link/p?akari/${rows[0].length}/${rows.length}/${code}`;
}
