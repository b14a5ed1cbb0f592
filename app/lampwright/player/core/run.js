// Carries a run from stage to stage.

import { newPlay } from "./plays.js";
import { fetchStageAfter } from "./sources.js";

const BETWEEN_STAGES_MS = 800;

/** Fetches each stage while the one before it is played, so that nobody waits for it. */
export function followRun(session, onTrouble) {
  let upcoming = {};

  function prefetch() {
    const { puzzle } = session.play;
    if (upcoming.after === puzzle.stage) return;
    upcoming = { after: puzzle.stage, puzzle: fetchStageAfter(puzzle).catch(() => null) };
  }

  async function advance() {
    const { attempt, puzzle, banked, result } = session.play;
    if (!result?.won) return;
    try {
      const next = (await upcoming.puzzle) ?? (await fetchStageAfter(puzzle));
      if (session.play.attempt !== attempt) return;
      upcoming = {};
      session.begin(newPlay(next, banked));
    } catch (error) {
      onTrouble(error, advance);
    }
  }

  prefetch();
  session.addEventListener("change", prefetch);
  session.addEventListener("finish", () => setTimeout(advance, BETWEEN_STAGES_MS));
}
