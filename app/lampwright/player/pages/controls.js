// The buttons and shortcuts around a board.

import { copy, h, icon } from "../core/dom.js";
import { savePlay } from "../core/plays.js";
import { preference, setPreference } from "../core/profile.js";
import { DEFAULT_LEVEL, link, publicLink, site } from "../core/site.js";
import { fetchFresh, openFree } from "../core/sources.js";

export const switchName = (game, key) => `${game.name}/${key}`;

/** Gives the main `tools`, the lesser `extras`, and `next`: the actions that follow a finish. */
export function controls(session, { say, redraw, focusBoard }) {
  const { game, kind } = session;
  const conditions = new Map();

  /** Runs an action that needs the server: one at a time, and saying why if it fails. */
  function patiently(action) {
    let busy = false;
    return async () => {
      if (busy) return;
      busy = true;
      await action().catch((error) => say(error.message));
      busy = false;
    };
  }

  const another = patiently(async () => {
    const level = session.play.puzzle.level ?? DEFAULT_LEVEL;
    const { slot, play } = await openFree(game, level, { afresh: true });
    if (slot === session.slot) {
      session.begin(play);
      focusBoard();
    } else {
      savePlay(slot, play);
      location.assign(link(game.name, { level, free: 1 }));
    }
  });

  const restart = patiently(async () => {
    const { puzzle, attempt } = session.play;
    const board = kind === "run" ? await fetchFresh(game.name, puzzle.level, puzzle.stage) : puzzle;
    // The run may have moved on or ended while the new board was on its way.
    if (kind === "run" && (session.play.attempt !== attempt || session.play.result)) return;
    session.restart(board);
    focusBoard();
  });

  async function copyLink() {
    const address = publicLink(`p/${session.play.puzzle.id}`);
    say((await copy(address)) ? `Copied ${address}` : `This puzzle’s link is ${address}`);
  }

  /** aria-disabled, unlike disabled, lets a button keep the keyboard's focus. */
  function button(content, action, isOn = () => true, look) {
    const element = h("button", { class: look, onclick: () => isOn() && action() }, content);
    conditions.set(element, isOn);
    return element;
  }

  function toggle([key, label]) {
    const name = switchName(game, key);
    const onchange = ({ target }) => {
      setPreference(name, target.checked);
      redraw();
    };
    return h(
      "label",
      { class: "switch" },
      h("input", { type: "checkbox", checked: preference(name) !== false, onchange }),
      label,
    );
  }

  const isLive = () => session.isLive;
  const hasMarks = () => isLive() && session.play.answer.length + session.play.dots.length > 0;
  const anotherLabel = game.score ? "New run" : "New puzzle";
  const pause = button(
    [icon("pause"), "Pause"],
    () => session.setPaused(!session.play.paused),
    () => !session.play.result,
  );
  const tools = h(
    "div",
    { class: "tools" },
    game.undoes &&
      button(
        [icon("undo"), "Undo"],
        () => session.undo(),
        () => session.canUndo,
      ),
    game.undoes &&
      button(
        [icon("redo"), "Redo"],
        () => session.redo(),
        () => session.canRedo,
      ),
    game.hints &&
      button(
        [icon("hint"), "Hint"],
        patiently(() => session.askHint()),
        isLive,
      ),
    !game.undoes && button([icon("restart"), "Restart level"], restart, isLive),
    pause,
  );
  const duringPlay = [
    ...Object.entries(game.switches ?? {}).map(toggle),
    game.undoes && button("Clear", () => session.move({ answer: [], dots: [] }), hasMarks, "quiet"),
    h("button", { class: "quiet", onclick: another }, anotherLabel),
  ].filter(Boolean);
  const extras = h(
    "div",
    { class: "extras" },
    duringPlay,
    h("button", { class: "quiet", onclick: copyLink }, "Copy link"),
    h(
      "a",
      { class: "button quiet", href: publicLink(game.name), target: site.embedded && "_blank" },
      "Menu",
    ),
  );

  function drawControls() {
    for (const element of [tools, ...duringPlay]) element.hidden = session.isOver;
    pause.setAttribute("aria-pressed", session.play.paused);
    for (const [element, isOn] of conditions) element.setAttribute("aria-disabled", !isOn());
  }

  // The first arrow key leads to the board, so that nobody has to tab their way there.
  addEventListener("keydown", (event) => {
    const isIdle = event.target === document.body || tools.contains(event.target);
    if (!isIdle || !isLive() || !event.key?.startsWith("Arrow") || event.altKey || event.metaKey)
      return;
    event.preventDefault();
    focusBoard();
  });

  if (game.undoes) {
    addEventListener("keydown", (event) => {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) session.redo();
      else session.undo();
    });
  }

  return { tools, extras, next: { another, anotherLabel, restart }, drawControls };
}
