// Where a finish leads: to the next unsolved daily or to tomorrow, and to keeping a streak safe.

import { fill, h, icon } from "../core/dom.js";
import { link, site } from "../core/site.js";
import { today } from "../core/time.js";
import { say } from "../core/words.js";
import { isLockedOut, knownPlayer } from "../saved/player.js";
import { dailyTimes, preference, seriesOf, setPreference } from "../saved/profile.js";
import { allKeptSeries, latestPlanned, seriesPath, seriesTitle } from "../saved/series.js";
import { streak, streakOf } from "../saved/streaks.js";

const WORTH_KEEPING = 3;
const DECLINED = "keep/declined";
const TICK_MS = 20_000;

export function onward(session, { next, offer }) {
  function draw() {
    const { play, kind } = session;
    const leadsOn = play.result?.won && kind !== "run";
    // An element that has not changed stays, and so does the keyboard's focus on it.
    const show = (part, content) => {
      const fresh = h("div", {}, content);
      if (fresh.innerHTML !== part.innerHTML) fill(part, [...fresh.childNodes]);
    };
    show(next, leadsOn && nextLine(play.puzzle));
    show(offer, leadsOn && play.result.counted && linkOffer(play.puzzle, draw));
  }

  setInterval(draw, TICK_MS);
  return draw;
}

/** Today's, this game's first. An embed keeps to what its host chose. */
function dailiesAfter({ game, series }) {
  const date = today();
  const games = site.embedded ? [game] : new Set([game, ...site.games]);
  const levels = [...games].flatMap((name) =>
    site.levels.map((level) => ({
      name: seriesOf({ game: name, level }),
      title: `${say(`${name}.title`)} · ${say(`level.${level}`)}`,
      href: link(name, { level, date }),
    })),
  );
  const editors = allKeptSeries()
    .filter((each) => each.first_day <= date && latestPlanned(each) === date)
    .map((each) => ({
      name: each.name,
      title: seriesTitle(each),
      href: link(seriesPath(each.name), { date }),
    }));
  const own = editors.filter(({ name }) => name === series);
  if (site.embedded) return series ? own : levels;
  return [...own, ...levels, ...editors];
}

function nextLine(puzzle) {
  const [dailies, timeOf] = [dailiesAfter(puzzle), dailyTimes()];
  const daily = dailies.find(({ name }) => timeOf(name, today()) === null);
  if (daily)
    return h(
      "a",
      { class: "button", href: daily.href },
      h("span", {}, h("small", {}, say("result.next")), " ", daily.title),
      icon("forward"),
    );
  // A series that is shown alone may have no puzzle tomorrow.
  if (site.embedded && puzzle.series) return null;
  const minutes = Math.ceil((new Date().setHours(24, 0, 0, 0) - Date.now()) / 60_000);
  const left = { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
  return h("p", {}, say("result.tomorrow", left));
}

/** Once it is declined, it stays away until the streak is more than twice as long. */
function linkOffer(puzzle, redraw) {
  const { length } = streak(streakOf(puzzle)).days;
  const isWanted = length >= WORTH_KEEPING && length > 2 * (preference(DECLINED) ?? 0);
  if (!isWanted || site.embedded || knownPlayer()?.hasLink || isLockedOut()) return null;
  function onclick() {
    setPreference(DECLINED, length);
    redraw();
  }
  return [
    h("p", {}, say("result.keep")),
    h("a", { href: link("me") }, say("result.get_link")),
    h("button", { class: "quiet", onclick }, say("common.not_now")),
  ];
}
