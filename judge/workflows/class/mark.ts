// One student's row: which file is judged, and what it earns.
import { JudgeFailure } from "../../core/errors.ts";
import type { CaseResult, SubtaskResult } from "../../core/results.ts";
import { hasFailed, type Verdict } from "../../core/verdict.ts";
import { grade } from "../../grade/grade.ts";
import { inOrder } from "../../grade/in-order.ts";
import { warn, type Services } from "../../grade/services.ts";
import { isSample, type TestCase } from "../../grade/test-case.ts";
import type { Problem } from "../../problem/problem.ts";
import { isPassFail } from "../../problem/worth.ts";
import { NOT_RUN, resultOf, withoutRun } from "../judge-cases.ts";
import { scored } from "../judge-solutions.ts";
import { buildHandIn } from "./build-hand-in.ts";
import { choose, type PossibleProgram, type ChoiceRules } from "./choose.ts";
import { readHandIn } from "./hand-in.ts";
import { FULL_SHARE, scoreOfCases } from "./score.ts";
import { settle, type SampleResult } from "./settle.ts";
import { shownCase, type ShownCase } from "./shown-case.ts";
import type { Student } from "./students.ts";

export interface Submission extends Pick<Student, "student" | "id" | "late"> {
  /** It is the program as the student named it, or null where there is none to judge. */
  readonly file: string | null;
  /** Why that file was taken, where it was not plain. */
  readonly caveat?: string;
  /** It is that of its first failure, or SKIP where there is nothing to judge. */
  readonly verdict: Verdict;
  /** It is null where the judge failed, and so no mark is known. */
  readonly score: number | null;
  /** It is set where the score hangs on a run that only just kept to a limit, or only just broke it. */
  readonly nearLimit?: true;
  readonly message: string;
  readonly subtasks?: readonly SubtaskResult[];
  readonly cases: readonly CaseResult[];
}

export interface Marking extends ChoiceRules {
  readonly problem: Problem;
  readonly cases: readonly TestCase[];
  readonly cache: "refresh" | undefined;
  /** Whether the student's feedback shows this case. */
  readonly isShown: (testCase: TestCase) => boolean;
  readonly width: () => number;
  readonly step: (steps?: number) => void;
}

/** It has an entry for each case. */
export type ShownCases = readonly (ShownCase | undefined)[];

type Mark = Pick<Submission, "verdict" | "score" | "message" | "subtasks">;

async function markOf(
  services: Services,
  { problem, cases }: Marking,
  results: readonly CaseResult[],
): Promise<Mark> {
  const { score, subtasks, ruling } = await scored({ services, problem, cases, options: {} }, results);
  const unknown = [ruling, ...results].find((each) => each?.verdict === "JE");
  const { verdict, message } = unknown ?? ruling ?? results.find(hasFailed) ?? { verdict: "AC", message: "" };
  const mark = { verdict, message, subtasks };
  if (unknown) return { ...mark, score: null };
  if (problem.subtasks.length === 0) return { ...mark, score: scoreOfCases(results) };
  if (isPassFail(problem.subtasks, results)) return { ...mark, score: verdict === "AC" ? FULL_SHARE : 0 };
  return { ...mark, score: score ?? 0 };
}

/** Whether the score would be another, had the close runs all kept to their limits, or all broken them. */
async function hangsOnLimit(
  services: Services,
  marking: Marking,
  results: readonly CaseResult[],
): Promise<boolean> {
  if (!results.some(({ nearLimit }) => nearLimit)) return false;
  const scoreIf = async (verdict: Verdict): Promise<number | null> =>
    (
      await markOf(
        services,
        marking,
        results.map((each) => (each.nearLimit ? { ...each, verdict } : each)),
      )
    ).score;
  return (await scoreIf("AC")) !== (await scoreIf("TLE"));
}

async function judgeHandIn(
  services: Services,
  marking: Marking,
  possible: PossibleProgram,
): Promise<[Mark & Pick<Submission, "cases" | "nearLimit">, ShownCases]> {
  const { problem, cases, cache, isShown, width, step } = marking;
  const built = await buildHandIn(services, problem, possible);
  if ("verdict" in built) {
    step(cases.length);
    const score = built.verdict === "JE" ? null : 0;
    return [{ ...built, score, cases: cases.map(({ name }) => withoutRun(name, NOT_RUN)) }, []];
  }
  const { program, tidy } = built;
  const judgeCase = async (testCase: TestCase, inner: Services): Promise<[CaseResult, ShownCase?]> => {
    try {
      const graded = await grade(inner, program, testCase, { cache });
      const result = resultOf({ services, problem, options: {} }, program, testCase, {
        ...graded,
        message: tidy(graded.message),
      });
      const isWanted = isShown(testCase) && graded.verdict !== "JE";
      return [result, isWanted ? await shownCase(inner, program, testCase, graded, tidy) : undefined];
    } catch (error) {
      if (!(error instanceof JudgeFailure)) throw error;
      return [withoutRun(testCase.name, { verdict: "JE", message: error.message })];
    } finally {
      step();
    }
  };
  const judged = await inOrder(services, cases, judgeCase, { width });
  const results = judged.map(([result]) => result);
  const nearLimit = (await hangsOnLimit(services, marking, results)) || undefined;
  return [
    { ...(await markOf(services, marking, results)), nearLimit, cases: results },
    judged.map(([, shown]) => shown),
  ];
}

async function trialOf(
  services: Services,
  { problem, cases, cache }: Marking,
  possible: PossibleProgram,
): Promise<SampleResult> {
  const built = await buildHandIn(services, problem, possible);
  if ("verdict" in built) return built.verdict === "JE" ? "judge failed" : "does not build";
  const checked = cases.filter(({ rules }) => !rules.limitsOnly);
  // Samples that were pasted are stored cases, and come first.
  const samples = checked.some(isSample) ? checked.filter(isSample) : checked.slice(0, 1);
  try {
    for (const sample of samples) {
      const { verdict, output } = await grade(services, built.program, sample, { cache });
      if (verdict === "JE") return "judge failed";
      if (hasFailed({ verdict })) return verdict === "WA" && output?.size === 0 ? "silent" : "fails";
    }
  } catch (error) {
    if (!(error instanceof JudgeFailure)) throw error;
    return "judge failed";
  }
  return samples.length > 0 ? "passes" : "fails";
}

export async function markStudent(
  services: Services,
  marking: Marking,
  who: Student,
): Promise<[Submission, ShownCases]> {
  const { student, id, late, uploads, mayBeRenamed } = who;
  const choice = choose(await readHandIn(uploads, services.languages, mayBeRenamed), marking);
  const settled =
    typeof choice === "string"
      ? choice
      : await settle(choice, marking.globs.length > 0, (each) => trialOf(services, marking, each));
  if (typeof settled === "string") {
    marking.step(marking.cases.length);
    return [{ student, id, late, file: null, verdict: "SKIP", score: 0, message: settled, cases: [] }, []];
  }
  const { program, caveat } = settled;
  if (caveat) warn(services, `${student} is judged on ${program.shown}. ${caveat}`);
  const [marked, shown] = await judgeHandIn(services, marking, program);
  return [{ student, id, late, file: program.shown, caveat, ...marked }, shown];
}
