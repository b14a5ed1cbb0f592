// What the player sees on finishing, and the line that they can share.

import { capital, copy, counted, fill, h, icon } from "../core/dom.js";
import { isWaiting, outlivesPage } from "../core/outbox.js";
import { records, streak } from "../core/profile.js";
import { link, publicLink } from "../core/site.js";
import { timeText, today } from "../core/time.js";

export function resultPanel(session, { another, anotherLabel, restart }) {
  const title = h("h2", { tabindex: -1 });
  const facts = h("div", { class: "facts", role: "status" });
  const buttons = h("div", { class: "buttons" });
  const shared = h("div", { role: "status" });
  const element = h(
    "section",
    { class: "result", "aria-label": "Result" },
    title,
    facts,
    buttons,
    shared,
  );
  let shownAttempt;

  async function share() {
    const text = shareLine(session);
    const isHandheld = navigator.share && matchMedia("(pointer: coarse)").matches;
    if (
      isHandheld &&
      (await navigator.share({ text }).then(
        () => true,
        (error) => error.name === "AbortError",
      ))
    )
      return;
    const lead = (await copy(text))
      ? "Copied, with no spoilers:"
      : "Copy this line; it has no spoilers:";
    fill(shared, h("p", {}, lead), h("p", { class: "copyable" }, text));
    element.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    const { kind, play } = session;
    element.hidden = !session.isOver;
    if (element.hidden) return;
    const { won } = play.result;
    title.textContent = won ? `Solved in ${timeText(play.ms)}` : "Out of moves";
    const lines = won ? winLines(session) : lossLines(session);
    if (facts.textContent !== lines.join(""))
      fill(
        facts,
        lines.map((line) => h("p", {}, line)),
      );
    if (shownAttempt === play.attempt) return;
    shownAttempt = play.attempt;
    const { game, level, date } = play.puzzle;
    const isOld = kind === "daily" && play.begun <= date && date < today();
    fill(shared);
    fill(
      buttons,
      !won && kind !== "run" && h("button", { onclick: restart }, "Try again"),
      (won || play.banked > 0) && h("button", { onclick: share }, icon("share"), "Share"),
      h("button", { onclick: another }, anotherLabel),
      isOld &&
        h("a", { class: "button", href: link(game, { level, date: today() }) }, "Today’s puzzle"),
    );
    buttons.firstElementChild.classList.add("primary");
  }

  session.addEventListener("finish", () => {
    if (element.hidden) return;
    title.focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  });
  return { element, draw };
}

function winLines({ game, kind, play, position, delivery }) {
  const { puzzle, result, hints, attempt } = play;
  const { best_ms } = records(puzzle.game, puzzle.level);
  const days = kind === "daily" ? streak(today()) : 0;
  const percent = Math.round(result.faster_than * 100);
  const later = outlivesPage(attempt)
    ? "It is saved, and will be sent later."
    : "Keep this page open to send it later.";
  return [
    game.summary && `${game.summary(puzzle, position)}, for ${result.score} points.`,
    result.best
      ? `Your best yet at ${puzzle.level}.`
      : best_ms !== null && `Your best at ${puzzle.level} is ${timeText(best_ms)}.`,
    hints > 0 && `With ${counted(hints, "hint")}, this time doesn’t count as a best.`,
    result.again && "You had solved this one before, so it sets no record.",
    percent > 0 && `Faster than ${percent}% of solvers.`,
    days > 1 && `That makes a streak of ${days} days.`,
    delivery?.waiting && isWaiting(attempt) && `Your time could not be sent. ${later}`,
    delivery?.refusal && `The server did not count this solve: ${delivery.refusal}`,
  ].filter(Boolean);
}

function lossLines({ kind, play: { puzzle, banked } }) {
  if (kind !== "run") return ["The same board is ready for another try."];
  const { best_score } = records(puzzle.game, puzzle.level);
  return [
    `The run ends at stage ${puzzle.stage} with ${banked} points.`,
    best_score !== null &&
      (banked === best_score
        ? `Your best run yet at ${puzzle.level}.`
        : `Your best run is ${best_score}.`),
  ].filter(Boolean);
}

function shareLine({ game, kind, play, position }) {
  const { puzzle, ms, hints, banked } = play;
  const { level, date, number } = puzzle;
  const name = `Lampwright ${game.title}${kind === "daily" ? ` #${number}` : ""}`;
  const solve = [
    timeText(ms),
    game.summary?.(puzzle, position),
    game.hints && (hints ? counted(hints, "hint") : "no hints"),
  ];
  const feat = kind === "run" ? [`stage ${puzzle.stage}`, `${banked} points`] : solve;
  let address = publicLink(`p/${puzzle.id}`);
  if (kind === "daily") address = publicLink(game.name, { level, date });
  if (kind === "run") address = publicLink(game.name, { level, free: 1 });
  return [name, level && capital(level), ...feat, address].filter(Boolean).join(" · ");
}
