// What every kind of report says of one solution.

import { groupBy, maxOf } from "../core/collections.ts";
import { listNames, sortNaturally } from "../core/names.ts";
import { writePoints, type Points } from "../core/points.ts";
import type { CaseResult, Objective, SolutionResult } from "../core/results.ts";
import { formatCount, formatNumber } from "../core/units.ts";
import { isUndecided } from "../problem/rules.ts";

/** A fraction is cut to so many digits in all, and a whole number never. */
const MOST_DIGITS = 10;

export function describeObjective(objective: Objective): string {
  return `${objective === "min" ? "lower" : "higher"} is better`;
}

export function formatPoints(score: Points): string {
  const { points = 0 } = score;
  const isShort = !Number.isInteger(points) && Math.abs(points) < 10 ** MOST_DIGITS;
  const text = writePoints(isShort ? { points: Number(points.toPrecision(MOST_DIGITS)) } : score);
  const [, sign, whole] = /^(-?)(\d+)/.exec(text) ?? [];
  return sign + formatNumber(BigInt(whole)) + (isShort ? text.slice(sign.length + whole.length) : "");
}

export function formatTotal({ score, exactScore }: SolutionResult): string {
  return score === undefined ? "" : formatPoints({ points: score, exactPoints: exactScore });
}

/** A solution that was neither passed nor failed gets no tick. */
export function signOf({ ok, verdict }: SolutionResult): string {
  return !ok ? "✗" : verdict === "SKIP" ? "?" : "✓";
}

/** Counts the solutions that failed nothing, but printed what no checker here can rule on. */
export function describeUndecided(solutions: readonly SolutionResult[]): string | undefined {
  const { length } = solutions.filter(
    ({ ok, verdict, cases }) => ok && verdict === "SKIP" && cases.some(isUndecided),
  );
  return length === 0
    ? undefined
    : `${length} of ${formatCount(solutions.length, "solution")} could not be judged, and may be right or wrong.`;
}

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

export function describeSubtasks({ subtasks = [] }: SolutionResult): string {
  return subtasks
    .map(
      ({ name, score, points, verdict }) =>
        `${name} ${score}/${points}${verdict === "AC" ? "" : ` ${verdict}`}`,
    )
    .join(", ");
}

/** A sentence for the cases that it passed on its own answers. */
function describeSelfChecked({ name, cases }: SolutionResult): string[] {
  const own = cases.filter(({ verdict, checked, limitsOnly }) => verdict === "AC" && !checked && !limitsOnly);
  if (own.length === 0) return [];
  const checked = cases.filter((result) => result.checked).length;
  const isAll = checked === 0 && !cases.some(({ limitsOnly }) => limitsOnly);
  return [
    `${checked} of ${formatCount(cases.length, "case")} had an independent answer. On ${isAll ? "all" : own.length}, ${name} was compared only with itself.`,
  ];
}

/** Those sentences, and one for the cases that were passed on no answer. It counts for the solution that got furthest. */
export function describeUnchecked(solutions: readonly SolutionResult[]): string[] {
  const unanswered = Math.max(
    ...solutions.map(
      ({ cases }) =>
        cases.filter(({ verdict, checked, limitsOnly }) => verdict === "AC" && !checked && limitsOnly).length,
    ),
  );
  return [
    solutions.flatMap(describeSelfChecked),
    unanswered > 0
      ? `On ${unanswered} of ${formatCount(solutions[0].cases.length, "case")}, the output was not checked: only limits and crashes were judged.`
      : [],
  ].flat();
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
  return [...describeUnchecked([solution]), ...describeNotes(solution)];
}

/** Names the drawn cases that these solutions failed, in a problem with `unread`. */
export function describeDoubt(solutions: readonly Pick<SolutionResult, "cases">[]): string | undefined {
  const failed = solutions.flatMap(({ cases }) => cases.filter(({ mayBeForbidden }) => mayBeForbidden));
  const names = sortNaturally([...new Set(failed.map(({ name }) => name))]);
  if (names.length === 0) return undefined;
  return `The judge drew ${listNames(names)}. A drawn case may be forbidden, and then it is no fault to fail it.`;
}

/** Who ran these cases, if workers did. */
export function describeWorkers(results: readonly CaseResult[]): string | undefined {
  const counts = [...groupBy(results, ({ worker }) => worker)].flatMap(([name, own]) =>
    name === undefined ? [] : `${name} (${formatCount(own.length, "run")})`,
  );
  return counts.length > 0 ? `Workers: ${listNames(sortNaturally(counts))}.` : undefined;
}
