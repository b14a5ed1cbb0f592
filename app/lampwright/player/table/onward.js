// Where a finish leads: to the times of others, to the next unsolved daily or to tomorrow, and to
// keeping a streak safe.

import { call } from "../core/api.js";
import { button, fill, h, icon } from "../core/dom.js";
import { link, outward, site } from "../core/site.js";
import { timeText, today } from "../core/time.js";
import { say } from "../core/words.js";
import { callAsPlayer, isLockedOut, isMe, knownPlayer, ownGroups } from "../saved/player.js";
import { firstWin } from "../saved/plays.js";
import { dailyTimes, preference, setPreference } from "../saved/profile.js";
import * as schedule from "../saved/series.js";
import { streak, streakOf } from "../saved/streaks.js";

const WORTH_KEEPING = 3;
const DECLINED = "keep/declined";

/** Its parts stay empty where the server cannot be reached, or has nothing to compare with. */
export function comparison(play) {
  const bars = h("dl.bars");
  const places = h("ul.places");
  call(`puzzles/${play.puzzle.id}/stats`).then(
    (stats) => fill(bars, timeBars(firstWin(play).ms, stats)),
    () => {},
  );
  ownGroups()
    .then((groups) => Promise.all(groups.map((group) => placeLine(group, play.puzzle.id))))
    .then((lines) => fill(places, lines));
  return [bars, places];
}

function timeBars(ms, { timed_solves, median_ms, expected_ms }) {
  // A lone time is the player's own.
  const others = { "result.median": timed_solves > 1 && median_ms, "result.expected": expected_ms };
  const times = [["result.you", ms], ...Object.entries(others).filter(([, time]) => time)];
  const longest = Math.max(...times.map(([, time]) => time));
  const bar = (time) => h("dd", { "--share": time / longest }, timeText(time));
  return times.length > 1 && times.map(([key, time]) => [h("dt", say(key)), bar(time)]);
}

async function placeLine({ id, name }, puzzle) {
  const reply = await callAsPlayer(`groups/${id}/table?puzzle=${puzzle}`).catch(() => null);
  const table = reply?.table ?? [];
  const standing = { place: table.findIndex(isMe) + 1, of: table.length };
  // A host's player exists only within the embed, so the group's page would not know them.
  const group = h("bdi", site.embedded ? name : h("a", outward(`groups/${id}`), name));
  return standing.place > 0 && h("li.row", group, " ", h("b", say("result.place", standing)));
}

/** The series with a puzzle today, this one's first. An embed keeps to what its host chose. */
function seriesAfter({ game, series }) {
  const isOn = (each) => each.first_day <= today() && schedule.latestPlanned(each) === today();
  const running = schedule.allKeptSeries().filter(isOn);
  const editors = running.map(({ name }) => name);
  const own = editors.filter((name) => name === series);
  if (site.embedded) return series ? own : schedule.levelSeries(game);
  return [...own, ...[game, ...site.games].flatMap(schedule.levelSeries), ...editors];
}

export function nextLine(puzzle) {
  const timeOf = dailyTimes();
  const next = seriesAfter(puzzle).find((name) => timeOf(name, today()) === null);
  if (next) {
    const label = h("span", h("small", say("result.next")), " ", schedule.seriesTitle(next));
    const href = link(...schedule.dailyAddress(next, today()));
    return h("a.button", { href }, label, icon("forward"));
  }
  // A series that is shown alone may have no puzzle tomorrow.
  if (site.embedded && puzzle.series) return null;
  const minutes = Math.ceil((new Date().setHours(24, 0, 0, 0) - Date.now()) / 60_000);
  return h("p", say("result.tomorrow", { hours: Math.floor(minutes / 60), minutes: minutes % 60 }));
}

/** Once it is declined, it stays away until the streak is more than twice as long. */
export function privateLinkAdvice(puzzle) {
  const { length } = streak(streakOf(puzzle)).alive;
  const isWanted = length >= WORTH_KEEPING && length > 2 * (preference(DECLINED) ?? 0);
  if (!isWanted || site.embedded || knownPlayer()?.hasLink || isLockedOut()) return null;
  return [
    h("small", say("result.keep")),
    h("a", { href: link("me") }, say("result.get_link")),
    button(say("common.not_now"), () => setPreference(DECLINED, length), { class: "quiet" }),
  ];
}
