// A draft as a picture in black and white. It is made here, since the server does not hold it.

const SQUARE = 48;
const MARGIN = 4;
const PNG_SCALE = 2;
const FONT_SIZE = 30;
const FONTS = "Helvetica, Arial, sans-serif";
const BASELINE = 0.72;

/** The `lines`, `frame` and `walls` as SVG paths, and the `numbers` with their places. */
function layOut(rows) {
  const [width, height] = [rows[0].length * SQUARE, rows.length * SQUARE];
  const box = (x, y, across, down) => `M${x + MARGIN} ${y + MARGIN}h${across}v${down}h${-across}z`;
  const squares = rows.flatMap((line, row) =>
    Array.from(line, (symbol, column) => ({ symbol, x: column * SQUARE, y: row * SQUARE })),
  );
  const path = (some) => some.map(({ x, y }) => box(x, y, SQUARE, SQUARE)).join("");
  return {
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN,
    frame: box(0, 0, width, height),
    lines: path(squares),
    walls: path(squares.filter(({ symbol }) => symbol !== ".")),
    numbers: squares
      .filter(({ symbol }) => /\d/.test(symbol))
      .map(({ symbol, x, y }) => [symbol, MARGIN + x + SQUARE / 2, MARGIN + y + SQUARE * BASELINE]),
  };
}

export function toSvg(rows) {
  const { width, height, frame, lines, walls, numbers } = layOut(rows);
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<rect width="100%" height="100%" fill="#fff"/><path d="${walls}"/>`,
    `<g fill="none" stroke="#000"><path d="${lines}"/><path d="${frame}" stroke-width="3"/></g>`,
    `<g fill="#fff" font-family="${FONTS}" font-size="${FONT_SIZE}" font-weight="bold" text-anchor="middle">`,
    ...numbers.map(([digit, x, y]) => `<text x="${x}" y="${y}">${digit}</text>`),
    "</g></svg>\n",
  ];
  return new Blob([parts.join("\n")], { type: "image/svg+xml" });
}

export function toPng(rows) {
  const { width, height, frame, lines, walls, numbers } = layOut(rows);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width * PNG_SCALE, height * PNG_SCALE];
  const pen = canvas.getContext("2d");
  pen.scale(PNG_SCALE, PNG_SCALE);
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#000";
  pen.fill(new Path2D(walls));
  pen.stroke(new Path2D(lines));
  pen.lineWidth = 3;
  pen.stroke(new Path2D(frame));
  [pen.fillStyle, pen.font, pen.textAlign] = ["#fff", `bold ${FONT_SIZE}px ${FONTS}`, "center"];
  for (const number of numbers) pen.fillText(...number);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
