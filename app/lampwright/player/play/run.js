// Carries a run from stage to stage.

import { site } from "../core/site.js";
import { stockFree, takeFree } from "../offline/stock.js";

const BETWEEN_STAGES_MS = 800;
const RETRY_SECONDS = [5, 15, 60, 300];

/** `attempt(action)` runs an action where the player can see it, and gives whether it worked. */
export function followRun(session, attempt) {
  const { game, level } = session.play.puzzle;
  const nextStage = () => Math.min(session.play.puzzle.stage + 1, site.maxStage);
  let fetchedFor, retry;

  /** Fetches each stage while the one before it is played, so that nobody waits for it. */
  function prefetch() {
    if (fetchedFor === session.play.attempt) return;
    fetchedFor = session.play.attempt;
    stockFree(game, level, nextStage()).catch(() => {});
  }

  async function beginNextStage() {
    const cleared = session.play.attempt;
    const puzzle = await takeFree(game, level, nextStage());
    if (session.play.attempt === cleared) session.restart(puzzle);
  }

  async function advance(failures = 0) {
    clearTimeout(retry);
    if (!session.play.result?.won || (await attempt(beginNextStage))) return;
    if (failures < RETRY_SECONDS.length)
      retry = setTimeout(() => advance(failures + 1), RETRY_SECONDS[failures] * 1000);
  }

  session.addEventListener("change", prefetch);
  session.addEventListener("finish", () => setTimeout(advance, BETWEEN_STAGES_MS));
  addEventListener("online", () => advance());
  if (session.play.result) advance();
  else prefetch();
}
