// What the player sees on finishing, and the line that they can share.

import { button, copy, fill, h, icon, refill } from "../core/dom.js";
import { sizeText } from "../core/grid.js";
import { link, publicLink, site } from "../core/site.js";
import { dayText, timeText, today } from "../core/time.js";
import { dotted, levelName, say } from "../core/words.js";
import { addressOf } from "../play/sources.js";
import { firstWin, shelfOf } from "../saved/plays.js";
import { dailyTimes, records } from "../saved/profile.js";
import { newerDaily } from "../saved/series.js";
import { streak, streakOf } from "../saved/streaks.js";
import { isWaiting, outlivesPage } from "../saved/sync.js";
import { anotherButton, restart } from "./controls.js";
import { titleOf } from "./heading.js";
import { comparison, nextLine, privateLinkAdvice } from "./onward.js";

const TICK_MS = 20_000;

export function resultPanel(session, notices, stage) {
  const title = h("h2", { tabindex: -1 });
  const facts = h("div", { role: "status" });
  const shared = h("div", { role: "status" });
  const compared = h("div.compared");
  const next = h("div.next");
  const buttons = h("div.buttons");
  const advice = h("div.keep.row");
  const parts = [title, facts, compared, next, buttons, shared, advice];
  const element = h("section.result.card.content", { "aria-label": say("result.name") }, parts);
  let comparedAttempt;

  async function share() {
    const text = shareLine(session);
    if (await offerShareSheet(text)) return;
    const lead = say((await copy(text)) ? "result.copied" : "result.copy");
    fill(shared, h("p", lead), h("p.copyable", text));
    element.scrollIntoView({ block: "nearest" });
  }

  function waysOn({ kind, play }) {
    const { puzzle, result, banked } = play;
    const again = (key) => button(say(key), () => restart(session, notices, stage));
    const newer = kind === "daily" && newerDaily(puzzle);
    const latest = say(puzzle.series ? "series.latest" : "result.today");
    const canShare = (result.won || banked > 0) && isShareable(play);
    const ways = [
      !result.won && kind !== "run" && again("common.try_again"),
      canShare && button([icon("share"), say("result.share")], share),
      anotherButton(session, notices, stage),
      result.won && again("result.again"),
      newer && h("a.button", { href: link(...newer) }, latest),
    ];
    ways.find(Boolean).classList.add("primary");
    return ways;
  }

  function draw() {
    const { play } = session;
    element.hidden = !session.isOver;
    if (element.hidden) return fill(shared);
    const { won, counted, compares } = play.result;
    refill(title, say(won ? "common.solved_in" : "result.lost", { time: timeText(play.ms) }));
    const lines = (won ? winLines(session) : lossLines(session)).map((line) => h("p", line));
    refill(facts, lines);
    refill(next, won && nextLine(play.puzzle));
    refill(buttons, waysOn(session));
    refill(advice, counted && privateLinkAdvice(play.puzzle));
    // The server's figures include this solve only once it has arrived.
    const isComparable = compares && play.seed === null && !isWaiting(play.attempt);
    const attempt = isComparable && play.attempt;
    if (attempt !== comparedAttempt) fill(compared, attempt && comparison(play));
    comparedAttempt = attempt;
  }

  setInterval(draw, TICK_MS);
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
  const best = { level: shelf && shelfText(puzzle), time: timeText(best_ms) };
  const isNewBest = result.best && play.ms === best_ms;
  const moves = game.summary?.(puzzle, position);
  const percent = Math.round(result.faster_than * 100);
  const unsent = say(outlivesPage(attempt) ? "result.unsent" : "result.unsent_unsaved");
  return [
    moves && say("result.score", { moves, count: result.score }),
    best_ms !== null && say(isNewBest ? "result.new_best" : "result.best", best),
    hints > 0 && shelf && say("result.hinted", { count: hints }),
    result.again && say("result.repeat"),
    play.first && say("result.first", { time: timeText(play.first.ms) }),
    percent > 0 && say("result.faster", { percent }),
    result.counted && streakLine(puzzle),
    delivery?.waiting && isWaiting(attempt) && unsent,
    delivery?.refusal,
  ].filter(Boolean);
}

function shelfText(puzzle) {
  if (puzzle.level) return say(`level.within.${puzzle.level}`);
  return `${sizeText(puzzle)} (${say("common.stars", { count: puzzle.stars })})`;
}

function streakLine(puzzle) {
  if (puzzle.date > today()) return say("result.counts_later", { day: dayText(puzzle.date) });
  const { alive } = streak(streakOf(puzzle));
  const isLatest = alive.findLast((day) => day <= today()) === puzzle.date;
  return isLatest && say("result.streak", { count: alive.length });
}

function lossLines({ kind, play: { puzzle, banked } }) {
  if (kind !== "run") return [say("result.retry")];
  const score = records(puzzle.game, puzzle.level).best_score;
  const best = banked === score ? "result.new_best_run" : "result.best_run";
  const over = say("result.run_over", { stage: puzzle.stage, count: banked });
  return score === null ? [over] : [over, say(best, { score, level: shelfText(puzzle) })];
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
  const lead = dotted(name, level ? levelName(level) : shelfOf(play) && shelfText(puzzle));
  if (kind === "run") {
    const feat = dotted(say("share.stage", puzzle), say("share.points", { count: banked }));
    return dotted(lead, feat, publicLink(game.name, { level, free: 1 }));
  }
  const moves = game.summary?.(puzzle, { answer });
  const help = game.hints && say(hints ? "share.hints" : "share.no_hints", { count: hints });
  return dotted(lead, timeText(ms), moves, help, publicLink(...addressOf(play)));
}
