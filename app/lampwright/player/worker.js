// The service worker. It keeps one release's files and its page, and serves the page when the
// server cannot be reached. Games are in localStorage, so replacing these files never touches one.
// The server puts RELEASE, {edition, files, sections, branding}, in front of this script.

const SCOPE = self.registration.scope;
const PREFIX = `files ${SCOPE} `;
const CACHE = PREFIX + RELEASE.edition;
const PAGE_TIMEOUT_MS = 3000;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  const [section] = request.url.slice(SCOPE.length).split(/[/?#]/);
  const isEmbed = new URL(request.url).searchParams.get("embed") === "1";
  if (section === "player") event.respondWith(file(request));
  else if (section === "site") event.respondWith(branding(request));
  else if (request.mode === "navigate" && RELEASE.sections.includes(section) && !isEmbed)
    event.respondWith(page(request));
});

/** Of the files under languages/, only those of the language in this script's address are kept. */
function isNeeded(name) {
  const [folder, code] = name.split(/[/.]/);
  return (
    folder !== "languages" || code === (new URL(location).searchParams.get("language") ?? "en")
  );
}

/** During an upgrade, a server of another release may answer. Then the next visit tries again. */
async function install() {
  const addresses = RELEASE.files
    .filter(isNeeded)
    .map((name) => `${SCOPE}player/${RELEASE.edition}/${name}`);
  const cache = await caches.open(CACHE);
  async function keep(address) {
    const response = await fetch(address);
    if (response.headers.get("Lampwright-Edition") !== RELEASE.edition)
      throw new Error(`${address} is not of this release`);
    await cache.put(address, response);
  }
  await Promise.all([SCOPE, ...addresses].map(keep));
  await cache.addAll(RELEASE.branding).catch(() => {});
  await self.skipWaiting();
}

/** Spares the release before this one, whose page may still be open. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

const file = async (request) =>
  (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

/** The operator's logo and accent, which can change within a release. */
const branding = (request) =>
  fetch(request).catch(
    async () => (await caches.match(request, { ignoreVary: true })) ?? Response.error(),
  );

/** The server's page if it comes soon, since that is how a new release arrives. */
async function page(request) {
  const fresh = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PAGE_TIMEOUT_MS));
  const response = await Promise.race([fresh, late]).catch(() => null);
  if (response && response.status < 500) return response;
  return (await caches.match(SCOPE, { cacheName: CACHE, ignoreVary: true })) ?? fresh;
}
