// One solution on many cases.

import { JudgeFailure } from "../core/errors.ts";
import { MOST_REPORTED_BYTES, type CaseResult } from "../core/results.ts";
import { hasFailed, isExpected, type Ruling } from "../core/verdict.ts";
import type { Graded } from "../grade/check.ts";
import { evidenceOf, fullEvidenceOf } from "../grade/evidence.ts";
import { doubtsOnPass, explainFailure, isSanitizedCase } from "../grade/explain.ts";
import { grade, type GradeOptions } from "../grade/grade.ts";
import { inOrder } from "../grade/in-order.ts";
import type { Services } from "../grade/services.ts";
import type { TestCase } from "../grade/test-case.ts";
import { mayBeForbidden, type Problem } from "../problem/problem.ts";
import { hasAnswerFreeChecker, needsAnswer } from "../problem/rules.ts";
import { jobFor, type Program } from "../program/program.ts";
import type { Solution } from "../program/solutions.ts";
import { failingTestOf } from "../suite/failing-test.ts";
import { mayDecide } from "../verdict/demands.ts";
import { isNearLimit } from "../verdict/limits.ts";
import { cannotChangeScore, type Scored } from "../verdict/score.ts";

export interface JudgingOptions {
  /** Go on after a failed case; or only after one that did not cost the whole of a limit. */
  readonly all?: boolean | "unless slow";
  readonly cache?: GradeOptions["cache"];
  readonly typecheck?: boolean;
  /** These are only some of the cases, so a solution that is expected to fail may pass, and has no score. */
  readonly partial?: boolean;
  /** Look into a solution's first unexpected failure: which of its tests fails, and what the sanitizers find. */
  readonly explain?: boolean;
  /** Put what each run printed in its result. */
  readonly keepOutput?: boolean;
  /** The runs were made beforehand, and these are each solution's, by case. */
  readonly runs?: ReadonlyMap<Solution, readonly (Graded | undefined)[]>;
}

/** Each solution gets evidence for so many cases. More would only make a report large. */
const MOST_EVIDENCE = 20;

export const NOT_RUN: Ruling = { verdict: "SKIP", message: "" };

export interface Judging {
  readonly services: Services;
  readonly problem: Problem;
  readonly cases: readonly TestCase[];
  readonly options: JudgingOptions;
  readonly width: () => number;
  readonly step: (steps?: number) => void;
}

export function withoutRun(name: string, ruling: Ruling): CaseResult {
  return { name, ...ruling, cpuMs: 0, wallMs: 0, memoryBytes: 0, cached: false, checked: false };
}

export function resultOf(
  { services, problem, options }: Pick<Judging, "services" | "problem" | "options">,
  program: Program,
  { name, rules, answer, answeredBy }: TestCase,
  graded: Graded,
): CaseResult {
  const { verdict, message, points, exactPoints, share, run } = graded;
  const usage = { cpuMs: run.cpuMs, wallMs: run.wallMs, memoryBytes: run.memoryBytes, cached: run.cached };
  const isAnswer = rules.withheld && verdict === "AC";
  const { unanswered, limitsOnly } = isAnswer ? {} : rules;
  const checked =
    hasAnswerFreeChecker(rules) ||
    (!limitsOnly && (answer ? answeredBy !== program.name : !needsAnswer(rules)));
  const notes = hasFailed(graded) ? undefined : graded.notes;
  const output = options.keepOutput
    ? services.store.text(graded.output ?? run.stdout, MOST_REPORTED_BYTES)
    : undefined;
  return {
    name,
    verdict,
    ...usage,
    checked,
    worker: run.worker,
    unanswered,
    limitsOnly,
    nearLimit: isNearLimit(verdict, run, jobFor(program, rules.limits).limits) || undefined,
    mayBeForbidden: (hasFailed(graded) && mayBeForbidden(problem, name)) || undefined,
    message,
    points,
    exactPoints,
    share,
    notes,
    output,
  };
}

export async function judgeCases(
  judging: Judging,
  solution: Solution,
  program: Program,
): Promise<CaseResult[]> {
  const { services, problem, cases, options, width, step } = judging;
  const isScored = problem.subtasks.length > 0 && !options.partial;
  const rules = options.partial ? [] : (solution.demands?.rules ?? []);
  const goesOn = isScored || rules.length > 0;
  const failures: (Scored & { index: number })[] = [];
  // Only failures that come earlier count, so the outcome is that of judging one case at a time.
  const cannotMatter = (index: number): boolean => {
    if (!goesOn || options.all === true) return false;
    const { name, subtasks = [] } = cases[index];
    const earlier = failures.filter((failure) => failure.index < index);
    return cannotChangeScore(problem.subtasks, earlier, subtasks) && !mayDecide(rules, earlier, name);
  };
  let earliest: [index: number, Graded][] = [];

  const judgeCase = async (index: number, inner: Services): Promise<CaseResult> => {
    const { name, subtasks = [] } = cases[index];
    let result = withoutRun(name, NOT_RUN);
    try {
      const graded =
        options.runs || cannotMatter(index)
          ? options.runs?.get(solution)?.[index]
          : await grade(inner, program, cases[index], options);
      if (graded) result = resultOf(judging, program, cases[index], graded);
      if (graded && (hasFailed(graded) || options.keepOutput)) {
        earliest = [...earliest, [index, graded] as [number, Graded]]
          .toSorted(([a], [b]) => a - b)
          .slice(0, MOST_EVIDENCE);
      }
    } catch (error) {
      if (!(error instanceof JudgeFailure)) throw error;
      result = withoutRun(name, { verdict: "JE", message: error.message });
    }
    if (goesOn && hasFailed(result)) failures.push({ ...result, subtasks, index });
    step();
    return result;
  };
  const stopsAt = (result: CaseResult): boolean =>
    !goesOn &&
    hasFailed(result) &&
    (options.all === "unless slow" ? !["WA", "RE"].includes(result.verdict) : !options.all);
  const done = await inOrder(services, [...cases.keys()], judgeCase, { width, stopsAt });
  step(cases.length - done.length);

  const results = done.map((result, index) =>
    cannotMatter(index) ? withoutRun(result.name, NOT_RUN) : result,
  );
  for (const [rank, [index, graded]] of earliest.entries()) {
    if (!results[index]?.wallMs) continue;
    const isWanted = rank === 0 && (options.keepOutput || !isExpected(graded.verdict, solution.expected));
    const evidence = isWanted
      ? await fullEvidenceOf(services, [problem.id, solution.name], program, cases[index], graded)
      : evidenceOf(services, program, cases[index], graded);
    const finding =
      isWanted && options.explain
        ? await explainFailure(services, solution, program, cases[index], graded)
        : undefined;
    const failed = { program, testCase: cases[index], graded };
    const test = isWanted && options.explain ? await failingTestOf(services, problem, failed) : undefined;
    results[index] = { ...results[index], evidence: { ...evidence, test, finding } };
  }
  for (const [index, result] of results.entries()) {
    if (!options.explain || result.verdict !== "AC" || !isSanitizedCase(cases[index])) continue;
    const doubts = await doubtsOnPass(services, solution, program, cases[index]);
    if (doubts.length > 0) results[index] = { ...result, notes: [...(result.notes ?? []), ...doubts] };
  }
  return results;
}
