// Where a solution belongs under submissions/, and what submissions.yaml says of it.
import { JudgeFailure } from "../../core/errors.ts";
import type { ScoreRange, SubtaskResult } from "../../core/results.ts";
import { hasFailed, isExpected, type EarnedVerdict, type Verdict } from "../../core/verdict.ts";
import { grade } from "../../grade/grade.ts";
import { withProgress } from "../../grade/in-order.ts";
import { gradersRuling, gradeSubtasks } from "../../grade/subtasks.ts";
import { isSample } from "../../grade/test-case.ts";
import type { Solution } from "../../program/solutions.ts";
import { covering } from "../../store/paths.ts";
import { withTimeLimit } from "../../suite/time-limit.ts";
import { isWithin as isScoreWithin, unmetOf, type CaseRule } from "../../verdict/demands.ts";
import { outermost, totalPoints, totalScore, type Scored } from "../../verdict/score.ts";
import {
  OUR_VERDICTS,
  PACKAGE_VERDICTS,
  PARTIAL_FOLDER,
  SUBMISSION_FOLDERS,
  type FolderRule,
  type PackageVerdict,
} from "./format.ts";
import type { PlannedGroup } from "./plan-groups.ts";
import { isAcceptedInLegacy, isScoring } from "./plan-legacy.ts";
import type { PlacedCase } from "./write-data.ts";
import type { Writing } from "./writing.ts";

export interface WrittenData {
  readonly groups: readonly PlannedGroup[];
  readonly cases: readonly PlacedCase[];
}

export interface Placement {
  readonly folder: string;
  /** Its entry in submissions.yaml. */
  readonly entry: object;
}

export function inPackageWords(verdicts: readonly Verdict[]): PackageVerdict[] {
  return PACKAGE_VERDICTS.filter((word) =>
    OUR_VERDICTS[word].some((verdict) => isExpected(verdict, verdicts)),
  );
}

const isWithin = (some: readonly string[], all: readonly string[]): boolean =>
  some.every((each) => all.includes(each));
const writtenScore = (score: ScoreRange | undefined): number | number[] | undefined =>
  score && (score.low === score.high ? score.low : [score.low, score.high]);

/** Gives its result on every case, or none if it cannot be run here. With `stops`, only samples follow a failure. */
export async function judgeOnAll(
  { services, problem, solutions, cases }: Writing,
  solution: Solution,
  stops = false,
): Promise<Scored[]> {
  const build = await services.build(solution);
  if ("failure" in build) return [];
  const { limits } = await withTimeLimit(services, problem, solutions);
  let end = Infinity;
  const numbered = [...cases.entries()];
  const results = await withProgress(
    services,
    `Judging ${solution.name}`,
    numbered,
    async ([at, testCase], inner) => {
      if (at > end && !isSample(testCase)) return [];
      const { verdict, message, points, share } = await grade(inner, build.program, testCase, { limits });
      if (stops && verdict !== "AC") end = Math.min(end, at);
      return [{ name: testCase.name, subtasks: testCase.subtasks ?? [], verdict, message, points, share }];
    },
  );
  return results.flat();
}

/** What a solution does on all cases. */
export interface ObservedResults {
  readonly results: readonly Scored[];
  readonly subtasks: readonly SubtaskResult[];
  /** It is that of the first failure, unless the graders rule otherwise. */
  readonly verdict: EarnedVerdict;
  readonly score: number | undefined;
  readonly isAsExpected: boolean;
}

/** Gives undefined where the solution, or a program that judges it, cannot be run here. */
export async function observedResultsOf(
  writing: Writing,
  solution: Solution,
  stops = false,
): Promise<ObservedResults | undefined> {
  const { services, problem } = writing;
  const { expected, expectedScore, demands } = solution;
  try {
    const results = await judgeOnAll(writing, solution, stops);
    const subtasks = await gradeSubtasks(services, problem.subtasks, results);
    const ruling = gradersRuling(problem.subtasks, subtasks, results);
    const { verdict = "AC" } = ruling ?? results.find(hasFailed) ?? {};
    if (results.length === 0 || verdict === "JE" || verdict === "SKIP") return undefined;
    const score = totalScore(outermost(problem.subtasks, subtasks), results);
    const rulings = [...results, ...(ruling ? [{ ...ruling, name: "the whole" }] : [])];
    const isAsExpected =
      isExpected(verdict, expected) &&
      (!expectedScore || problem.subtasks.length === 0 || isScoreWithin(score, expectedScore)) &&
      !(demands && unmetOf(demands, rulings, subtasks));
    return { results, subtasks, verdict, score, isAsExpected };
  } catch (error) {
    if (error instanceof JudgeFailure) return undefined;
    throw error;
  }
}

