// From a daily to a recorded solve with the generated types, and without a cast.

import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

export async function play(baseUrl: string) {
  const client = createClient<paths>({ baseUrl });
  const { data: daily } = await client.GET("/v1/{game}/daily", {
    params: { path: { game: "lightsout" } },
  });
  const params = { path: { id: daily!.id } };

  const answer: components["schemas"]["SolveReport"]["answer"] = [];
  for (let turn = 0; turn < 100; turn++) {
    const { data: hint } = await client.POST("/v1/puzzles/{id}/hint", { params, body: { answer } });
    if (hint!.technique === "solved") break;
    answer.push(...hint!.place);
  }

  const body = { attempt: "typescript", answer, time_ms: 61_000 };
  const { data, error } = await client.POST("/v1/puzzles/{id}/solves", { params, body });
  if (data?.solves !== 1) throw new Error(error?.detail);
}
