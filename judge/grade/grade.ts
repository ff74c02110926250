import type { Job, Limits } from "../core/execution.ts";
import { forCase, type Problem } from "../problem/problem.ts";
import { jobFor, type Program } from "../program/program.ts";
import { ruleOnRun } from "../program/symptoms.ts";
import { checkOutput, type Graded } from "./check.ts";
import { interact } from "./interact.ts";
import type { Services } from "./services.ts";
import type { TestCase } from "./test-case.ts";

export interface GradeOptions {
  readonly cache?: Job["cache"];
  /** In place of the problem's. */
  readonly limits?: Limits;
  /** In an interactive problem, makes `run.stdout` the dialogue. That slows the run, so it is only for showing. */
  readonly record?: boolean;
}

/** One program on one case. With no answer to check against, a run that ends well is SKIP, never AC. */
export async function grade(
  services: Services,
  problem: Problem,
  program: Program,
  testCase: TestCase,
  { cache, limits = problem.limits, record }: GradeOptions = {},
): Promise<Graded> {
  const job = { ...jobFor(program, limits), cache };
  const { interactor } = forCase(problem, testCase.name);
  if (interactor) return interact(services, problem, interactor, program, testCase, job, record);
  const run = await services.runner.execute({ ...job, stdin: testCase.input }, services.signal);
  const broken = ruleOnRun(program, job, run);
  if (broken) return { ...broken, run };
  if (!testCase.answer)
    return { verdict: "SKIP", message: "not checked: there is no answer to compare with", run };
  return { ...(await checkOutput(services, problem, testCase, run.stdout, cache)), run };
}
