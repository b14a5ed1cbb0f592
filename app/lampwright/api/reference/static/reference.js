// Starts Swagger UI, with examples that work as they stand.

const root = document.body.dataset.root;

const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.classList.toggle("dark-mode", isDark);

async function get(path) {
  const reply = await fetch(root + path);
  if (!reply.ok) throw new Error(`${path} answered ${reply.status}`);
  return reply.json();
}

// The document cannot know this bank's ids and series, so they are fetched, with a right answer.
async function useRealPuzzle(spec) {
  const { id } = await get("/v1/akari/daily?level=easy");
  const { series } = await get("/v1/series");
  const examples = { id, puzzle: id, name: series[0]?.name ?? "akari-easy" };
  for (const operation of Object.values(spec.paths).flatMap(Object.values)) {
    for (const parameter of operation.parameters) {
      if (parameter.name === "id" && operation.tags.includes("Groups")) continue;
      if (parameter.name in examples) parameter.example = examples[parameter.name];
    }
  }
  const { solution } = await get(`/v1/puzzles/${id}/solution`);
  spec.components.schemas.SolveReport.examples[0].answer = solution;
}

const spec = await get("/openapi.json");
await useRealPuzzle(spec).catch(() => {}); // The page must show during an outage too.
window.SwaggerUIBundle({
  spec,
  domNode: document.querySelector("main"),
  deepLinking: true,
  defaultModelsExpandDepth: 0, // Open, the list of schemas is a third of the page.
  tryItOutEnabled: true,
  validatorUrl: null,
});
