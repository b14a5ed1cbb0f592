// A game's own page: the choice of puzzle, the archive and the rules.

import { knowsTimes } from "../core/api.js";
import { fill, h, row, STAR_COUNTS } from "../core/dom.js";
import { sizeText } from "../core/grid.js";
import { link, loadGame, setTitle, site } from "../core/site.js";
import { dayText, timeText, today } from "../core/time.js";
import { say } from "../core/words.js";
import { addressOf } from "../play/sources.js";
import { allPlays, bookmarked, isUnderWay, shelfFor } from "../saved/plays.js";
import { preference, records, setPreference } from "../saved/profile.js";
import { keptSeries, seriesTitle } from "../saved/series.js";
import { guideSections } from "../table/guide.js";
import { calendar } from "./calendar.js";
import { embedOffer } from "./embed.js";
import { card, coverArt, dailyDates, dailyLink, levelLink, live, offlineNote } from "./parts.js";

const MINUTES = [1, 2, 5, 10];

export async function menuPage(name) {
  const [game, day] = await Promise.all([loadGame(name), dailyDates(name)]);
  setTitle(game.title);
  const levels = (draw) => live(h("ul", { class: "levels" }), () => site.levels.map(draw));
  const dailies = levels((level) => dailyLink(game, level, day.date));
  const free = [
    levels((level) => freeLink(game, level)),
    game.sizes && [orderForm(game), byTime(game)],
  ];
  return h(
    "div",
    { class: "menu" },
    h(
      "div",
      { class: "banner" },
      h("div", {}, h("h1", {}, game.title), h("p", {}, game.tagline)),
      coverArt(game),
    ),
    offlineNote(day),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        card(say("menu.today"), dayText(day.date), dailies),
        card(say("common.free_play"), game.score ? say("menu.stages") : say("menu.endless"), free),
      ),
      h(
        "div",
        { class: "stack" },
        day.first && card(say("menu.archive"), say("menu.every_daily"), calendar({ game }, day)),
        live(h("div", { class: "optional" }), () => unfinished(game)),
      ),
    ),
    h("h2", {}, say("common.how_to_play")),
    guideSections(game, "h3"),
    h("p", {}, h("a", { href: link("learn") }, say("common.techniques"))),
    embedOffer(
      game.name,
      say("menu.daily", { game: game.title }),
      say("menu.embed", { game: game.title }),
    ),
  );
}

function recordOn(game, shelf) {
  const { solved, best_ms, best_score } = records(game.name, shelf);
  const best = game.score ? best_score : best_ms && timeText(best_ms);
  const tally = say(best ? "menu.solved_and_best" : "menu.solved", { count: solved, best });
  return solved > 0 && h("small", { class: "record" }, " ", tally);
}

function freeLink(game, level) {
  const goesOn = isUnderWay(bookmarked(game.name, { level }));
  const verb = goesOn
    ? say("common.continue")
    : game.score
      ? say("run.another")
      : say("puzzle.another");
  return levelLink(game, level, { free: 1 }, h("span", {}, verb), recordOn(game, level));
}

/** Free play by size and stars. */
function orderForm(game) {
  const name = `${game.name}/order`;
  const order = { size: game.sizes[1], stars: "3", ...preference(name) };
  const play = h("a", { class: "button primary" }, say("common.play"));
  const drawRecord = () => recordOn(game, shelfFor(order));
  const record = live(h("p"), drawRecord);
  function aim() {
    play.href = link(game.name, { ...order, free: 1 });
    fill(record, drawRecord());
  }
  function field(key, label, values, textOf) {
    function onchange({ target }) {
      order[key] = target.value;
      setPreference(name, order);
      aim();
    }
    const option = (value) =>
      h("option", { value, selected: String(value) === order[key] }, textOf(value));
    return h("label", {}, label, h("select", { onchange }, values.map(option)));
  }
  aim();
  return h(
    "div",
    { class: "order", role: "group", "aria-label": say("menu.order") },
    field("size", say("menu.size"), game.sizes, (size) => size.replace("x", "×")),
    field("stars", say("menu.stars"), STAR_COUNTS, (count) => say("common.stars", { count })),
    play,
    record,
  );
}

/** Free play by time. It stays empty until the server can offer that. */
function byTime({ name }) {
  const offer = h("div");
  const choice = (count) =>
    h(
      "a",
      { class: "button", href: link(name, { seconds: count * 60, free: 1 }) },
      say("menu.minutes", { count }),
    );
  const label = say("menu.by_time");
  const choices = h(
    "div",
    { class: "order times", role: "group", "aria-label": label },
    h("p", {}, label),
    MINUTES.map(choice),
  );
  knowsTimes(name).then(
    (isKnown) => isKnown && fill(offer, choices),
    () => {},
  );
  return offer;
}

/** The games under way that no other link on this page continues. */
function unfinished(game) {
  const isLinked = ({ puzzle, choice }) =>
    choice?.level
      ? bookmarked(game.name, choice)?.puzzle.id === puzzle.id
      : puzzle.date === today() && !puzzle.series;
  const plays = allPlays().filter(
    (play) => play.puzzle.game === game.name && isUnderWay(play) && !isLinked(play),
  );
  function line(play) {
    const { level, date, series } = play.puzzle;
    const size = sizeText(play.puzzle);
    const detail = date ? dayText(date, { day: "numeric", month: "short" }) : level && size;
    const status = h("span", {}, timeText(play.ms));
    return row(link(...addressOf(play)), {
      name: level ? say(`level.${level}`) : (seriesTitle(keptSeries(series)) ?? size),
      detail,
      status,
    });
  }
  const list = h("ul", { class: "levels" }, plays.map(line));
  return plays.length > 0 && card(say("menu.unfinished"), say("menu.go_on"), list);
}
