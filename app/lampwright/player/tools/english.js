// Wording for the desk and the setter's board, which are in English only.

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The server's "days.monday: too large" becomes "Monday: too large." */
export const sentence = (detail) =>
  capital(detail.replace(/^(puzzle: |days\.)/, "")).replace(/(?<![.?])$/, ".");
