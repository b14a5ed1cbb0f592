// The dailies that a player's times and a group's tables can be shown for.

import { fetchAllSeries } from "../core/api.js";
import { link, site } from "../core/site.js";
import { say } from "../core/words.js";
import { seriesOf } from "../saved/profile.js";
import { seriesTitle } from "../saved/series.js";

/** Each has its `name` on the server, the name that it is `saved` under, a `title` and an `address`. */
export async function dailyChoices() {
  const levels = site.games.flatMap((game) =>
    site.levels.map((level) => ({
      name: `${game}-${level}`,
      saved: seriesOf({ game, level }),
      title: `${say(`${game}.title`)} · ${say(`level.${level}`)}`,
      isLevel: true,
      address: (date) => link(game, { level, date }),
    })),
  );
  const series = await fetchAllSeries().catch(() => []);
  const others = series.map(({ name, slug, title }) => ({
    name,
    slug,
    saved: name,
    title: seriesTitle({ title }),
    address: (date) => link(`s/${slug}`, { date }),
  }));
  return [...levels, ...others];
}
