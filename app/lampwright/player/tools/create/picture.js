// A draft as a picture, made here since the server does not hold it. White squares and numbers lie
// on a black ground, which is the walls, the lines and the frame at once.

import { h } from "../../core/dom.js";

const SQUARE = 48;
const FRAME = 3;
const PNG_SCALE = 2;
const FONT_SIZE = 30;
const FONTS = "Helvetica, Arial, sans-serif";
const BASELINE = 0.72;

/** The `whites` as one SVG path, and the `numbers` with their places. */
function layOut(rows) {
  const place = (squares) => FRAME + squares * SQUARE;
  const side = SQUARE - 1;
  const [whites, numbers] = [[], []];
  for (const [row, line] of rows.entries())
    for (const [column, symbol] of [...line].entries()) {
      if (symbol === ".") whites.push(`M${place(column)} ${place(row)}h${side}v${side}h-${side}z`);
      else if (symbol !== "#") numbers.push([symbol, place(column + 0.5), place(row + BASELINE)]);
    }
  const [width, height] = [rows[0].length, rows.length].map((count) => place(count) + FRAME - 1);
  return { width, height, whites: whites.join(""), numbers };
}

export function toSvg(rows) {
  const { width, height, whites, numbers } = layOut(rows);
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<rect width="${width}" height="${height}"/><path fill="#fff" d="${whites}"/>`,
    `<g fill="#fff" font-family="${FONTS}" font-size="${FONT_SIZE}" font-weight="bold" text-anchor="middle">`,
    ...numbers.map(([digit, x, y]) => `<text x="${x}" y="${y}">${digit}</text>`),
    "</g></svg>\n",
  ];
  return new Blob([parts.join("\n")], { type: "image/svg+xml" });
}

/** Not drawn from the SVG, since the page's security policy allows no image from a blob. */
export function toPng(rows) {
  const { width, height, whites, numbers } = layOut(rows);
  const canvas = h("canvas", { width: width * PNG_SCALE, height: height * PNG_SCALE });
  const pen = canvas.getContext("2d");
  pen.scale(PNG_SCALE, PNG_SCALE);
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#fff";
  pen.font = `bold ${FONT_SIZE}px ${FONTS}`;
  pen.textAlign = "center";
  pen.fill(new Path2D(whites));
  for (const number of numbers) pen.fillText(...number);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
