// Files for the press, on the paper that the editor last picked.

import { download } from "../../core/export.js";
import { preference, setPreference } from "../../saved/profile.js";
import { field, select } from "../parts.js";
import { editor } from "./key.js";

const PAPERS = [
  ["a4", "A4"],
  ["letter", "US Letter"],
  ["a5", "A5"],
  ["6x9", "6 × 9 inches"],
  ["11x17", "Tabloid"],
];

export const paper = () => preference("desk/paper") ?? PAPERS[0][0];

export function paperField() {
  const onchange = ({ target }) => setPreference("desk/paper", target.value);
  return field("Paper", select(PAPERS, paper(), { onchange }));
}

export const saveFile = (notices, name, path) =>
  notices.attempt("file", "Making the file…", async () =>
    download(name, await editor("GET", path)),
  );
