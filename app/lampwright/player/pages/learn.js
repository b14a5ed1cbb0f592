// The list of lessons, and the page of each.

import { h, row, stars } from "../core/dom.js";
import { link, loadGame, loadLessons, setTitle, site } from "../core/site.js";
import { say } from "../core/words.js";
import { lessonView } from "../learn/lesson.js";
import { isLearnt } from "../saved/profile.js";
import { card, doneBadge } from "./parts.js";
import { errorPage } from "./trouble.js";

const loadCourse = (name) => Promise.all([loadGame(name), loadLessons(name)]);

const lessonLink = (game, lesson) => link(`learn/${game.name}/${lesson.name}`);

export async function learnPage(gameName, lessonName) {
  if (gameName) return lessonPage(...(await loadCourse(gameName)), lessonName);
  const courses = await Promise.all(site.games.map(loadCourse));
  setTitle(say("learn.name"));
  const eyebrow = h("p", { class: "eyebrow" }, say("learn.length"));
  return h(
    "div",
    { class: "learn" },
    h("div", { class: "hero" }, h("div", {}, eyebrow, h("h1", {}, say("learn.title")))),
    h("div", { class: "columns" }, courses.map(courseCard)),
  );
}

function courseCard([game, lessons]) {
  const line = (lesson) =>
    row(lessonLink(game, lesson), {
      name: lesson.title,
      detail: lesson.stars && stars(lesson.stars),
      status: isLearnt(game, lesson) && doneBadge(say("learn.done")),
    });
  const done = lessons.filter((lesson) => isLearnt(game, lesson)).length;
  const list = h("ul", { class: "levels" }, lessons.map(line));
  return card(game.title, say("learn.progress", { done, total: lessons.length }), list);
}

function lessonPage(game, lessons, name) {
  const index = lessons.findIndex((lesson) => lesson.name === name);
  if (index < 0) return errorPage(404);
  const [lesson, next] = lessons.slice(index);
  setTitle(lesson.title, game.title);
  const button = (label, href, look = "") => h("a", { class: `button ${look}`, href }, label);
  const practice = link(game.name, { ...lesson.practice, free: 1 });
  return lessonView(game, lesson, {
    aside: button(say("learn.all"), link("learn"), "quiet"),
    after: [
      button(say("learn.practise"), practice, "primary"),
      next && button(say("learn.next"), lessonLink(game, next)),
      button(say("learn.all"), link("learn"), "quiet"),
    ],
  });
}
