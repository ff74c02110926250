import { rmSync } from "node:fs";
import { join } from "node:path";
import type { AssignmentResult, ClassResult } from "../../judge/workflows/class/results.ts";
import { echoCases, folderOf, interleaved, JUDGE, repeated, timed, type Figure, type Row } from "./tools.ts";
import { MOST_CLASS_MB, Usage } from "./usage.ts";

const [STUDENTS, CASES] = [300, 20];
/** There are so many that the judge's own start does not count against the one solution. */
const CASES_OF_ONE = 1000;

/** No two are the same, or the cache would judge them as one. */
const handIn = (at: number): string =>
  `const line${at}: string = require("fs").readFileSync(0, "utf8");\nconsole.log(line${at});\n`;

const emptyCache = (root: string): void => rmSync(join(root, ".judge"), { recursive: true, force: true });

async function costOfARun(): Promise<Figure> {
  const course = folderOf({
    ...echoCases(CASES),
    ...repeated(STUDENTS, (at) => ({ [`class/student-${at}.ts`]: handIn(at) })),
  });
  const alone = folderOf({ ...echoCases(CASES_OF_ONE), "solutions/p/one.ts": handIn(0) });
  const usage = new Usage();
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

const EXERCISES = ["one", "two", "three", "four", "five"];
/** With few cases, finding each file's exercise counts for most. */
const CASES_OF_EXERCISE = 5;

async function costOfAnAssignment(): Promise<Figure> {
  const files = EXERCISES.flatMap((id, place) => [
    { [`problems/${id}/problem.yaml`]: `samples:\n  - { input: 0, output: ${place} }\n` },
    repeated(CASES_OF_EXERCISE - 1, (at) => ({
      [`cases/${id}/${at}.in`]: `${at + 1}\n`,
      [`cases/${id}/${at}.ans`]: `${at + 1 + place}\n`,
    })),
    repeated(STUDENTS, (at) => ({
      [`class/student-${at}/ex${place + 1}.py`]: `n${at} = int(input())\nprint(n${at} + ${place})\n`,
    })),
  ]);
  const contest = { "contests/week/contest.yaml": `scoring: points\nproblems: [${EXERCISES.join(", ")}]\n` };
  const course = folderOf(Object.assign(contest, ...files));
  const usage = new Usage();
  async function together(): Promise<number> {
    emptyCache(course);
    const { ms, stdout } = await usage.of(course, ["grade", "week", "class", "--jobs", "2", "--json"]);
    const { totals, points } = JSON.parse(stdout) as AssignmentResult;
    if (totals.some(({ score }) => score !== points)) throw new Error("Some hand-ins do not pass.");
    return ms;
  }
  async function apart(): Promise<number> {
    emptyCache(course);
    let total = 0;
    for (const [place, id] of EXERCISES.entries())
      total += (
        await timed(course, [...JUDGE, "grade", id, "class", "--file", `ex${place + 1}.py`, "--jobs", "2"])
      ).ms;
    return total;
  }
  return usage.withPeak(await interleaved(1, together, apart), MOST_CLASS_MB);
}

export const CLASS: readonly Row[] = [
  { name: "a run, grading 300 students on 20 cases / judging one solution", must: 1.2, measure: costOfARun },
  {
    name: "an assignment of 5 problems for 300 students / five gradings",
    must: 1.2,
    measure: costOfAnAssignment,
  },
];
