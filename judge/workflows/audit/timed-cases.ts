import { grade } from "../../grade/grade.ts";
import { inOrder } from "../../grade/in-order.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Problem } from "../../problem/problem.ts";
import { answerOrBlame, isTooSlow, type Oracle } from "../../suite/reference.ts";

/** A case with the CPU time that the mutated solution takes on it. */
export type TimedCase = TestCase & { readonly cpuMs: number };

/**
 * Gives the cases smallest first, each with the CPU time of the solution that is mutated, which must pass them all.
 * It may be too slow for those that go without answers, which are then left out.
 */
export async function timedCases(
  services: Services,
  problem: Problem,
  original: Oracle,
  suite: readonly TestCase[],
): Promise<TimedCase[]> {
  const cases = await inOrder(services, suite, async (testCase, inner) => {
    if (testCase.rules.unanswered && isTooSlow(await grade(inner, original.program, testCase))) return [];
    const answered = await answerOrBlame(inner, problem, original, testCase);
    return [{ ...answered.testCase, cpuMs: answered.graded.run.cpuMs }];
  });
  return cases.flat().toSorted((a, b) => a.input.size - b.input.size);
}
