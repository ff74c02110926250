import { JudgeFailure } from "../core/errors.ts";
import { sumOfPoints } from "../core/points.ts";
import type { CaseResult, RunResult, SolutionResult, SubtaskResult } from "../core/results.ts";
import { hasFailed, isExpected, type Ruling } from "../core/verdict.ts";
import { countSteps, type Services } from "../grade/services.ts";
import { gradersRuling, gradeSubtasks } from "../grade/subtasks.ts";
import type { TestCase } from "../grade/test-case.ts";
import { hasUncheckedGroup, type Problem } from "../problem/problem.ts";
import { isUndecided } from "../problem/rules.ts";
import type { Solution } from "../program/solutions.ts";
import { isTooSlow } from "../suite/reference.ts";
import { isWithin, unmetOf } from "../verdict/demands.ts";
import { outermost, totalScore } from "../verdict/score.ts";
import { judgeCases, NOT_RUN, withoutRun, type Judging, type JudgingOptions } from "./judge-cases.ts";

/**
 * Among only some of the cases, a solution that is expected to fail may pass, and there is no score to check.
 * So it is where an output could not be checked.
 */
function isAsExpected(
  { expected, expectedScore }: Solution,
  deciding: Ruling,
  score: number | undefined,
  partial = false,
): boolean {
  if (partial || isUndecided(deciding)) return isExpected(deciding.verdict, expected) || !hasFailed(deciding);
  return isExpected(deciding.verdict, expected) && (!expectedScore || isWithin(score, expectedScore));
}

/** A result for every case, and the ruling that is the solution's: that of its build, its first failure, or its first undecided case. */
async function buildAndJudge(
  judging: Judging,
  solution: Solution,
): Promise<{ cases: CaseResult[]; deciding: Ruling }> {
  const { services, cases, options, step } = judging;
  const build = await services.build({ ...solution, typecheck: options.typecheck });
  if ("failure" in build) {
    step(cases.length);
    const skipped = { ...NOT_RUN, message: `not run: ${build.failure.message.split("\n")[0]}` };
    return { cases: cases.map(({ name }) => withoutRun(name, skipped)), deciding: build.failure };
  }
  const results = await judgeCases(judging, solution, build.program);
  const [first] = results;
  return {
    cases: cases.map(({ name }, index) => results[index] ?? withoutRun(name, NOT_RUN)),
    deciding:
      results.find(hasFailed) ??
      results.find(isUndecided) ??
      (first.verdict === "AC" ? { verdict: "AC", message: "" } : first),
  };
}

/** A reference that is judged beside others is a brute force where some groups have no answers. They were not made for it. */
function excused(problem: Problem, solution: Solution, cases: readonly CaseResult[]): Solution {
  const failures = cases.filter(hasFailed);
  const isOnlySlow = failures.length > 0 && failures.every((each) => each.unanswered && isTooSlow(each));
  return solution.reference && !solution.isListed && hasUncheckedGroup(problem) && isOnlySlow
    ? { ...solution, expected: [...solution.expected, "TLE", "MLE"] }
    : solution;
}

/** `ruling` is the graders', where it stands above the cases'. A grader that fails is a JE, as a checker that fails is. */
export async function scored(
  { services, problem, cases, options }: Omit<Judging, "width" | "step">,
  results: readonly CaseResult[],
): Promise<{ score?: number; exactScore?: string; subtasks?: SubtaskResult[]; ruling?: Ruling }> {
  if (problem.checking.objective) {
    // A total that lacked a case might look better for it.
    if (results.some(({ verdict }) => verdict !== "AC")) return {};
    const { points, exactPoints } = sumOfPoints(results);
    return { score: points, exactScore: exactPoints };
  }
  if (options.partial) return {};
  if (problem.subtasks.length === 0) return { score: totalScore([], results) };
  try {
    const members = results.map((result, index) => ({ ...result, subtasks: cases[index].subtasks ?? [] }));
    const subtasks = await gradeSubtasks(services, problem.subtasks, members);
    return {
      score: totalScore(outermost(problem.subtasks, subtasks), results),
      subtasks,
      ruling: gradersRuling(problem.subtasks, subtasks, members),
    };
  } catch (error) {
    if (!(error instanceof JudgeFailure)) throw error;
    return { ruling: { verdict: "JE", message: error.message } };
  }
}

async function judgeSolution(judging: Judging, given: Solution, isAlone: boolean): Promise<SolutionResult> {
  const { problem, options } = judging;
  const { cases, deciding } = await buildAndJudge(judging, given);
  const solution = isAlone ? given : excused(problem, given, cases);
  const { score, exactScore, subtasks, ruling } = await scored(judging, cases);
  const { name, path, expected, expectedScore, demands, reference } = solution;
  const { verdict, message } = ruling ?? deciding;
  const isRight = isAsExpected(solution, ruling ?? deciding, score, options.partial);
  const isBound = demands && isRight && !options.partial && verdict !== "CE";
  const unmet = isBound
    ? unmetOf(demands, [...cases, ...(ruling ? [{ ...ruling, name: "the whole" }] : [])], subtasks ?? [])
    : undefined;
  const ok = isRight && !unmet;
  return {
    name,
    path,
    verdict,
    expected,
    ok,
    reference,
    message,
    score,
    exactScore,
    expectedScore,
    unmet,
    subtasks,
    cases,
  };
}

/**
 * Solutions run side by side, each on its cases in order. A solution runs ahead on later cases only
 * when cores would otherwise be idle, since what follows a failure is wasted.
 */
export async function judgeSolutions(
  services: Services,
  problem: Problem,
  solutions: readonly Solution[],
  cases: readonly TestCase[],
  options: JudgingOptions = {},
): Promise<SolutionResult[]> {
  let unfinished = solutions.length;
  // One case more than can run is kept ready, so that no core waits for the judge.
  const width = (): number => Math.ceil((services.runner.jobs + 1) / unfinished);
  const step = countSteps(services, `Judging ${problem.id}`, solutions.length * cases.length);
  const judging = { services, problem, cases, options, width, step };
  return Promise.all(
    solutions.map((solution) =>
      judgeSolution(judging, solution, solutions.length === 1).finally(() => unfinished--),
    ),
  );
}

export function runResult(
  { runner }: Services,
  { id, title, limits, unread, checking: { objective } }: Problem,
  solutions: readonly SolutionResult[],
): RunResult {
  const { sandboxed, approximate } = runner;
  const ok = solutions.every((solution) => solution.ok);
  return { ok, problem: id, title, limits, objective, sandboxed, approximate, unread, solutions };
}
