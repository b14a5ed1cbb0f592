// The setter's board as a page of its own. The draft is in the address, after the #, which a
// browser never sends to the server: /create#7x7:… draws it, and /create#play/7x7:… plays it.

import { fill, h } from "../../core/dom.js";
import { copy, download } from "../../core/export.js";
import { sizeText, toId } from "../../core/grid.js";
import { loadGame, publicLink, setTitle } from "../../core/site.js";
import { guideSections } from "../../table/guide.js";
import { noticeArea } from "../../table/notices.js";
import { draftOf } from "../drafts.js";
import { button, panel } from "../parts.js";
import { preview } from "../preview.js";
import { post } from "../server.js";
import { blank, fromId, GAME, puzzleOf, toPuzzLink } from "./draft.js";
import { toPng, toSvg } from "./picture.js";
import { setter } from "./setter.js";
import { FLAWS } from "./verdict.js";

const FIRST_SIDE = 7;
// Browsers refuse a page that changes its address too often.
const ADDRESS_AFTER_MS = 300;

export async function toolPage() {
  const game = await loadGame(GAME);
  const notices = noticeArea();
  const [, plays, id] = /^#?(play\/)?(.*)$/.exec(location.hash.replace(/%3a/i, ":"));
  // A link that is pasted into a sentence often takes the full stop with it.
  const rows = fromId(id.replace(/\W+$/, ""));
  const content =
    rows && plays
      ? playView(game, rows, notices)
      : drawView(game, rows ?? blank(FIRST_SIDE, FIRST_SIDE), notices);
  if (id && !rows)
    notices.show("link", "This link holds no whole board. Check that all of it was copied.");
  addEventListener("hashchange", () => location.reload());
  return h("div", {}, content, notices.element);
}

const topline = (title) => h("header", { class: "topline" }, h("h1", {}, title));

const warning = (text) => h("p", { class: "note flaw", role: "alert" }, text);

function playView(game, rows, notices) {
  const puzzle = puzzleOf(rows);
  const title = `A handmade ${sizeText(puzzle)} ${game.title}`;
  setTitle(title);
  const open = h("a", { class: "button", href: `#${toId(rows)}` }, "Open it on the setter’s board");
  const column = h("div", { class: "stack" }, guideSections(game, "h2"), open);
  const board = preview(game, puzzle, notices, draftOf(`play/${toId(rows)}`));
  const heading = topline(title);
  post("solve", { game: GAME, puzzle: toId(rows) }).then(
    ({ status }) => FLAWS[status] && heading.after(warning(`This board ${FLAWS[status]}.`)),
    () => heading.after(warning("This board could not be checked, so it may have no solution.")),
  );
  return [heading, h("div", { class: "bench" }, board, column)];
}

function drawView(game, firstRows, notices) {
  setTitle("Make a puzzle");
  const copied = h("div", { class: "stack", role: "status" });
  const flaw = h("div", { class: "flaws" });
  let timer, shownRows, status;

  /** A verdict may arrive after the link has been taken. */
  function warn() {
    const fault = status ? FLAWS[status] : "has not been checked";
    fill(flaw, copied.hasChildNodes() && fault && warning(`This draft ${fault}.`));
  }

  function onchange(rows, verdict) {
    status = verdict?.status;
    if (rows !== shownRows) fill(copied);
    warn();
    if (rows === shownRows) return;
    clearTimeout(timer);
    const keep = () => history.replaceState(null, "", `#${toId(rows)}`);
    if (shownRows) timer = setTimeout(keep, ADDRESS_AFTER_MS);
    shownRows = rows;
  }

  const copier = (words, textOf) =>
    button(words, async () => {
      const text = textOf(board.rows());
      const remark = (await copy(text)) ? "Copied:" : "Copy this:";
      fill(copied, h("small", {}, remark), h("code", { class: "copyable" }, text));
      warn();
      copied.scrollIntoView({ block: "nearest" });
    });
  const saver = (type, pictureOf) =>
    button(`Save ${type.toUpperCase()}`, async () =>
      download(`${GAME}.${type}`, await pictureOf(board.rows())),
    );
  const row = (...buttons) => h("div", { class: "buttons spread" }, buttons);
  const ending = panel(
    "Take it away",
    h("h2", {}, "Take it away"),
    row(
      copier("Link to play", (rows) => `${publicLink("create")}#play/${toId(rows)}`),
      copier("Link to edit", (rows) => `${publicLink("create")}#${toId(rows)}`),
    ),
    row(
      copier("Text", (rows) => rows.join("\n")),
      copier("Tatham ID", toId),
      copier("puzz.link", toPuzzLink),
    ),
    row(saver("png", toPng), saver("svg", toSvg)),
    flaw,
    copied,
    h("small", {}, "The link carries the whole board. The server keeps nothing."),
  );
  const board = setter(game, firstRows, { notices, ending, onchange });
  return [topline("Make a puzzle"), board.element];
}
