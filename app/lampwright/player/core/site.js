// What the server said about the site, and the addresses of its pages.

import { language, say } from "./words.js";

const { dataset } = document.body;

export const site = {
  ...dataset,
  games: dataset.games.split(" "),
  levels: dataset.levels.split(" "),
  languages: dataset.languages.split(" "),
  hosts: dataset.hosts.split(" "),
  maxStage: Number(dataset.maxStage),
  status: Number(dataset.status),
  daily: JSON.parse(dataset.daily),
  embedded: document.documentElement.classList.contains("embedded"),
};

export const query = new URLSearchParams(location.search);

export const DEFAULT_LEVEL = "medium";

/** From a module that the server writes from the solver's own catalogue. */
const loadWorded = async (game, file) =>
  (await import(`../languages/${language}/${game}/${file}.js`)).default;

/** Loads a game's module. */
export async function loadGame(name) {
  const [module, techniques] = await Promise.all([
    import(`../games/${name}/game.js`),
    loadWorded(name, "techniques"),
  ]);
  const firstLesson = {
    name: "rules",
    title: say("learn.rules"),
    moral: say(`${name}.lesson.moral`),
    practice: { level: site.levels[0] },
    boards: [module.rulesBoard],
  };
  return { ...module, name, title: say(`${name}.title`), techniques, firstLesson };
}

/** The rules, and then a lesson for each technique. */
export async function loadLessons(game) {
  return [game.firstLesson, ...(await loadWorded(game.name, "lessons"))];
}

export function setTitle(...parts) {
  document.title = [...parts, site.name].join(" · ");
}

/** Gives null where the browser's storage is blocked or full, or holds what cannot be read. */
export function tryStorage(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export const reload = () => location.reload();

/** Posts a message to the page that frames this one. */
export const tellHost = (type, fields, origin = "*") =>
  parent.postMessage({ source: "lampwright", type, ...fields }, origin);

/** An address to give to other people. */
export function publicLink(path, parameters = {}) {
  const url = new URL(`${site.root}/${path}`, location.origin);
  for (const [key, value] of Object.entries(parameters))
    if (value) url.searchParams.set(key, value);
  return url.href;
}

/**
 * An address to go to from here, in the language that this one names. An embed stays an embed, in
 * the theme and with the player that its host chose.
 */
export function link(path, parameters) {
  const kept = site.embedded ? ["embed", "theme", "player", "language"] : ["language"];
  const inherited = Object.fromEntries(kept.map((key) => [key, query.get(key)]));
  return publicLink(path, { ...parameters, ...inherited });
}

/** The attributes of a link to a page that is not for framing, which an embed opens in a new tab. */
export const outward = (path) => ({
  href: publicLink(path, { language: query.get("language") }),
  target: site.embedded && "_blank",
});
