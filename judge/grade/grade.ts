import type { Job, Limits } from "../core/execution.ts";
import { MIB } from "../core/units.ts";
import { forCase, type Problem } from "../problem/problem.ts";
import { STEADY_LOOPS } from "../program/languages.ts";
import { jobFor, type Program } from "../program/program.ts";
import { gradeBatch } from "./batch.ts";
import type { Graded } from "./check.ts";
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

export const DEEP_STACK =
  "It needs a deeper stack than plain Node has, and many public judges give no more. To be safe there, use a loop in place of the recursion.";

/** A little above V8's own limit. */
const PLAIN_STACK_BYTES = 1.25 * MIB;

/** What a run with the runtime's own settings may have failed for want of. */
function shortageOf({ language }: Program, graded: Graded): "stack" | "heap or time" | undefined {
  const { verdict, run } = graded;
  if (verdict === "AC" || verdict === "JE") return undefined;
  if (language.stackOverflow?.test(run.stderr)) return "stack";
  const mayBeUnsteady = verdict === "TLE" && run.killedFor !== "wall" && STEADY_LOOPS.length > 0;
  const lackedHeap = verdict === "MLE" || (verdict === "RE" && language.outOfMemory?.test(run.stderr));
  return mayBeUnsteady || lackedHeap ? "heap or time" : undefined;
}

/**
 * One program on one case. With no answer to check against, a run that ends well is SKIP, never AC.
 * Node first runs as `node file` does. Only where that falls short does it get the stack and heap of the limits.
 */
export async function grade(
  services: Services,
  problem: Problem,
  program: Program,
  testCase: TestCase,
  { cache, limits = problem.limits, record }: GradeOptions = {},
): Promise<Graded> {
  const { interactor } = forCase(problem, testCase.name);
  const attempt = (command: readonly string[]): Promise<Graded> => {
    const job = { ...jobFor(program, limits, [], command), cache };
    return interactor
      ? interact(services, problem, interactor, program, testCase, job, record)
      : gradeBatch(services, problem, program, testCase, job);
  };
  const { run, plainRun } = program.toolchain;
  const first = await attempt(plainRun ?? run);
  const shortage = plainRun && shortageOf(program, first);
  if (!shortage) return first;
  const second = await attempt(run);
  // A recursion that fills all of the memory is still the crash that it was.
  if (shortage === "stack" && second.verdict === "MLE" && second.run.stackBytes > limits.memoryBytes / 2)
    return first;
  const wentDeep = shortage === "stack" || second.run.stackBytes > PLAIN_STACK_BYTES;
  return wentDeep ? { ...second, notes: [...(second.notes ?? []), DEEP_STACK] } : second;
}
