// This is `npm run bench [speed|scale] [text in a row's name]`. docs/reference/performance.md has the method and the
// figures.
import { errorMessage } from "../judge/core/errors.ts";
import type { Row } from "./bench/tools.ts";

const TABLES = new Map<string, () => Promise<readonly Row[]>>([
  [
    "speed",
    async () => [
      ...(await import("./bench/speed.ts")).SPEED,
      ...(await import("./bench/languages.ts")).LANGUAGES,
      ...(await import("./bench/functions.ts")).FUNCTIONS,
      ...(await import("./bench/scores.ts")).SCORES,
      ...(await import("./bench/class.ts")).CLASS,
      ...(await import("./bench/queue.ts")).QUEUE,
    ],
  ],
  [
    "scale",
    async () => [
      ...(await import("./bench/scale.ts")).SCALE,
      ...(await import("./bench/rounds.ts")).ROUNDS,
      ...(await import("./bench/import.ts")).IMPORT,
      ...(await import("./bench/pastes.ts")).PASTES,
      ...(await import("./bench/booklet.ts")).BOOKLET,
      ...(await import("./bench/similar.ts")).SIMILAR,
    ],
  ],
]);

/** Says whether the row reached what it must. */
async function report({ must, goal, atLeast, measure }: Row): Promise<boolean> {
  const { ratio, text } = await measure();
  const reaches = (bound: number): boolean => (atLeast ? ratio >= bound : ratio <= bound);
  const ofGoal = goal === undefined ? "" : `, goal ${goal} ${reaches(goal) ? "met" : "not met"}`;
  console.log(`  ${text}: ${reaches(must) ? `within ${must}${ofGoal}` : `MISSES ${must}`}`);
  return reaches(must);
}

const [table = "speed", filter = ""] = process.argv.slice(2);
try {
  const rows = (await TABLES.get(table)?.())?.filter(({ name }) => name.includes(filter)) ?? [];
  if (rows.length === 0)
    throw new Error("No row matches. Name a table, speed or scale, and then some text of a row.");
  for (const row of rows) {
    console.log(row.name);
    if (!(await report(row))) process.exitCode = 1;
  }
} catch (error) {
  console.error(`The benchmark failed, so there is no ratio.\n${errorMessage(error)}`);
  process.exit(1);
}
