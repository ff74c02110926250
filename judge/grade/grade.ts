import type { Content } from "../core/content.ts";
import type { Execution, Job, Limits } from "../core/execution.ts";
import type { Ruling } from "../core/verdict.ts";
import type { Problem } from "../problem/problem.ts";
import { jobFor, symptomsOf, type Program } from "../program/program.ts";
import { openContent } from "../store/content.ts";
import { compareOutputs, type Difference } from "../verdict/compare.ts";
import { ruleOnLimits } from "../verdict/limits.ts";
import { explainDifference } from "../verdict/wrong-answer.ts";
import type { Services } from "./services.ts";
import type { TestCase } from "./test-case.ts";

export interface Checked extends Ruling {
  readonly difference?: Difference;
}

export interface Graded extends Checked {
  readonly run: Execution;
}

export interface GradeOptions {
  readonly cache?: Job["cache"];
  /** In place of the problem's. */
  readonly limits?: Limits;
}

const ACCEPTED: Ruling = { verdict: "AC", message: "" };

function checkOutput(problem: Problem, answer: Content, output: Content): Checked {
  if (answer.hash === output.hash) return ACCEPTED;
  const printed = openContent(output);
  const difference = compareOutputs(openContent(answer), printed, problem.checker);
  return difference
    ? { verdict: "WA", message: explainDifference(difference, printed, problem.checker), difference }
    : ACCEPTED;
}

/** One program on one case. With no answer to check against, a run that ends well is SKIP, never AC. */
export async function grade(
  services: Services,
  problem: Problem,
  program: Program,
  testCase: TestCase,
  { cache, limits = problem.limits }: GradeOptions = {},
): Promise<Graded> {
  const run = await services.runner.execute(
    { ...jobFor(program, limits), stdin: testCase.input, cache },
    services.signal,
  );
  const broken = ruleOnLimits(run, limits, symptomsOf(program, run, limits));
  if (broken) return { ...broken, run };
  if (!testCase.answer)
    return { verdict: "SKIP", message: "not checked: there is no answer to compare with", run };
  return { ...checkOutput(problem, testCase.answer, run.stdout), run };
}
