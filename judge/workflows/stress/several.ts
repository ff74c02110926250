// One hunt for several solutions.
import { JudgeError, UsageError } from "../../core/errors.ts";
import { mustPass } from "../../core/verdict.ts";
import { buildSubject, type Services } from "../../grade/services.ts";
import type { Solution } from "../../program/solutions.ts";
import type { Allowance } from "../../search/budget.ts";
import { withinScope } from "../../search/scope.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import { oracleOf, type StressOptions } from "./options.ts";

export interface Unsearched {
  readonly problem: string;
  readonly solution: string;
  readonly error: JudgeError;
}

/** By default they are those that should get AC. The oracle is among them only for want of any other. */
export function subjectsOf(
  services: Services,
  opened: OpenProblem,
  typed: readonly string[],
  options: StressOptions,
): Solution[] {
  const chosen = opened.solutions.select(typed, services.cwd);
  if (typed.length > 0) return chosen;
  const passing = chosen.filter(mustPass);
  const oracle = oracleOf(services, opened, options);
  const others = passing.filter(({ path }) => path !== oracle?.path);
  if (passing.length > 0) return others.length > 0 ? others : passing;
  throw new UsageError(`Every solution of ${opened.problem.id} is expected to fail.\nName the one to try.`);
}

/**
 * The solutions take turns. Each gets the whole of a count, but they share a time: what one leaves goes to the rest.
 * A fault that shows in the first turn is an error.
 */
export async function searchEach<T extends object>(
  services: Services,
  { problem }: OpenProblem,
  subjects: readonly Solution[],
  options: StressOptions,
  search: (solution: Solution, allowance: Allowance) => Promise<[result: T, tookMs: number]>,
): Promise<(T | Unsearched)[]> {
  // Bad bounds are then one error, and come before any build.
  withinScope(problem, options);
  const builds = await Promise.allSettled(subjects.map((solution) => buildSubject(services, solution)));
  const results: (T | Unsearched)[] = [];
  const { inputs, timeMs } = options.allowance;
  let spentMs = 0;
  for (const [at, solution] of subjects.entries()) {
    if (options.stop.aborted) break;
    const shareMs = timeMs && Math.max((timeMs - spentMs) / (subjects.length - at), timeMs / subjects.length);
    try {
      const [result, tookMs] = await search(solution, { inputs, timeMs: shareMs });
      results.push(result);
      spentMs += tookMs;
    } catch (error) {
      const isFirstTurn = builds[at].status === "fulfilled" && results.every((result) => "error" in result);
      if (!(error instanceof JudgeError) || isFirstTurn) throw error;
      results.push({ problem: problem.id, solution: solution.name, error });
    }
  }
  return results;
}
