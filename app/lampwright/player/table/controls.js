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
  const switches = new Map();

  /** aria-disabled, unlike disabled, lets a button keep the keyboard's focus. */
  function tool(picture, label, action, isOn) {
    const onclick = () => isOn() && action();
    const element = h("button", { onclick }, icon(picture), h("span", {}, label));
    conditions.set(element, isOn);
    return element;
  }

  function toggle([key, { label, legend }]) {
    const name = switchName(game, key);
    const onchange = ({ target }) => {
      setPreference(name, target.checked);
      stage.draw();
    };
    switches.set(name, h("input", { type: "checkbox", onchange }));
    return h("div", { class: "switch" }, h("label", {}, switches.get(name), label), legend?.());
  }

  function toggleMode() {
    stage.toggleMode();
    draw();
  }

  const undo = () => session.undo();
  const redo = () => session.redo();
  const pause = tool(
    "pause",
    say("table.pause"),
    () => session.setPaused(!session.play.paused),
    () => isLive() || session.play.paused,
  );
  const mode = game.mode && tool(game.mode.icon, game.mode.label, toggleMode, isLive);
  const hint = game.hints && tool("hint", say("table.hint"), actions.hint, isLive);
  // A second press gives the reason away.
  hint?.toggleAttribute("data-once");
  const tools = h(
    "div",
    { class: "tools" },
    game.undoes && tool("undo", say("table.undo"), undo, () => session.canUndo),
    game.undoes && tool("redo", say("table.redo"), redo, () => session.canRedo),
    mode,
    hint,
    !game.undoes && tool("restart", say("table.restart"), actions.restart, isLive),
    pause,
    game.undoes && tool("clear", say("table.clear"), actions.clear, hasMarks),
  );
  const duringPlay = [
    ...Object.entries(game.switches ?? {}).map(toggle),
    h("button", { class: "quiet", onclick: actions.another }, actions.anotherLabel),
  ];
  const onclick = () => session.showFirst();
  const first = h("button", { class: "quiet", onclick }, say("table.first_result"));
  const { level, date, series } = session.play.puzzle;
  const menu = series ? `s/${series}` : game.name;
  const backToDaily = { class: "button quiet", href: link(menu, { level }) };
  const extras = h(
    "div",
    { class: "extras" },
    duringPlay,
    first,
    h("button", { class: "quiet", onclick: actions.copyLink }, say("table.copy_link")),
    site.embedded && date !== today() && h("a", backToDaily, say("table.daily")),
    h("a", { class: "button quiet", ...outward(menu) }, say("table.menu")),
  );

  function draw() {
    for (const element of [tools, ...duringPlay]) element.hidden = session.isOver;
    first.hidden = !session.play.first;
    for (const [name, input] of switches) input.checked = preference(name) !== false;
    if (mode) {
      mode.hidden = !game.mode.suits(session.play.puzzle);
      mode.setAttribute("aria-pressed", stage.isInMode());
    }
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
