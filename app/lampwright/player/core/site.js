// What the server said about the site, and the addresses of its pages.

import { language, say } from "./words.js";

const {
  name: siteName,
  root,
  games,
  levels,
  languages,
  hosts,
  maxStage,
  status,
  tool,
  daily,
} = document.body.dataset;

export const site = {
  name: siteName,
  root,
  games: games.split(" "),
  levels: levels.split(" "),
  languages: languages.split(" "),
  tool,
  hosts: hosts.split(" "),
  maxStage: Number(maxStage),
  status: Number(status),
  daily: JSON.parse(daily),
  embedded: document.documentElement.classList.contains("embedded"),
};

const here = new URLSearchParams(location.search);

export const DEFAULT_LEVEL = "medium";

const gameModule = (game, file) => import(`../games/${game}/${file}.js`);

/** A module that the server writes from the solver's own catalogue. */
const wordedModule = (game, file) => import(`../languages/${language}/${game}/${file}.js`);

/** Loads a game's module. docs/player.md lists what it exports. */
export async function loadGame(name) {
  const [module, techniques] = await Promise.all([
    gameModule(name, "game"),
    wordedModule(name, "techniques"),
  ]);
  return {
    ...module,
    name,
    title: say(`${name}.title`),
    tagline: say(`${name}.tagline`),
    techniques: techniques.default,
  };
}

/** The rules, and then a lesson for each technique. */
export async function loadLessons(name) {
  const modules = await Promise.all([
    gameModule(name, "first-lesson"),
    wordedModule(name, "lessons"),
  ]);
  return modules.flatMap((module) => module.default);
}

export function setTitle(...parts) {
  document.title = [...parts, site.name].join(" · ");
}

/** Posts a message to the page that frames this one. */
export const tellHost = (type, fields, origin = "*") =>
  parent.postMessage({ source: "lampwright", type, ...fields }, origin);

/** An address to give to other people. */
export function publicLink(path, query = {}) {
  const url = new URL(`${root}/${path}`, location.origin);
  for (const [key, value] of Object.entries(query)) if (value) url.searchParams.set(key, value);
  return url.href;
}

/**
 * An address to go to from here, in the language that this one names. An embed stays an embed, in
 * the theme and with the player that its host chose.
 */
export function link(path, query = {}) {
  const framing = site.embedded && {
    embed: 1,
    theme: here.get("theme"),
    player: here.get("player"),
  };
  return publicLink(path, { ...query, ...framing, language: here.get("language") });
}

/** The attributes of a link to a page that is not for framing, which an embed opens in a new tab. */
export const outward = (path) => ({
  href: publicLink(path, { language: here.get("language") }),
  target: site.embedded && "_blank",
});
