// The rules, in three presses. learn/lesson.js says what a lesson holds.

import { say } from "../../core/words.js";

const press = (square, text) => ({ labelled_text: text, place: [square], close: [] });

export default {
  name: "rules",
  title: say("learn.rules"),
  moral: say("lightsout.lesson.moral"),
  practice: { level: "easy" },
  boards: [
    {
      rows: ["11000", "10010", "00111", "01010", "11100"],
      steps: [
        press([2, 3], say("lightsout.lesson.aim")),
        press([4, 1], say("lightsout.lesson.edge")),
        press([0, 0], say("lightsout.lesson.corner")),
      ],
    },
  ],
};
