// Every sentence that the player shows, from the catalogue of one language in languages/.
//
// A message is a whole sentence or label that names its arguments in braces. One that depends on
// the argument `count` is an object with a form for each of the language's plural categories.
// A list of sentences is an array.

let catalogue, plurals, numbers;

/** The code of the language in use. */
export let language;

/** Takes the first of these languages that loads. With no network, not all of them are at hand. */
export async function loadLanguage([code, ...others]) {
  try {
    catalogue = (await import(`../languages/${code}.js`)).default;
  } catch (error) {
    if (!others.length) throw error;
    return loadLanguage(others);
  }
  language = document.documentElement.lang = code;
  plurals = new Intl.PluralRules(catalogue.locale);
  numbers = new Intl.NumberFormat(catalogue.locale, { useGrouping: false });
}

export function say(key, values = {}) {
  const message = catalogue[key];
  if (message === undefined) throw new Error(`the catalogue has no message ${key}`);
  if (Array.isArray(message)) return message;
  const text = typeof message === "string" ? message : message[plurals.select(values.count)];
  return text.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? numbers.format(values[name]) : values[name],
  );
}

/** Puts sentences one after another, with a space only where the language has one. */
export const sentences = (...all) => all.filter(Boolean).join(say("between_sentences"));

export const levelName = (level) => say(`level.${level}`);

/** Joins the parts of a label, leaving out those that are missing. */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** A puzzle's own title and author, or "" if it has neither. */
export const credit = ({ title, author }) =>
  dotted(title, author && say("series.author", { author }));
