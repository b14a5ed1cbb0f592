// A game's own page: the choice of puzzle, the archive and the rules.

import { call } from "../core/api.js";
import { card, fill, guideSections, h, select, STAR_COUNTS } from "../core/dom.js";
import { sizeText } from "../core/grid.js";
import { link, loadGame, setTitle, site } from "../core/site.js";
import { addDays, dayText, shortDayText, timeText, today } from "../core/time.js";
import { levelName, say } from "../core/words.js";
import { addressOf } from "../play/sources.js";
import { allPlays, bookmarked, isUnderWay, shelfFor } from "../saved/plays.js";
import { preference, records, setPreference } from "../saved/profile.js";
import { seriesTitle } from "../saved/series.js";
import { calendar } from "./calendar.js";
import { banner, currentDay, dailyList, embedOffer, linkList, live } from "./parts.js";

const MINUTES = [1, 2, 5, 10];

export async function page(name) {
  const [game, { date, number, note }] = await Promise.all([loadGame(name), currentDay(name)]);
  setTitle(game.title);
  const dailies = live(h("div"), () => dailyList(game, date));
  const free = [live(h("div"), () => freeList(game)), game.sizes && [bySize(game), byTime(game)]];
  const archive = number && calendar({ game: name }, addDays(date, 1 - number), date);
  const present = [
    card(say("menu.today"), dayText(date), dailies),
    card(say("common.free_play"), say(game.score ? "menu.stages" : "menu.endless"), free),
  ];
  const past = [archive, live(h("div"), () => unfinished(game))];
  const names = { game: game.title };
  return h(
    "div.page",
    banner(game, "h1"),
    note,
    h("div.columns", h("div.stack", present), h("div.stack", past)),
    h("h2", say("common.how_to_play")),
    guideSections(game, "h3"),
    h("p", h("a", { href: link("learn") }, say("common.techniques"))),
    embedOffer(name, say("menu.daily", names), say("menu.embed", names)),
  );
}

function recordOn(game, shelf) {
  const { solved, best_ms, best_score } = records(game.name, shelf);
  const best = game.score ? best_score : best_ms && timeText(best_ms);
  return solved > 0 && say(best ? "menu.solved_and_best" : "menu.solved", { count: solved, best });
}

function freeList(game) {
  const fresh = game.score ? "run.another" : "puzzle.another";
  const goesOn = (level) => isUnderWay(bookmarked(game.name, { level }));
  const line = (level) => ({
    href: link(game.name, { level, free: 1 }),
    name: levelName(level),
    detail: game.levels[level],
    record: recordOn(game, level),
    status: h("span", say(goesOn(level) ? "common.continue" : fresh)),
  });
  return linkList(site.levels.map(line));
}

/** Free play by size and stars. */
function bySize(game) {
  const name = `${game.name}/order`;
  const order = { size: game.sizes[1], stars: "3", ...preference(name) };
  const play = h("a.button.primary", say("common.play"));
  const record = h("p");
  function draw() {
    play.href = link(game.name, { ...order, free: 1 });
    return recordOn(game, shelfFor(order));
  }
  function field(key, options) {
    function onchange({ target }) {
      order[key] = target.value;
      setPreference(name, order);
      fill(record, draw());
    }
    return h("label", say(`menu.${key}`), select(options, order[key], { onchange }));
  }
  const sizes = game.sizes.map((size) => [size, size.replace("x", "×")]);
  const stars = STAR_COUNTS.map((count) => [String(count), say("common.stars", { count })]);
  const controls = [field("size", sizes), field("stars", stars), play, live(record, draw)];
  return h("div.order.field", { role: "group", "aria-label": say("menu.order") }, controls);
}

/** Free play by time. It stays empty until the server has learned how long puzzles take. */
function byTime({ name }) {
  const offer = h("div");
  const label = say("menu.by_time");
  function choice(count) {
    const href = link(name, { seconds: count * 60, free: 1 });
    return h("a.button", { href }, say("menu.minutes", { count }));
  }
  const group = { role: "group", "aria-label": label };
  const choices = h("div.order.times.field", group, h("small", label), MINUTES.map(choice));
  call(`${name}/stats`).then(
    ({ expected_ms }) => expected_ms && fill(offer, choices),
    () => {},
  );
  return offer;
}

/** The games under way that no other link on this page continues. */
function unfinished(game) {
  function isLinked({ puzzle, choice }) {
    if (choice?.level) return bookmarked(game.name, choice)?.puzzle.id === puzzle.id;
    return puzzle.date === today() && !puzzle.series;
  }
  function line(play) {
    const { level, date, series } = play.puzzle;
    const size = sizeText(play.puzzle);
    return {
      href: link(...addressOf(play)),
      name: level ? levelName(level) : ((series && seriesTitle(series)) ?? size),
      detail: date ? shortDayText(date) : level && size,
      status: h("span", timeText(play.ms)),
    };
  }
  const plays = allPlays().filter((play) => play.puzzle.game === game.name && isUnderWay(play));
  const lines = plays.filter((play) => !isLinked(play)).map(line);
  return lines.length > 0 && card(say("menu.unfinished"), say("menu.go_on"), linkList(lines));
}
