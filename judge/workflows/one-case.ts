// The one run that a debugger or a profiler is for.
import { maxOf } from "../core/collections.ts";
import type { CaseResult } from "../core/results.ts";
import { hasFailed } from "../core/verdict.ts";
import { buildSubject, type Services } from "../grade/services.ts";
import type { TestCase } from "../grade/test-case.ts";
import type { Problem } from "../problem/problem.ts";
import type { Program } from "../program/program.ts";
import type { Solution } from "../program/solutions.ts";
import { openProblem } from "../suite/open-problem.ts";
import { judgeSolutions } from "./judge-solutions.ts";
import { chosenCases, type RunOptions } from "./run.ts";

export interface OneCase {
  readonly problem: Problem;
  readonly solution: Solution;
  readonly program: Program;
  readonly testCase: TestCase;
  /** It is the result of the plain program under the real limits. */
  readonly judged: CaseResult;
}

/**
 * Among the cases that the options choose, it takes the first that fails, or else the slowest. A profile takes a slow
 * failure first.
 */
export async function chooseCase(
  services: Services,
  id: string,
  options: RunOptions,
  flag: "--inspect" | "--profile",
): Promise<OneCase> {
  const opened = await openProblem(services, id);
  const { problem, solutions } = opened;
  const solution = solutions.only(options.solutions ?? [], services.cwd, flag);
  const program = await buildSubject(services, solution);
  const cases = await chosenCases(services, opened, options);
  const all = flag === "--profile" && "unless slow";
  const [{ cases: results }] = await judgeSolutions(services, problem, [solution], cases, {
    all,
    partial: true,
  });
  const slowestMs = maxOf(results, ({ cpuMs }) => cpuMs);
  const judged =
    results.find((result) => (all ? result.verdict === "TLE" : hasFailed(result))) ??
    results.filter(({ cpuMs }) => cpuMs === slowestMs)[0];
  return { problem, solution, program, testCase: cases[results.indexOf(judged)], judged };
}
