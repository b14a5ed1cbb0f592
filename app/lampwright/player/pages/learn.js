// The list of lessons, and the page of each.

import { card, h, stars } from "../core/dom.js";
import { link, loadGame, loadLessons, setTitle, site } from "../core/site.js";
import { say } from "../core/words.js";
import { isLearnt } from "../saved/profile.js";
import { lessonView } from "../table/lesson.js";
import { errorPage } from "./frame.js";
import { doneBadge, linkList, pageTitle } from "./parts.js";

const lessonLink = (game, lesson) => link(`learn/${game.name}/${lesson.name}`);

export async function page(_, gameName, lessonName) {
  if (gameName) return lessonPage(await loadGame(gameName), lessonName);
  setTitle(say("site.lessons"));
  const hero = h("div.hero.row", pageTitle(say("learn.length"), say("learn.title")));
  return h("div.page", hero, h("div.columns", await Promise.all(site.games.map(courseCard))));
}

async function courseCard(gameName) {
  const game = await loadGame(gameName);
  const lessons = await loadLessons(game);
  const line = (lesson) => ({
    href: lessonLink(game, lesson),
    name: lesson.title,
    detail: lesson.stars && stars(lesson.stars),
    status: isLearnt(game, lesson) && doneBadge(say("learn.done")),
  });
  const done = lessons.filter((each) => isLearnt(game, each)).length;
  const tally = say("learn.progress", { done, total: lessons.length });
  return card(game.title, tally, linkList(lessons.map(line)));
}

async function lessonPage(game, name) {
  const lessons = await loadLessons(game);
  const index = lessons.findIndex((lesson) => lesson.name === name);
  if (index < 0) return errorPage(404);
  const [lesson, next] = lessons.slice(index);
  setTitle(lesson.title, game.title);
  const aside = h("a.button.quiet", { href: link("learn") }, say("learn.all"));
  const practice = link(game.name, { ...lesson.practice, free: 1 });
  const after = [
    h("a.button.primary", { href: practice }, say("learn.practise")),
    next && h("a.button", { href: lessonLink(game, next) }, say("learn.next")),
    aside,
  ];
  return lessonView(game, lesson, { aside, after });
}
