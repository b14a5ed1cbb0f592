// The rules, in three presses. learn/lesson.js says what a lesson holds.

const press = (square, text) => ({ labelled_text: text, place: [square], close: [] });

export default {
  name: "rules",
  title: "The rules",
  moral: "All dark: that clears the board. Your moves are limited, and fewer of them score more.",
  practice: { level: "easy" },
  boards: [
    {
      rows: ["11000", "10010", "00111", "01010", "11100"],
      steps: [
        press(
          [2, 3],
          "Your aim is to turn every light off. A press flips a tile and its four neighbours. Press the middle of the cross.",
        ),
        press(
          [4, 1],
          "On an edge, a tile has three neighbours. Clear the lights at the bottom with one press.",
        ),
        press([0, 0], "In a corner it has two. Turn off the last lights."),
      ],
    },
  ],
};
