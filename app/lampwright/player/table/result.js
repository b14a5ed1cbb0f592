// What the player sees on finishing, and the line that they can share.

import { fill, h, icon } from "../core/dom.js";
import { copy } from "../core/export.js";
import { sizeText } from "../core/grid.js";
import { link, publicLink, site } from "../core/site.js";
import { dayText, timeText, today } from "../core/time.js";
import { say } from "../core/words.js";
import { addressOf, latestAddress } from "../play/sources.js";
import { isWaiting, outlivesPage } from "../saved/outbox.js";
import { firstWin, shelfOf } from "../saved/plays.js";
import { dailyTimes, records } from "../saved/profile.js";
import { isSuperseded } from "../saved/series.js";
import { streak, streakOf } from "../saved/streaks.js";
import { titleOf } from "./heading.js";

export function resultPanel(session, { another, anotherLabel, restart }) {
  const title = h("h2", { tabindex: -1 });
  const facts = h("div", { class: "facts", role: "status" });
  const buttons = h("div", { class: "buttons" });
  const shared = h("div", { role: "status" });
  const slots = {
    times: h("dl", { class: "bars" }),
    places: h("ul", { class: "places" }),
    next: h("div", { class: "next" }),
    offer: h("div", { class: "keep" }),
  };
  const element = h(
    "section",
    { class: "result", "aria-label": say("result.name") },
    title,
    facts,
    slots.times,
    slots.places,
    slots.next,
    buttons,
    shared,
    slots.offer,
  );
  let shownAttempt, loading;
  let slotDrawers = [];

  /** A page opens sooner without these, and a result stands without them. */
  function loadSlots() {
    loading ??= Promise.all([import("./comparison.js"), import("./onward.js")]).then(
      ([{ comparison }, { onward }]) => {
        slotDrawers = [comparison(session, slots), onward(session, slots)];
        draw();
      },
      () => {},
    );
  }

  async function share() {
    const text = shareLine(session);
    if (await offerShareSheet(text)) return;
    const lead = (await copy(text)) ? say("result.copied") : say("result.copy");
    fill(shared, h("p", {}, lead), h("p", { class: "copyable" }, text));
    element.scrollIntoView({ block: "nearest" });
  }

  function draw() {
    const { kind, play } = session;
    element.hidden = !session.isOver;
    if (element.hidden) return;
    loadSlots();
    for (const drawSlots of slotDrawers) drawSlots();
    const { won } = play.result;
    title.textContent = won
      ? say("common.solved_in", { time: timeText(play.ms) })
      : say("result.lost");
    const lines = won ? winLines(session) : lossLines(session);
    if (facts.textContent !== lines.join(""))
      fill(
        facts,
        lines.map((line) => h("p", {}, line)),
      );
    if (shownAttempt === play.attempt) return;
    shownAttempt = play.attempt;
    const isOld = kind === "daily" && isSuperseded(play.puzzle);
    fill(shared);
    fill(
      buttons,
      !won && kind !== "run" && h("button", { onclick: restart }, say("common.try_again")),
      (won || play.banked > 0) &&
        isShareable(play) &&
        h("button", { onclick: share }, icon("share"), say("result.share")),
      h("button", { onclick: another }, anotherLabel),
      won && h("button", { onclick: restart }, say("result.again")),
      isOld &&
        h(
          "a",
          { class: "button", href: link(...latestAddress(play.puzzle)) },
          say(play.puzzle.series ? "series.latest" : "result.today"),
        ),
    );
    buttons.firstElementChild.classList.add("primary");
  }

  session.addEventListener("move", loadSlots);
  session.addEventListener("finish", () => {
    if (element.hidden) return;
    title.focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  });
  return { element, draw };
}

/** Whether a phone or tablet showed its own ways to share, even if the player then closed them. */
async function offerShareSheet(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error.name === "AbortError";
  }
}

function winLines({ game, play, position, delivery }) {
  const { puzzle, result, hints, attempt } = play;
  if (result.pruned) return [];
  const shelf = shelfOf(play);
  const { best_ms } = records(puzzle.game, shelf);
  const percent = Math.round(result.faster_than * 100);
  const level = shelf && shelfText(puzzle);
  const unsent = say(outlivesPage(attempt) ? "result.unsent" : "result.unsent_unsaved");
  return [
    game.summary &&
      say("result.score", { moves: game.summary(puzzle, position), count: result.score }),
    result.best && play.ms === best_ms
      ? say("result.new_best", { level })
      : best_ms !== null && say("result.best", { level, time: timeText(best_ms) }),
    hints > 0 && shelf && say("result.hinted", { count: hints }),
    result.again && say("result.repeat"),
    play.first && say("result.first", { time: timeText(play.first.ms) }),
    percent > 0 && say("result.faster", { percent }),
    result.counted && streakLine(puzzle),
    delivery?.waiting && isWaiting(attempt) && unsent,
    delivery?.refusal,
  ].filter(Boolean);
}

const shelfText = (puzzle) =>
  puzzle.level
    ? say(`level.within.${puzzle.level}`)
    : `${sizeText(puzzle)} (${say("common.stars", { count: puzzle.stars })})`;

function streakLine({ date, series }) {
  if (date > today()) return say("result.counts_later", { day: dayText(date) });
  const { days } = streak(streakOf({ series }));
  const isLatest = days.findLast((day) => day <= today()) === date;
  return isLatest && say("result.streak", { count: days.length });
}

function lossLines({ kind, play: { puzzle, banked } }) {
  if (kind !== "run") return [say("result.retry")];
  const { best_score } = records(puzzle.game, puzzle.level);
  return [
    say("result.run_over", { stage: puzzle.stage, count: banked }),
    best_score !== null &&
      (banked === best_score
        ? say("result.new_best_run", { level: say(`level.within.${puzzle.level}`) })
        : say("result.best_run", { score: best_score })),
  ].filter(Boolean);
}

/** Only a first solve is shared, so it must be at hand. A small shelf's board may run twice. */
function isShareable(play) {
  const { result, series, puzzle, ms } = firstWin(play);
  return !result.pruned && (!result.again || dailyTimes()(series, puzzle.date) === ms);
}

function shareLine({ game, kind, play }) {
  const { puzzle, ms, hints, banked, answer } = firstWin(play);
  const { level, number } = puzzle;
  const name = `${site.name} ${titleOf({ game, play })}${kind === "daily" ? ` #${number}` : ""}`;
  const solve = [
    timeText(ms),
    game.summary?.(puzzle, { answer }),
    game.hints && (hints ? say("share.hints", { count: hints }) : say("share.no_hints")),
  ];
  const feat =
    kind === "run" ? [say("share.stage", puzzle), say("share.points", { count: banked })] : solve;
  const address =
    kind === "run" ? publicLink(game.name, { level, free: 1 }) : publicLink(...addressOf(play));
  const difficulty = level ? say(`level.${level}`) : shelfOf(play) && shelfText(puzzle);
  return [name, difficulty, ...feat, address].filter(Boolean).join(" · ");
}
