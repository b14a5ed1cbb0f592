// The buttons and shortcuts around a board, and what they do.

import { button, copy, enable, h, icon, keyOf } from "../core/dom.js";
import { DEFAULT_LEVEL, link, outward, publicLink, site } from "../core/site.js";
import { today } from "../core/time.js";
import { say } from "../core/words.js";
import { takeFree } from "../offline/stock.js";
import { addressOf, freshPlay } from "../play/sources.js";
import { bookmark, bookmarked, isUnderWay, savePlay } from "../saved/plays.js";
import { isSwitchedOn, setPreference } from "../saved/profile.js";

/** The button for a new puzzle or run. It asks before it leaves a game that is under way. */
export function anotherButton(session, notices, stage, attributes) {
  const { game } = session;
  const words = (key) => say(`${game.score ? "run" : "puzzle"}.${key}`);
  const choice = () => session.play.choice ?? { level: session.play.puzzle.level ?? DEFAULT_LEVEL };
  const freeAddress = () => link(game.name, { ...choice(), free: 1 });

  async function open() {
    const play = await freshPlay(game, choice());
    if (session.play.choice) {
      session.switchTo(play);
      stage.focus();
    } else {
      savePlay(play);
      bookmark(play);
      location.assign(freeAddress());
    }
  }

  function ask(question, stay, goOn) {
    const actions = [stay, button(say("table.start_another"), goOn)];
    notices.show("another", words(question), { actions, passes: true });
    stay.focus({ preventScroll: true });
  }

  function keepPlaying() {
    notices.clear("another");
    stage.focus();
  }

  function leaveThis() {
    if (!isUnderWay(session.play)) return leaveFreePlay();
    const stay = h("button.primary", { onclick: keepPlaying }, say("table.keep_playing"));
    ask("leaving", stay, leaveFreePlay);
  }

  function leaveFreePlay() {
    const start = () => notices.attempt("another", say("site.loading"), open);
    if (session.play.choice || !isUnderWay(bookmarked(game.name, choice()))) return start();
    const resume = h("a.button.primary", { href: freeAddress() }, say("table.resume_other"));
    ask("waiting", resume, start);
  }

  return button(words("another"), leaveThis, attributes);
}

/** Starts this board afresh, or in a run another of the same stage. */
export function restart(session, notices, stage) {
  notices.attempt("restart", say("site.loading"), async () => {
    const { puzzle, attempt } = session.play;
    const inRun = session.kind === "run";
    const board = inRun ? await takeFree(puzzle.game, puzzle.level, puzzle.stage) : puzzle;
    // The run may have moved on or ended while the new board was on its way.
    if (inRun && (session.play.attempt !== attempt || session.play.result)) return;
    session.restart(board);
    stage.focus();
  });
}

/** The main tools, which stay within reach. */
export function toolbar(session, notices, stage) {
  const { game } = session;
  const tool = (name, action, attributes) =>
    button([icon(name), h("span", say(`table.${name}`))], action, attributes);
  const askHint = () => notices.attempt("asking", say("hint.fetching"), () => session.askHint());

  function clearMarks() {
    session.move({ answer: [], dots: [] });
    const actions = [button(say("table.bring_back"), () => session.undo())];
    notices.show("clear", say("table.board_cleared"), { actions, passes: true });
  }

  const undo = tool("undo", () => session.undo());
  const redo = tool("redo", () => session.redo());
  const dots = tool("dots", () => session.toggleDotMode());
  // A second press gives the reason away.
  const hint = tool("hint", askHint, { "data-once": true });
  const again = tool("restart", () => restart(session, notices, stage));
  const pause = tool("pause", () => session.setPaused(!session.play.paused));
  const clear = tool("clear", clearMarks);
  const help = [game.hasDotMode && dots, game.hints && hint];
  const tools = game.undoes ? [undo, redo, help, pause, clear] : [help, again, pause];
  const element = h("div.tools", tools);

  function draw() {
    const { isLive, play } = session;
    element.hidden = session.isOver;
    dots.hidden = !game.hasDotMode?.(play.puzzle);
    dots.ariaPressed = session.isDotMode;
    pause.ariaPressed = play.paused;
    for (const each of [dots, hint, again]) enable(each, isLive);
    enable(undo, session.canUndo);
    enable(redo, session.canRedo);
    enable(pause, isLive || play.paused);
    enable(clear, isLive && play.answer.length + play.dots.length > 0);
  }

  addEventListener("keydown", (event) => {
    const { target, altKey, ctrlKey, metaKey, shiftKey } = event;
    const shortcut = { z: shiftKey ? redo : undo, y: redo }[keyOf(event)];
    const isIdle = session.isLive && (target === document.body || element.contains(target));
    if (altKey) return;
    if (game.undoes && shortcut && (ctrlKey || metaKey)) shortcut.click();
    // The first arrow key leads to the board, so that nobody has to tab their way there.
    else if (isIdle && keyOf(event).startsWith("arrow") && !metaKey) stage.focus();
    else return;
    event.preventDefault();
  });

  return { element, draw };
}

/** The game's switches, and the lesser buttons. */
export function extras(session, notices, stage) {
  const { game } = session;
  const { level, date, series } = session.play.puzzle;
  const menu = series ? `s/${series}` : game.name;
  const boxes = new Map();

  function toggle([key, { label, legend }]) {
    const onchange = ({ target }) => setPreference(`${game.name}/${key}`, target.checked);
    boxes.set(key, h("input", { type: "checkbox", onchange }));
    return h("div.switch.row", h("label", boxes.get(key), label), legend?.());
  }

  async function copyLink() {
    const address = publicLink(...addressOf(session.play));
    const text = say((await copy(address)) ? "table.link_copied" : "table.link", { address });
    notices.show("link", text, { passes: true });
  }

  const quiet = { class: "quiet" };
  const switches = Object.entries(game.switches ?? {}).map(toggle);
  const duringPlay = [...switches, anotherButton(session, notices, stage, quiet)];
  const first = button(say("table.first_result"), () => session.showFirst(), quiet);
  const daily = h("a.button.quiet", { href: link(menu, { level }) }, say("table.daily"));
  const links = [
    button(say("table.copy_link"), copyLink, quiet),
    site.embedded && date !== today() && daily,
    h("a.button.quiet", outward(menu), say("table.menu")),
  ];

  function draw() {
    for (const each of duringPlay) each.hidden = session.isOver;
    first.hidden = !session.play.first;
    for (const [key, box] of boxes) box.checked = isSwitchedOn(game, key);
  }

  return { element: h("div.extras.row", duringPlay, first, links), draw };
}
