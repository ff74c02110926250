// What every kind of report says of one solution.

import { maxOf } from "../core/collections.ts";
import type { CaseResult, SolutionResult } from "../core/results.ts";
import { isExpected } from "../core/verdict.ts";

export function casesRun(solution: SolutionResult): CaseResult[] {
  return solution.cases.filter(({ wallMs }) => wallMs > 0);
}

export function peaksOf(solution: SolutionResult): { slowest: CaseResult | undefined; memoryBytes: number } {
  const run = casesRun(solution);
  return {
    slowest: run.reduce<CaseResult | undefined>((a, b) => (a && a.cpuMs >= b.cpuMs ? a : b), undefined),
    memoryBytes: maxOf(run, ({ memoryBytes }) => memoryBytes),
  };
}

export function hasExpectedVerdict({ verdict, expected }: SolutionResult): boolean {
  return isExpected(verdict, expected);
}

export function formatScore(score: SolutionResult["expectedScore"]): string {
  return [...new Set([score?.low, score?.high])].join("..");
}

export function describeSubtasks({ subtasks = [] }: SolutionResult): string {
  return subtasks
    .map(
      ({ name, score, points, verdict }) =>
        `${name} ${score}/${points}${verdict === "AC" ? "" : ` ${verdict}`}`,
    )
    .join(", ");
}
