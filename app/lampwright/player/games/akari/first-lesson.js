// The rules, in four moves. learn/lesson.js says what a lesson holds.

const step = (text, squares) => ({ labelled_text: text, place: [], close: [], ...squares });

// prettier-ignore
const STEPS = [
  step("Your aim is to light every white square. Tap the outlined one for a bulb: it shines along its row and column, as far as a black square.",
    { because: [[0, 1]], place: [[0, 1]] }),
  step("A number says how many bulbs touch its sides. The 2 has one. Give it the other.",
    { because: [[0, 0]], place: [[1, 0]] }),
  step("A 0 allows no bulb beside it. A dot is your note that a square stays empty, so dot the two dark squares beside the 0.",
    { because: [[2, 2]], close: [[2, 3], [3, 2]] }),
  step("No bulb may shine on another, so a bulb only goes on a dark square. One more can light all that is left.",
    { place: [[3, 3]] }),
];

export default {
  name: "rules",
  title: "The rules",
  moral:
    "Solved: every square is lit, every number is met, and no bulb shines on another. No puzzle needs a guess.",
  practice: { level: "easy" },
  boards: [{ rows: ["2.#.", "....", "#.0.", "#..."], steps: STEPS }],
};
