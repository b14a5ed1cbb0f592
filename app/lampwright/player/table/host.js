// What an embed tells the page around it. Nothing here is private, so any host may hear it.

import { tellHost } from "../core/site.js";

export function reportHeight() {
  const { body } = document;
  const height = () => Math.ceil(body.getBoundingClientRect().height);
  new ResizeObserver(() => tellHost("height", { height: height() })).observe(body);
}

export function reportPlay(session) {
  let started;
  const about = ({ id, game, level, date = null, series }) => ({
    id,
    game,
    level,
    date,
    ...(series && { series }),
  });
  session.addEventListener("move", () => {
    const { attempt, puzzle } = session.play;
    if (started !== attempt) tellHost("started", about(puzzle));
    started = attempt;
  });
  session.addEventListener("finish", () => {
    const { puzzle, result, ms, hints } = session.play;
    if (result.won) tellHost("solved", { ...about(puzzle), time_ms: ms, hints });
  });
}
