// An embed and the site around it, which hears of its height and may hand over a user's token.
//
// Any site can frame an embed, and could hand it a token of its own making. So a host's player has
// their own part of the storage: nothing that the browser played elsewhere reaches them, and
// two users of one computer never mix.

import { BRIEFLY, call } from "../core/api.js";
import { query, site, tellHost } from "../core/site.js";
import { isToken, lendPlayer } from "../saved/player.js";
import { addPrefix, announce } from "../saved/storage.js";
import { sync } from "../saved/sync.js";

const briefly = (promise) =>
  Promise.race([promise, new Promise((resolve) => setTimeout(resolve, BRIEFLY.timeout))]);

function askForToken() {
  return new Promise((resolve) => {
    addEventListener("message", ({ source, origin, data }) => {
      if (source === parent && data?.type === "token") resolve({ origin, token: data.token });
    });
    tellHost("ready");
  });
}

/** With no token that works, play is anonymous. */
export async function meetHost() {
  const height = () => Math.ceil(document.body.getBoundingClientRect().height);
  new ResizeObserver(() => tellHost("height", { height: height() })).observe(document.body);
  if (query.get("player") !== "1") return;
  const { origin, token } = (await briefly(askForToken())) ?? {};
  if (!token || origin === "null") return;
  const refuse = (reason) => tellHost("refused", { reason }, origin);
  if (![origin, "*"].some((each) => site.hosts.includes(each))) return refuse("origin");
  if (!isToken(token)) return refuse("token");
  try {
    const { id, name } = await call("me", { token, ...BRIEFLY });
    addPrefix(`hosted/${id}/`);
    lendPlayer({ id, name, token });
    announce("player");
  } catch ({ refusal }) {
    return refuse(refusal ? "token" : "network");
  }
  await briefly(sync());
}
