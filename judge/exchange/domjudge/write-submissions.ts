// DOMjudge submits the jury's solutions, and expects of each the one verdict that its folder names.
import { basename } from "node:path";
import { ascending } from "../../core/collections.ts";
import { hasFailed, type Verdict } from "../../core/verdict.ts";
import { grade } from "../../grade/grade.ts";
import type { Solution } from "../../program/solutions.ts";
import type { PlacedCase } from "../icpc/write-data.ts";
import { asItIs, observedResultsOf } from "../icpc/write-placement.ts";
import { putSubmissions } from "../icpc/write-submissions.ts";
import type { Writing } from "../icpc/writing.ts";

/** A solution that runs out of memory crashes there. */
const FOLDERS: Readonly<Partial<Record<Verdict, string>>> = {
  AC: "accepted",
  WA: "wrong_answer",
  TLE: "time_limit_exceeded",
  RE: "run_time_error",
  MLE: "run_time_error",
  OLE: "output_limit",
};

async function printsNothing({ services, cases }: Writing, solution: Solution, on: string): Promise<boolean> {
  const testCase = cases.find(({ name }) => name === on)!;
  const build = await services.build(solution);
  if (testCase.rules.kind !== "batch" || "failure" in build) return false;
  return (await grade(services, build.program, testCase)).run.stdout.size === 0;
}

/** `counted` are the cases that decide the verdict there, in their order. */
async function folderOf(writing: Writing, counted: readonly PlacedCase[], given: Solution): Promise<string> {
  // A slow solution would take the whole time limit on every later case, and none of those changes its folder.
  const stops = writing.problem.subtasks.length === 0 && !given.demands && !given.expectedScore;
  const observed = await observedResultsOf(writing, given, stops);
  const solution = asItIs(writing, given, observed);
  if (!observed) return solution.expected.map((verdict) => FOLDERS[verdict]).find(Boolean)!;
  const failures = new Map(observed.results.filter(hasFailed).map(({ name, verdict }) => [name, verdict]));
  const { name = "" } = counted.find((each) => failures.has(each.name)) ?? {};
  const verdict = failures.get(name) ?? "AC";
  if (verdict !== observed.verdict)
    writing.remark(given.name, `it is ${observed.verdict} here, and ${verdict} there`);
  if (verdict === "WA" && (await printsNothing(writing, given, name))) return "no_output";
  return FOLDERS[verdict] ?? FOLDERS.RE!;
}

/** Returns their paths in the package. */
export async function writeSubmissions(writing: Writing, counted: readonly PlacedCase[]): Promise<string[]> {
  const { files, remark } = writing;
  const inOrder = counted.toSorted((a, b) => ascending(a.path, b.path));
  const written = await putSubmissions(writing, async (solution) => ({
    folder: await folderOf(writing, inOrder, solution),
    entry: {},
  }));
  const entries: Record<string, object> = {};
  for (const { path, program, isLone } of written) {
    const { main, className, files: sources } = program;
    if ([...sources.keys()].some((name) => name !== basename(name)))
      remark(path, "DOMjudge leaves out the folders inside a submission, so it may not build there");
    // Of several scripts, DOMjudge would start the first.
    if (!isLone && className === undefined && program.language.packaging?.module)
      entries[`${path}/`] = { entry_point: main };
  }
  if (Object.keys(entries).length > 0)
    files.set("submissions.json", Buffer.from(`${JSON.stringify(entries, null, 2)}\n`));
  return written.map(({ path }) => path);
}
