// What every kind of report says of one solution.

import { maxOf } from "../core/collections.ts";
import type { CaseResult, SolutionResult } from "../core/results.ts";
import { formatCount } from "../core/units.ts";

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

/** For a solution that passed cases on its own answers. Undefined for any other. */
export function describeUnchecked({ name, cases }: SolutionResult): string | undefined {
  const own = cases.filter(({ verdict, checked }) => verdict === "AC" && !checked).length;
  const checked = cases.filter((result) => result.checked).length;
  if (own === 0) return undefined;
  return `${checked} of ${formatCount(cases.length, "case")} had an independent answer. On ${checked === 0 ? "all" : own}, ${name} was compared only with itself.`;
}

/** Why a solution's pass may not hold elsewhere: each reason once, with the first case that shows it. */
export function describeNotes({ name, cases }: SolutionResult): string[] {
  return [...new Set(cases.flatMap(({ notes = [] }) => notes))].map((note) => {
    const [first, ...others] = cases.filter(({ notes }) => notes?.includes(note));
    const more = others.length > 0 ? ` and ${formatCount(others.length, "more case")}` : "";
    return `${name} on ${first.name}${more}${first.message && `, ${first.message.split("\n")[0]}`}\n${note}`;
  });
}

/** All that qualifies a solution's pass. */
export function caveatsOf(solution: SolutionResult): string[] {
  return [describeUnchecked(solution) ?? [], describeNotes(solution)].flat();
}
