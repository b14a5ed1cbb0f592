// What the server said about this page, and the addresses of the others.

const { root, games, levels, game, puzzle } = document.body.dataset;

export const site = {
  root,
  titles: new Map(JSON.parse(games)),
  levels: levels.split(" "),
  game,
  puzzle,
  embedded: document.documentElement.classList.contains("embedded"),
};

export const DEFAULT_LEVEL = "medium";

/** Loads a game's module. docs/player.md lists what it exports. */
export async function loadGame(name) {
  const module = await import(`../games/${name}/game.js`);
  return { ...module, name, title: site.titles.get(name) };
}

/** An address to give to other people. */
export function publicLink(path, query = {}) {
  const url = new URL(`${root}/${path}`, location.origin);
  for (const [key, value] of Object.entries(query)) if (value) url.searchParams.set(key, value);
  return url.href;
}

/** An address to go to from here: an embed stays an embed, in the theme that its host chose. */
export function link(path, query = {}) {
  const theme = new URLSearchParams(location.search).get("theme");
  return publicLink(path, site.embedded ? { ...query, embed: 1, theme } : query);
}