/** The solution, with what it does in place of an expectation that it does not meet. */
export function asItIs(
  { remark }: Writing,
  solution: Solution,
  observed: ObservedResults | undefined,
): Solution {
  if (!observed) remark(solution.name, "it cannot be judged here, so it is filed as expect says");
  if (!observed || observed.isAsExpected) return solution;
  const { verdict, score } = observed;
  const does = `${verdict}${score === undefined ? "" : ` with a score of ${score}`}`;
  remark(solution.name, `it does not do what is expected of it, and is filed by what it gets: ${does}`);
  const expectedScore =
    solution.expectedScore && score !== undefined ? { low: score, high: score } : undefined;
  return { ...solution, expected: [verdict], expectedScore, demands: undefined };
}

/** The format speaks of all cases, and `expect` may speak only of the first failure. */
function overallRule(
  { format }: Writing,
  data: WrittenData,
  { expected, demands }: Solution,
  observed: ObservedResults | undefined,
): FolderRule {
  const overall = demands?.rules.find(({ cases }) => !cases);
  const first = inPackageWords(expected);
  const failed = observed?.verdict === "AC" ? [] : (observed?.results.filter(hasFailed) ?? []);
  const verdicts = new Map(failed.map(({ name, verdict }) => [name, verdict]));
  const permitted = inPackageWords(["AC", ...expected, ...verdicts.values()]);
  if (overall?.required) return { permitted, required: inPackageWords(overall.required) };
  // Legacy's tools go by the first failure, and its groups may have the cases in another order.
  const firstThere =
    format === "legacy" ? data.cases.flatMap(({ name }) => verdicts.get(name) ?? []).slice(0, 1) : [];
  return {
    permitted,
    required: first.includes("AC") ? permitted : inPackageWords([...expected, ...firstThere]),
  };
}

const fullScoreOf = ({ problem: { subtasks } }: Writing): number =>
  totalPoints(outermost(subtasks, subtasks));

/** Legacy files a solution that its graders accept as partially accepted, whatever its verdicts are. */
function isPartial(
  writing: Writing,
  { expectedScore }: Solution,
  observed: ObservedResults | undefined,
): boolean {
  if (writing.format !== "legacy" || !isScoring(writing)) return false;
  const isBelowFull =
    expectedScore !== undefined && (observed?.score ?? expectedScore.low) < fullScoreOf(writing);
  if (!observed) return isBelowFull && expectedScore.high > 0;
  return (
    isAcceptedInLegacy(writing, observed.results, observed.subtasks) &&
    (observed.verdict !== "AC" || isBelowFull)
  );
}

/** One pattern for all of these cases. */
function patternFor({ cases }: WrittenData, rule: CaseRule): string {
  const own = cases.filter(({ name }) => rule.cases?.matches(name) ?? true).map(({ path }) => path);
  const paths = covering(
    own,
    cases.map(({ path }) => path),
  );
  return paths.length === 1 ? paths[0] : `{${paths.join(",")}}`;
}

function scopedEntries(data: WrittenData, { demands }: Solution): Record<string, object> {
  const entries: Record<string, object> = {};
  const overall = demands?.rules.find(({ cases }) => !cases);
  for (const rule of demands?.rules.filter((each) => each !== overall) ?? []) {
    const { permitted, required, message } = rule;
    entries[patternFor(data, rule)] = {
      permitted: permitted && inPackageWords(permitted),
      required: required && inPackageWords(required),
      message,
    };
  }
  for (const { folder, subtask = "" } of data.groups)
    if (demands && Object.hasOwn(demands.scores, subtask))
      entries[folder] = { ...entries[folder], score: writtenScore(demands.scores[subtask]) };
  return entries;
}

export async function placementOf(writing: Writing, data: WrittenData, given: Solution): Promise<Placement> {
  const { problem, format } = writing;
  const observed = await observedResultsOf(writing, given);
  const solution = asItIs(writing, given, observed);
  const { name, expectedScore, demands } = solution;
  const { permitted, required } = overallRule(writing, data, solution, observed);
  const fitting = [...SUBMISSION_FOLDERS[format]].find(
    ([, rule]) => isWithin(permitted, rule.permitted) && isWithin(required, rule.required),
  );
  const [folder, usual] = isPartial(writing, solution, observed) ? [PARTIAL_FOLDER] : (fitting ?? ["mixed"]);
  // That folder means less than the full score, unless the entry says otherwise. With all of it, a failure may not count.
  const { score = 0 } = observed ?? {};
  const isForgiven = folder === PARTIAL_FOLDER && score >= fullScoreOf(writing);
  // One that was meant to be too slow must not raise the limit.
  const setsLimit = problem.timeRule ? problem.timeRule.from.includes(name) : !given.expected.includes("TLE");
  const isTimed = setsLimit || permitted.includes("TLE") || format === "legacy";
  return {
    folder,
    entry: {
      permitted: usual && isWithin(usual.permitted, permitted) ? undefined : permitted,
      required: isForgiven || isWithin(usual?.required ?? permitted, required) ? undefined : required,
      score:
        problem.subtasks.length > 0
          ? (writtenScore(expectedScore) ?? (isForgiven ? score : undefined))
          : undefined,
      message: demands?.rules.find(({ cases }) => !cases)?.message,
      use_for_time_limit: isTimed ? undefined : false,
      ...scopedEntries(data, solution),
    },
  };
}
