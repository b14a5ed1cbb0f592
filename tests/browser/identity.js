// Plays random lives against the player's own modules and the real server. See test_identity.py.
/* global window, addEventListener, removeEventListener */
async ({ seed, steps, puzzles, others }) => {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const realFetch = (window.realFetch ??= window.fetch.bind(window));
  const direct = async (path, token, body) => {
    const options = { method: body ? "POST" : "GET", body: JSON.stringify(body) };
    const headers = { Authorization: `Bearer ${token}` };
    const reply = await realFetch(`/v1/${path}`, { ...options, headers });
    if (!reply.ok) throw new Error(`${path} gave ${reply.status}`);
    return reply.json();
  };

  // The working token of every player that the server has made.
  const tokens = new Map(others.map(({ id, token }) => [id, token]));
  let failures = 0.15;
  window.fetch = async (address, options) => {
    if (random() < failures / 2) throw new TypeError("dropped");
    const reply = await realFetch(address, options);
    if (reply.ok && /players$|me\/token$/.test(address)) {
      const { id, token } = await reply.clone().json();
      tokens.set(id, token);
    }
    if (random() < failures / 2) throw new TypeError("reply lost");
    return reply;
  };

  // Any edition in a path gives the same files, so each tab gets modules of its own.
  async function openTab() {
    const names = ["core/words", "account/identity", "saved/player", "saved/storage", "play/wins"];
    const folder = `/player/${Math.random().toString(16).slice(2)}`;
    const modules = await Promise.all(names.map((name) => import(`${folder}/${name}.js`)));
    await modules[0].loadLanguage(["en"]);
    return Object.assign({}, ...modules);
  }

  localStorage.clear();
  const tabs = await Promise.all([openTab(), openTab()]);
  const saved = (name) => JSON.parse(localStorage.getItem(`lampwright:${name}`));
  const owners = new Map(); // By puzzle. A guest's solves go to the first player who comes.
  const seen = new Set();
  function settle() {
    const player = saved("player")?.id;
    for (const [id, owner] of owners) if (!owner && player) owners.set(id, player);
  }
  addEventListener("storage", settle);

  const events = {
    solve(tab) {
      const { solution, ...puzzle } = puzzles.pop();
      const attempt = crypto.randomUUID();
      const play = { puzzle, attempt, answer: solution, ms: 60_000, hints: 0, banked: 0, seed: null };
      // A tab that has been cut off is about to be loaded again, and its solve must reach nobody.
      if (!tab.isStale()) owners.set(puzzle.id, saved("player")?.id);
      tab.enterWin({ ...play, series: "lightsout/easy", begun: null }, 0, false);
    },
    signUp: (tab) => tab.signUp("Ada"),
    async arrive(tab) {
      const [id, token] = pick([...tokens]);
      await tab.arrive({ id, name: "Bob", token }, tab.displacedBy({ id }));
    },
    leave: (tab) => tab.knownPlayer() && tab.leave(tab.knownPlayer()),
    async lockOut() {
      const { id } = saved("player") ?? {};
      if (id) tokens.set(id, (await direct("me/token", tokens.get(id), {})).token);
    },
  };
  const kinds = ["solve", "solve", "solve", "signUp", "arrive", "arrive", "leave", "lockOut"];

  for (let step = 0; step < steps; step++) {
    const chosen = tabs.map(() => pick(kinds));
    if (chosen.every((kind) => kind === "lockOut")) chosen[0] = "solve";
    const before = saved("player")?.id;
    const run = async (tab, index) => {
      // One tab's event falls somewhere within the other's.
      for (let wait = index * Math.floor(random() * 4); wait > 0; wait--) await realFetch("/healthz");
      seen.add(`${chosen[index]} ${tab.isLockedOut() ? "locked" : tab.knownPlayer() ? "member" : "guest"}`);
      try {
        await events[chosen[index]](tab);
      } catch (error) {
        if (!("refusal" in error)) throw error;
      }
    };
    await Promise.all(tabs.map(run));
    const mayGo = chosen.some((kind) => ["arrive", "leave"].includes(kind));
    if (before && !mayGo && saved("player")?.id !== before) throw new Error("the player was lost");
    for (const [index, tab] of tabs.entries())
      if (tab.isStale() && random() < 0.7) tabs[index] = await openTab();
  }

  // With a sound network, each player comes back to this browser and sends what it holds of theirs.
  failures = 0;
  for (const [id, token] of tokens) {
    const tab = await openTab();
    await tab.arrive({ id, name: "Bob", token }, tab.displacedBy({ id }));
    await (tab.isStale() ? await openTab() : tab).sendProgress();
  }
  removeEventListener("storage", settle);
  const players = [];
  for (const [id, token] of tokens) {
    const { solves, progress } = await direct("me/export", token);
    players.push({
      played: [...owners].filter(([, owner]) => owner === id).map(([puzzle]) => puzzle),
      solves: solves.map(({ puzzle }) => puzzle),
      marks: progress.solved,
      count: Object.values(progress.counts).flatMap(Object.values).reduce((a, b) => a + b, 0),
    });
  }
  return { players, seen: [...seen] };
};
