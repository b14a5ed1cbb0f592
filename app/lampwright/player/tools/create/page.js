// The setter's board as a page of its own. The draft is in the address, after the #, which a
// browser never sends to the server: /create#7x7:… draws it, and /create#play/7x7:… plays it.

import { button, copy, download, fill, guideSections, h } from "../../core/dom.js";
import { puzzleOf, sizeText, toId } from "../../core/grid.js";
import { loadGame, publicLink, setTitle } from "../../core/site.js";
import { panel } from "../../pages/forms.js";
import { noticeArea } from "../../table/notices.js";
import { topline } from "../parts.js";
import { preview } from "../preview.js";
import { unsavedWork } from "../unsaved.js";
import { blank, fromId, GAME, toPuzzLink } from "./draft.js";
import { toPng, toSvg } from "./picture.js";
import { setter } from "./setter.js";
import { fetchVerdict, FLAWS } from "./verdict.js";

const FIRST_SIDE = 7;
// Browsers refuse a page that changes its address too often.
const ADDRESS_AFTER_MS = 300;

export async function page() {
  const game = await loadGame(GAME);
  const notices = noticeArea();
  const [, plays, id] = /^#?(play\/)?(.*)$/.exec(location.hash.replace(/%3a/i, ":"));
  // A link that is pasted into a sentence often takes the full stop with it.
  const rows = fromId(id.replace(/\W+$/, ""));
  const view = rows && plays ? playView : drawView;
  const content = view(game, rows ?? blank(FIRST_SIDE, FIRST_SIDE), notices);
  if (id && !rows)
    notices.show("link", "This link holds no whole board. Check that all of it was copied.");
  addEventListener("hashchange", () => location.reload());
  return h("div.stack", content, notices.element);
}

const warning = (text) => h("p.note.failure", { role: "alert" }, text);

function playView(game, rows, notices) {
  const puzzle = puzzleOf(rows);
  const id = toId(rows);
  const title = `A handmade ${sizeText(puzzle)} ${game.title}`;
  setTitle(title);
  const open = h("a.button", { href: `#${id}` }, "Open it on the setter’s board");
  const board = preview(game, puzzle, notices, unsavedWork(`play/${id}`));
  const heading = topline(title);
  fetchVerdict(id).then(
    ({ status }) => FLAWS[status] && heading.after(warning(`This board ${FLAWS[status]}.`)),
    () => heading.after(warning("This board could not be checked, so it may have no solution.")),
  );
  return [heading, h("div.bench.stack", board, h("div.stack", guideSections(game, "h2"), open))];
}

function drawView(game, rows, notices) {
  setTitle("Make a puzzle");
  const flaw = h("div");
  const copied = h("div", { role: "status" });
  let timer, status;

  /** A verdict may arrive after the link has been taken. */
  function warn() {
    const fault = status ? FLAWS[status] : "has not been checked";
    fill(flaw, copied.hasChildNodes() && fault && warning(`This draft ${fault}.`));
  }

  function onchange(next, verdict) {
    if (next !== rows) {
      fill(copied);
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState(null, "", `#${toId(next)}`), ADDRESS_AFTER_MS);
    }
    rows = next;
    status = verdict?.status;
    warn();
  }

  const copier = (words, textOf) =>
    button(words, async () => {
      const text = textOf(rows);
      const remark = (await copy(text)) ? "Copied:" : "Copy this:";
      fill(copied, h("small", remark), h("code.copyable", text));
      warn();
      copied.scrollIntoView({ block: "nearest" });
    });
  const saver = (words, type, pictureOf) =>
    button(words, async () => download(`${GAME}.${type}`, await pictureOf(rows)));
  const linkTo = (prefix) => () => `${publicLink("create")}#${prefix}${toId(rows)}`;
  const toText = () => rows.join("\n");
  const ways = [
    [copier("Link to play", linkTo("play/")), copier("Link to edit", linkTo(""))],
    [copier("Text", toText), copier("Tatham ID", toId), copier("puzz.link", toPuzzLink)],
    [saver("Save PNG", "png", toPng), saver("Save SVG", "svg", toSvg)],
  ].map((buttons) => h("div.buttons.spread", buttons));
  const remark = h("small", "The link carries the whole board. The server keeps nothing.");
  const ending = panel("Take it away", ways, flaw, copied, remark);
  return [topline("Make a puzzle"), setter(game, rows, { notices, ending, onchange })];
}
