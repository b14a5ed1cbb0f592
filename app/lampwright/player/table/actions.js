// What the buttons around a board do, where that takes the server or a question.

import { copy, h } from "../core/dom.js";
import { DEFAULT_LEVEL, link, publicLink } from "../core/site.js";
import { takeFree } from "../offline/stock.js";
import { addressOf, freshPlay } from "../play/sources.js";
import { bookmark, bookmarked, isUnderWay, savePlay } from "../saved/plays.js";

const WORDS = {
  puzzle: {
    another: "New puzzle",
    leaving: "You have not finished this puzzle. If you start another, it waits in the menu.",
    waiting: "You have a free puzzle under way at this level.",
    fetching: "Getting a new puzzle…",
  },
  run: {
    another: "New run",
    leaving: "This run is not over. If you start another, it waits in the menu.",
    waiting: "You have a run under way at this level.",
    fetching: "Getting a new board…",
  },
};

export function playActions(session, notices, stage) {
  const { game } = session;
  const words = WORDS[game.score ? "run" : "puzzle"];
  const choice = () => session.play.choice ?? { level: session.play.puzzle.level ?? DEFAULT_LEVEL };
  const freeAddress = () => link(game.name, { ...choice(), free: 1 });

  const startAnother = () =>
    notices.attempt("another", words.fetching, async () => {
      const play = await freshPlay(game, choice());
      if (session.play.choice) {
        session.switchTo(play);
        stage.focus();
      } else {
        savePlay(play);
        bookmark(play);
        location.assign(freeAddress());
      }
    });

  /** Asks before it leaves a game that is under way, whether that is this one or free play's. */
  function another() {
    const isHere = Boolean(session.play.choice);
    if (!isUnderWay(isHere ? session.play : bookmarked(game.name, choice()))) return startAnother();
    const stay = () => {
      notices.clear("another");
      stage.focus();
    };
    const resume = isHere
      ? h("button", { class: "primary", onclick: stay }, "Keep playing")
      : h("a", { class: "button primary", href: freeAddress() }, "Resume it");
    const actions = [resume, h("button", { onclick: startAnother }, "Start another")];
    notices.show("another", isHere ? words.leaving : words.waiting, { actions, passes: true });
    resume.focus({ preventScroll: true });
  }

  const restart = () =>
    notices.attempt("restart", words.fetching, async () => {
      const { puzzle, attempt } = session.play;
      const inRun = session.kind === "run";
      const board = inRun ? await takeFree(game.name, puzzle.level, puzzle.stage) : puzzle;
      // The run may have moved on or ended while the new board was on its way.
      if (inRun && (session.play.attempt !== attempt || session.play.result)) return;
      session.restart(board);
      stage.focus();
    });

  const hint = () => notices.attempt("asking", "Looking for a hint…", () => session.askHint());

  async function copyLink() {
    const address = publicLink(...addressOf(session.play));
    const text = (await copy(address)) ? `Copied ${address}` : `This puzzle’s link is ${address}`;
    notices.show("link", text, { passes: true });
  }

  return { another, anotherLabel: words.another, restart, hint, copyLink };
}
