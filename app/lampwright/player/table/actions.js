// What the buttons around a board do, where that takes the server or a question.

import { h } from "../core/dom.js";
import { copy } from "../core/export.js";
import { DEFAULT_LEVEL, link, publicLink } from "../core/site.js";
import { say } from "../core/words.js";
import { takeFree } from "../offline/stock.js";
import { addressOf, freshPlay } from "../play/sources.js";
import { bookmark, bookmarked, isUnderWay, savePlay } from "../saved/plays.js";

export function playActions(session, notices, stage) {
  const { game } = session;
  const words = (key) => say(`${game.score ? "run" : "puzzle"}.${key}`);
  const choice = () => session.play.choice ?? { level: session.play.puzzle.level ?? DEFAULT_LEVEL };
  const freeAddress = () => link(game.name, { ...choice(), free: 1 });

  const startAnother = () =>
    notices.attempt("another", words("fetching"), async () => {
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

  function ask(question, stay, goOn) {
    const actions = [stay, h("button", { onclick: goOn }, say("table.start_another"))];
    notices.show("another", words(question), { actions, passes: true });
    notices.element.querySelector(".primary")?.focus({ preventScroll: true });
  }

  /** Asks before it leaves a game that is under way: this one, and then free play's. */
  function another() {
    if (!isUnderWay(session.play)) return leave();
    const onclick = () => {
      notices.clear("another");
      stage.focus();
    };
    ask("leaving", h("button", { class: "primary", onclick }, say("table.keep_playing")), leave);
  }

  function leave() {
    if (session.play.choice || !isUnderWay(bookmarked(game.name, choice()))) return startAnother();
    const resume = { class: "button primary", href: freeAddress() };
    ask("waiting", h("a", resume, say("table.resume_other")), startAnother);
  }

  function clear() {
    session.move({ answer: [], dots: [] });
    const actions = [h("button", { onclick: () => session.undo() }, say("table.bring_back"))];
    notices.show("clear", say("table.board_cleared"), { actions, passes: true });
  }

  const restart = () =>
    notices.attempt("restart", words("fetching"), async () => {
      const { puzzle, attempt } = session.play;
      const inRun = session.kind === "run";
      const board = inRun ? await takeFree(game.name, puzzle.level, puzzle.stage) : puzzle;
      // The run may have moved on or ended while the new board was on its way.
      if (inRun && (session.play.attempt !== attempt || session.play.result)) return;
      session.restart(board);
      stage.focus();
    });

  const hint = () => notices.attempt("asking", say("hint.fetching"), () => session.askHint());

  async function copyLink() {
    const address = publicLink(...addressOf(session.play));
    const text = say((await copy(address)) ? "table.link_copied" : "table.link", { address });
    notices.show("link", text, { passes: true });
  }

  return { another, anotherLabel: words("another"), restart, clear, hint, copyLink };
}
