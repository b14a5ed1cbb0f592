// A streak's figures, and a lamp for each of the last seven days.

import { figures, h } from "../core/dom.js";
import { link } from "../core/site.js";
import { addDays, dayText } from "../core/time.js";
import { say } from "../core/words.js";
import { addressOf } from "../play/sources.js";
import { solvedCount, solvedIn } from "../saved/profile.js";
import { runsOn } from "../saved/series.js";
import { streak, streakOf } from "../saved/streaks.js";

/** Of an editor's series, or else of the levels' dailies. */
export function progress(date, series) {
  const { days, counted, longest, rescue } = streak(streakOf({ series: series?.name }));
  const lamp = (day) => {
    const lit = counted.has(day);
    const isOff = !lit && (!runsOn(series, day) || day < series?.first_day);
    const label = say(lit ? "home.day_solved" : isOff ? "series.day_off" : "home.day_unsolved", {
      day: dayText(day),
    });
    const initial = h(
      "span",
      { role: "img", "aria-label": label },
      dayText(day, { weekday: "narrow" }),
    );
    return h("li", { class: lit ? "lit" : isOff && "off" }, initial);
  };
  const week = [6, 5, 4, 3, 2, 1, 0].map((ago) => addDays(date, -ago));
  return h(
    "section",
    { class: "progress", "aria-label": say("home.progress") },
    figures({
      [say("figure.streak")]: days.length,
      [say("figure.longest")]: longest,
      [say("figure.solved")]: series ? solvedIn(series.name) : solvedCount(),
    }),
    h("ol", { class: "week", "aria-label": say("home.week") }, week.map(lamp)),
    rescue && h("a", { class: "note", href: link(...addressOf(rescue)) }, say("home.rescue")),
  );
}
