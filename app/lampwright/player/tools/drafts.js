// Unfinished work, kept until the tab closes so that Back or a reload does not lose it.

const PREFIX = "lampwright-draft:";

/** Storage may be blocked or full. The work then lasts only as long as its view. */
function inStore(action) {
  try {
    return action(sessionStorage);
  } catch {
    return null;
  }
}

export const draftOf = (name) => ({
  read: () => inStore((store) => JSON.parse(store.getItem(PREFIX + name))),
  keep: (value) => inStore((store) => store.setItem(PREFIX + name, JSON.stringify(value))),
  drop: () => inStore((store) => store.removeItem(PREFIX + name)),
});

export const hasDrafts = (kind) =>
  inStore((store) => Object.keys(store).some((key) => key.startsWith(PREFIX + kind)));

export const dropDrafts = () =>
  inStore((store) => {
    for (const key of Object.keys(store)) if (key.startsWith(PREFIX)) store.removeItem(key);
  });
