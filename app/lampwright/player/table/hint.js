// Keeps the hint's notice in step with the play.

import { h } from "../core/dom.js";
import { outward } from "../core/site.js";
import { say } from "../core/words.js";
import { nameOfHint, onShow } from "../play/hints.js";

/** Gives the function that draws it. */
export function hintNotice(session, notices, stage) {
  const { game } = session;
  let shown;

  function apply() {
    session.move(game.hints.apply(session.play.hint, session.position));
    if (session.isLive) stage.focus();
  }

  function onclose() {
    session.closeHint();
    stage.focus();
  }

  function actionsOf({ explained, technique }) {
    if (!explained) return [h("button", { onclick: () => session.askHint() }, say("hint.why"))];
    const title = game.techniques[technique];
    // A new tab leaves the hint in sight beside its lesson.
    const lesson = { ...outward(`learn/${game.name}/${technique}`), target: "_blank" };
    return [
      h("button", { onclick: apply }, say("hint.apply")),
      title && h("a", lesson, say("hint.lesson", { title })),
    ];
  }

  return function draw() {
    const hint = session.play.paused ? null : session.play.hint;
    const name = hint && `${hint.explained} ${nameOfHint(hint)}`;
    if (name === shown) return;
    shown = name;
    if (!hint) return notices.clear("hint");
    notices.show("hint", onShow(hint).text, { actions: actionsOf(hint), onclose });
    if (notices.element.isConnected) stage.revealHint(notices.element);
  };
}
