// Asks the browser not to erase what is saved, as Safari otherwise does after seven idle days.

import { site } from "../core/site.js";
import { daysBetween, today } from "../core/time.js";
import { preference, setPreference } from "./profile.js";

const ASKED = "persistence/asked";
// Most browsers decide in silence, by how much the site is used. Firefox asks the player.
const DAYS_BETWEEN = 7;

export function askToPersist() {
  if (site.embedded || daysBetween(preference(ASKED), today()) < DAYS_BETWEEN) return;
  setPreference(ASKED, today());
  navigator.storage?.persist?.().catch(() => {});
}
