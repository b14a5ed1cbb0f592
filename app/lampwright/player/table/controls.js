// The buttons and shortcuts around a board.

import { h, icon, keyOf } from "../core/dom.js";
import { link, outward, site } from "../core/site.js";
import { today } from "../core/time.js";
import { say } from "../core/words.js";
import { preference, setPreference } from "../saved/profile.js";
import { switchName } from "./stage.js";

/** Gives the main `tools` and the lesser `extras`. */
export function controls(session, actions, stage) {
  const { game } = session;
  const conditions = new Map();
  const isLive = () => session.isLive;
  const hasMarks = () => isLive() && session.play.answer.length + session.play.dots.length > 0;

  /** aria-disabled, unlike disabled, lets a button keep the keyboard's focus. */
  function button(content, action, isOn = () => true, look) {
    const element = h("button", { class: look, onclick: () => isOn() && action() }, content);
    conditions.set(element, isOn);
    return element;
  }

  function toggle([key, { label, legend }]) {
    const name = switchName(game, key);
    const onchange = ({ target }) => {
      setPreference(name, target.checked);
      stage.draw();
    };
    const input = h("input", { type: "checkbox", checked: preference(name) !== false, onchange });
    return h("div", { class: "switch" }, h("label", {}, input, label), legend?.());
  }

  const undo = () => session.undo();
  const redo = () => session.redo();
  const pause = button(
    [icon("pause"), say("table.pause")],
    () => session.setPaused(!session.play.paused),
    () => isLive() || session.play.paused,
  );
  const tools = h(
    "div",
    { class: "tools" },
    game.undoes && button([icon("undo"), say("table.undo")], undo, () => session.canUndo),
    game.undoes && button([icon("redo"), say("table.redo")], redo, () => session.canRedo),
    game.hints && button([icon("hint"), say("table.hint")], actions.hint, isLive),
    !game.undoes && button([icon("restart"), say("table.restart")], actions.restart, isLive),
    pause,
  );
  const duringPlay = [
    ...Object.entries(game.switches ?? {}).map(toggle),
    game.undoes &&
      button(say("table.clear"), () => session.move({ answer: [], dots: [] }), hasMarks, "quiet"),
    h("button", { class: "quiet", onclick: actions.another }, actions.anotherLabel),
  ].filter(Boolean);
  const { level, date, series } = session.play.puzzle;
  const menu = series ? `s/${series}` : game.name;
  const backToDaily = { class: "button quiet", href: link(menu, { level }) };
  const extras = h(
    "div",
    { class: "extras" },
    duringPlay,
    h("button", { class: "quiet", onclick: actions.copyLink }, say("table.copy_link")),
    site.embedded && date !== today() && h("a", backToDaily, say("table.daily")),
    h("a", { class: "button quiet", ...outward(menu) }, say("table.menu")),
  );

  function draw() {
    for (const element of [tools, ...duringPlay]) element.hidden = session.isOver;
    pause.setAttribute("aria-pressed", session.play.paused);
    for (const [element, isOn] of conditions) element.setAttribute("aria-disabled", !isOn());
  }

  // The first arrow key leads to the board, so that nobody has to tab their way there.
  addEventListener("keydown", (event) => {
    const isIdle = event.target === document.body || tools.contains(event.target);
    const isArrow = keyOf(event).startsWith("arrow") && !event.altKey && !event.metaKey;
    if (!isIdle || !isLive() || !isArrow) return;
    event.preventDefault();
    stage.focus();
  });

  addEventListener("keydown", (event) => {
    const action = { z: event.shiftKey ? redo : undo, y: redo }[keyOf(event)];
    if (!game.undoes || !action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    action();
  });

  return { tools, extras, draw };
}
