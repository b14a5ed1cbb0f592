// For each {text, bulbs} on standard input: the board that pzpr sees, and its verdicts.
const { readFileSync } = require("node:fs");
const { Puzzle } = require("pzpr");

const symbol = (cell) => ({ "-1": ".", "-2": "#" })[cell.qnum] ?? String(cell.qnum);

const results = JSON.parse(readFileSync(0, "utf8")).map(({ text, bulbs }) => {
  const puzzle = new Puzzle().open(text);
  const { cols, cell } = puzzle.board;
  const bare = puzzle.check(true).complete;
  const link = puzzle.getURL();
  for (const [row, column] of bulbs) cell[row * cols + column].setQans(1);
  return {
    width: cols,
    squares: Array.from(cell, symbol).join(""),
    bare,
    solved: puzzle.check(true).complete,
    link,
    file: puzzle.getFileData(),
  };
});
process.stdout.write(JSON.stringify(results));
