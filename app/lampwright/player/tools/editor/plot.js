// A scatter plot of times. Its scales are logarithmic, since a hard day takes many times as long
// as an easy one. The table below it gives the same figures to keyboards and screen readers.

import { svg } from "../../core/dom.js";
import { median, timeText } from "../../core/time.js";

const [WIDTH, HEIGHT] = [420, 260];
const [LEFT, RIGHT, TOP, BOTTOM] = [52, WIDTH - 18, 10, HEIGHT - 28];
const SECONDS = [1, 3, 10, 30, 60, 120, 300, 600, 1200, 3600, 10_800, 86_400, 604_800];
const TIMES = SECONDS.map((seconds) => seconds * 1000);
/** How far days of one rating are spread sideways, so that they do not hide each other. */
const SPREAD = 26;

/** The fewest of the ticks that span the values, and where a value lies between two places. */
function logScale(allTicks, values, from, to) {
  const lowest = allTicks.findLastIndex((tick) => tick <= Math.min(...values));
  const first = Math.min(Math.max(lowest, 0), allTicks.length - 2);
  const last = allTicks.findIndex((tick, index) => index > first && tick >= Math.max(...values));
  const ticks = allTicks.slice(first, last < 0 ? undefined : last + 1);
  const share = (value) => Math.log(value / ticks[0]) / Math.log(ticks.at(-1) / ticks[0]);
  return { ticks, place: (value) => from + (to - from) * Math.min(Math.max(share(value), 0), 1) };
}

function rankScale(ticks) {
  return { ticks, place: (value) => LEFT + ((RIGHT - LEFT) * (value - 0.5)) / ticks.length };
}

/** A point is {x, ms, isFirm, href, label}. An axis that `isRanked` has evenly spaced ticks. */
export function plot(points, { ticks, words, isRanked }) {
  const all = (key, some = points) => some.map((point) => point[key]);
  const across = isRanked ? rankScale(ticks) : logScale(ticks, all("x"), LEFT + 10, RIGHT);
  const up = logScale(TIMES, all("ms"), BOTTOM, TOP);

  function dot(point) {
    const alike = points.filter(({ x }) => isRanked && x === point.x);
    const shift = alike.length > 1 ? (alike.indexOf(point) / (alike.length - 1) - 0.5) * SPREAD : 0;
    const [cx, cy] = [across.place(point.x) + shift, up.place(point.ms)];
    const circle = svg("circle", { cx, cy, r: 4.5, class: point.isFirm ? "firm" : "" });
    return svg("a", { href: point.href, tabindex: -1 }, svg("title", {}, point.label), circle);
  }

  const middles = (isRanked ? ticks : [])
    .map((tick) => [tick, points.filter(({ x, isFirm }) => isFirm && x === tick)])
    .filter(([, some]) => some.length)
    .map(([tick, some]) => [across.place(tick), up.place(median(all("ms", some)))]);
  return svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
    up.ticks.map((ms) => [
      svg("path", { d: `M${LEFT} ${up.place(ms)}H${RIGHT}` }),
      svg("text", { x: LEFT - 6, y: up.place(ms) + 4, "text-anchor": "end" }, timeText(ms)),
    ]),
    across.ticks.map((tick) =>
      svg("text", { x: across.place(tick), y: HEIGHT - 6, "text-anchor": "middle" }, words(tick)),
    ),
    svg("polyline", { points: middles.join(" ") }),
    points.map(dot),
  );
}
