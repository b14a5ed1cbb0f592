// The rules, in four moves. learn/lesson.js says what a lesson holds.

import { say } from "../../core/words.js";

const step = (text, squares) => ({ labelled_text: text, place: [], close: [], ...squares });

// prettier-ignore
const STEPS = [
  step(say("akari.lesson.aim"),
    { because: [[0, 1]], place: [[0, 1]] }),
  step(say("akari.lesson.number"),
    { because: [[0, 0]], place: [[1, 0]] }),
  step(say("akari.lesson.dot"),
    { because: [[2, 2]], close: [[2, 3], [3, 2]] }),
  step(say("akari.lesson.clash"),
    { place: [[3, 3]] }),
];

export default {
  name: "rules",
  title: say("learn.rules"),
  moral: say("akari.lesson.moral"),
  practice: { level: "easy" },
  boards: [{ rows: ["2.#.", "....", "#.0.", "#..."], steps: STEPS }],
};
