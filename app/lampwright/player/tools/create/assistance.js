// What the server can do to a draft: number its walls, repair it, or read one from any format.

import { button, h, select, STAR_COUNTS } from "../../core/dom.js";
import { toId } from "../../core/grid.js";
import { counted, field, pasteBox, sentence } from "../parts.js";
import { post } from "../server.js";
import { GAME, MAX_SIDE } from "./draft.js";
import { fetchVerdict } from "./verdict.js";

/** `replace({rows, changed, credits})` makes a new draft, and marks the `changed` squares on it. */
export function assistance(current, replace, notices) {
  const ratings = STAR_COUNTS.map((count) => [count, counted(count, "star")]);
  const starsWanted = select(ratings, 2);

  /** `work` gives the new rows. They are dropped if the setter has drawn on in the meantime. */
  async function revise(waiting, work) {
    const before = current();
    let result;
    await notices.attempt("assistance", waiting, async () => {
      result = await work(before);
      if (before !== current()) result = { text: "The draft has changed meanwhile. Ask again." };
      if (result.rows) replace(result);
      const { text, actions } = result;
      if (text) notices.show("result", text, { actions, passes: true });
    });
    return Boolean(result?.rows);
  }

  /** `white` is "?" where the generator may add walls of its own. */
  const number = (white) =>
    revise("Numbering the walls…", async (rows) => {
      const walls = rows.map((line) => line.replace(/\d/g, "#").replaceAll(".", white));
      const isBlank = !walls.join("").includes("#");
      const shape = isBlank ? { size: [rows[0].length, rows.length] } : { walls };
      const order = { game: GAME, stars: Number(starsWanted.value), ...shape };
      try {
        return { rows: (await post("generate", order)).puzzles[0].rows };
      } catch (error) {
        if (error.refusal !== 422 || white === "?" || isBlank) throw error;
        const text = `No ${order.stars}-star puzzle was found on just these walls. Draw more, or choose other stars.`;
        return { text, actions: [button("Add walls for me", () => number("?"))] };
      }
    });

  const repair = () =>
    revise("Repairing the draft…", async (draft) => {
      const { rows, changes } = await post("repair", { game: GAME, puzzle: toId(draft) });
      if (!changes.length) return { text: "This draft needs no repair." };
      const text = `The repair changed ${counted(changes.length, "square")}, outlined in blue.`;
      return { rows, text, changed: changes.map(({ square }) => square) };
    });

  const open = (puzzle) =>
    revise("Reading the puzzle…", async () => {
      const { rows, title, author, warnings = [] } = await fetchVerdict(puzzle);
      if (Math.max(rows.length, rows[0].length) > MAX_SIDE)
        return { text: `This board takes sides of up to ${MAX_SIDE}.` };
      return { rows, credits: { title, author }, text: warnings.map(sentence).join(" ") };
    });

  const numberButton = button("Number my walls", () => number("."), { class: "primary" });
  return [
    h("div.field", field("Aim for", starsWanted), numberButton),
    button("Repair the draft", repair),
    pasteBox("Start from a puzzle", "Open it", open),
  ];
}
