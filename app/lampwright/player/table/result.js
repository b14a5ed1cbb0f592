// What the player sees on finishing, and the line that they can share.

import { capital, copy, counted, fill, h, icon } from "../core/dom.js";
import { link, publicLink, site } from "../core/site.js";
import { dayText, timeText, today } from "../core/time.js";
import { addressOf } from "../play/sources.js";
import { isWaiting, outlivesPage } from "../saved/outbox.js";
import { records } from "../saved/profile.js";
import { DAILY_STREAK, streak } from "../saved/streaks.js";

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
    const isOld = kind === "daily" && date < today();
    fill(shared);
    fill(
      buttons,
      !won && kind !== "run" && h("button", { onclick: restart }, "Try again"),
      (won || play.banked > 0) &&
        !play.result.pruned &&
        h("button", { onclick: share }, icon("share"), "Share"),
      h("button", { onclick: another }, anotherLabel),
      won && h("button", { onclick: restart }, "Play again"),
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

function winLines({ game, play, position, delivery }) {
  const { puzzle, result, hints, attempt } = play;
  if (result.pruned) return [];
  const { best_ms } = records(puzzle.game, puzzle.level);
  const percent = Math.round(result.faster_than * 100);
  const later = outlivesPage(attempt)
    ? "It is saved, and will be sent later."
    : "Keep this page open to send it later.";
  return [
    game.summary && `${game.summary(puzzle, position)}, for ${result.score} points.`,
    result.best && play.ms === best_ms
      ? `Your best yet at ${puzzle.level}.`
      : best_ms !== null && `Your best at ${puzzle.level} is ${timeText(best_ms)}.`,
    hints > 0 &&
      puzzle.level &&
      `With ${counted(hints, "hint")}, this time doesn’t count as a best.`,
    result.again && "You had solved this one before, so it sets no record.",
    percent > 0 && `Faster than ${percent}% of solvers.`,
    result.counted && streakLine(puzzle.date),
    delivery?.waiting && isWaiting(attempt) && `Your time could not be sent. ${later}`,
    delivery?.refusal,
  ].filter(Boolean);
}

function streakLine(date) {
  if (date > today()) return `This counts for your streak on ${dayText(date)}.`;
  const { days } = streak(DAILY_STREAK);
  const isLatest = days.findLast((day) => day <= today()) === date;
  return isLatest && days.length > 1 && `That makes a streak of ${days.length} days.`;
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
  const { level, number } = puzzle;
  const name = `${site.name} ${game.title}${kind === "daily" ? ` #${number}` : ""}`;
  const solve = [
    timeText(ms),
    game.summary?.(puzzle, position),
    game.hints && (hints ? counted(hints, "hint") : "no hints"),
  ];
  const feat = kind === "run" ? [`stage ${puzzle.stage}`, `${banked} points`] : solve;
  const address =
    kind === "run" ? publicLink(game.name, { level, free: 1 }) : publicLink(...addressOf(play));
  return [name, level && capital(level), ...feat, address].filter(Boolean).join(" · ");
}
