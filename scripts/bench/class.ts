import { rmSync } from "node:fs";
import { join } from "node:path";
import type { ClassResult } from "../../judge/workflows/class/results.ts";
import { echoCases, folderOf, interleaved, JUDGE, repeated, timed, type Figure, type Row } from "./tools.ts";
import { Usage } from "./usage.ts";

const [STUDENTS, CASES] = [300, 20];
/** There are so many that the judge's own start does not count against the one solution. */
const CASES_OF_ONE = 1000;

/** No two are the same, or the cache would judge them as one. */
const handIn = (at: number): string =>
  `const line${at}: string = require("fs").readFileSync(0, "utf8");\nconsole.log(line${at});\n`;

async function costOfARun(): Promise<Figure> {
  const course = folderOf({
    ...echoCases(CASES),
    ...repeated(STUDENTS, (at) => ({ [`class/student-${at}.ts`]: handIn(at) })),
  });
  const alone = folderOf({ ...echoCases(CASES_OF_ONE), "solutions/p/one.ts": handIn(0) });
  const usage = new Usage();
  const emptyCache = (root: string): void => rmSync(join(root, ".judge"), { recursive: true, force: true });
  async function grading(): Promise<number> {
    emptyCache(course);
    const { ms, stdout } = await usage.of(course, ["grade", "p", "class", "--jobs", "2", "--json"]);
    const right = (JSON.parse(stdout) as ClassResult).submissions.filter(({ verdict }) => verdict === "AC");
    if (right.length !== STUDENTS) throw new Error(`Only ${right.length} hand-ins pass.`);
    return ms / (STUDENTS * CASES);
  }
  async function judging(): Promise<number> {
    emptyCache(alone);
    return (await timed(alone, [...JUDGE, "p", "--jobs", "2", "--sandbox", "on"])).ms / CASES_OF_ONE;
  }
  return usage.withPeak(await interleaved(1, grading, judging));
}

export const CLASS: readonly Row[] = [
  { name: "a run, grading 300 students on 20 cases / judging one solution", must: 1.2, measure: costOfARun },
];
