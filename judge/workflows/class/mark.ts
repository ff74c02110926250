// One student's mark on one exercise.
import { JudgeFailure } from "../../core/errors.ts";
import type { CaseResult, SubtaskResult } from "../../core/results.ts";
import { hasFailed, type Verdict } from "../../core/verdict.ts";
import type { Graded } from "../../grade/check.ts";
import { grade } from "../../grade/grade.ts";
import { inOrder } from "../../grade/in-order.ts";
import { wouldPassLeniently } from "../../grade/lenient.ts";
import { buildSubject, warn, type Services } from "../../grade/services.ts";
import { isSample, type TestCase } from "../../grade/test-case.ts";
import { isPassFail } from "../../problem/worth.ts";
import { NOT_RUN, resultOf, withoutRun } from "../judge-cases.ts";
import { scored } from "../judge-solutions.ts";
import type { PossibleProgram } from "./choose.ts";
import type { Exercise } from "./exercise.ts";
import { FULL_SHARE, scoreOfCases } from "./score.ts";
import type { Choice, SampleResult } from "./settle.ts";
import { keepCase, type KeptCase } from "./shown-case.ts";
import type { ClassCounterexample } from "./stress/found.ts";
import type { TrialRules } from "./student-programs.ts";
import type { Student } from "./students.ts";
import { buildHandIn, keepSources, keepWork, type BuiltHandIn, type Source, type Work } from "./work.ts";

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
  /** It is set where `checker: lenient` would pass every case that fails. */
  readonly passesLeniently?: true;
  readonly counterexample?: ClassCounterexample;
}

export interface Marking {
  readonly cache: "refresh" | undefined;
  /** Whether the student's feedback shows this case. */
  readonly isShown: (testCase: TestCase) => boolean;
  /** Whether the teacher is shown the first case that fails. */
  readonly keepsFailure: boolean;
  readonly width: () => number;
  readonly step: (steps?: number) => void;
}

export interface Marked {
  readonly submission: Submission;
  /** It is set where the program was built. `buildHandIn` gives that again. */
  readonly work?: Work;
  /** They are the program and what it uses, or else those among which there was no choosing. */
  readonly sources: () => Source[];
  /** It has an entry for each case that was run. */
  readonly shown: readonly (KeptCase | undefined)[];
  readonly failure?: KeptCase;
}

type Mark = Pick<Submission, "verdict" | "score" | "message" | "subtasks">;

interface JudgedCase {
  readonly testCase: TestCase;
  readonly result: CaseResult;
  /** There is none where the judge failed. */
  readonly graded?: Graded;
  readonly shown?: KeptCase;
}

async function markOf(
  services: Services,
  { problem, cases }: Exercise,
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
  exercise: Exercise,
  results: readonly CaseResult[],
): Promise<boolean> {
  if (!results.some(({ nearLimit }) => nearLimit)) return false;
  const scoreIf = async (verdict: Verdict): Promise<number | null> =>
    (
      await markOf(
        services,
        exercise,
        results.map((each) => (each.nearLimit ? { ...each, verdict } : each)),
      )
    ).score;
  return (await scoreIf("AC")) !== (await scoreIf("TLE"));
}

function runCases(
  services: Services,
  { problem, cases }: Exercise,
  { cache, isShown, width, step }: Omit<Marking, "keepsFailure">,
  built: BuiltHandIn,
): Promise<JudgedCase[]> {
  const { program, tidy } = built;
  const judgeCase = async (testCase: TestCase, inner: Services): Promise<JudgedCase> => {
    try {
      const graded = await grade(inner, program, testCase, { cache });
      const result = resultOf({ services, problem, options: {} }, program, testCase, {
        ...graded,
        message: tidy(graded.message),
      });
      if (graded.verdict === "JE") return { testCase, result };
      const shown = isShown(testCase) ? await keepCase(inner, built, testCase, graded) : undefined;
      return { testCase, result, graded, shown };
    } catch (error) {
      if (!(error instanceof JudgeFailure)) throw error;
      return { testCase, result: withoutRun(testCase.name, { verdict: "JE", message: error.message }) };
    } finally {
      step();
    }
  };
  return inOrder(services, cases, judgeCase, { width });
}

async function passLeniently(
  services: Services,
  { program }: BuiltHandIn,
  failures: readonly JudgedCase[],
): Promise<boolean> {
  for (const { testCase, graded } of failures)
    if (!graded || !(await wouldPassLeniently(services, program, testCase, graded))) return false;
  return failures.length > 0;
}

export async function trialOf(
  services: Services,
  { problem, cases }: Exercise,
  { cache }: Marking,
  possible: PossibleProgram,
  { isLenient, isThorough }: TrialRules = {},
): Promise<SampleResult> {
  const built = await buildHandIn(services, problem, keepWork(services, possible));
  if ("verdict" in built) return built.verdict === "JE" ? "judge failed" : "does not build";
  const checked = cases.filter(({ rules }) => !rules.limitsOnly);
  // Samples that were pasted are stored cases, and come first.
  const samples = checked.some(isSample) ? checked.filter(isSample) : checked.slice(0, 1);
  try {
    for (const sample of isThorough ? checked : samples) {
      const graded = await grade(services, built.program, sample, { cache });
      const { verdict, output } = graded;
      if (verdict === "JE") return "judge failed";
      if (!hasFailed(graded)) continue;
      if (isLenient && (await wouldPassLeniently(services, built.program, sample, graded))) continue;
      return verdict === "WA" && output?.size === 0 ? "silent" : "fails";
    }
  } catch (error) {
    if (!(error instanceof JudgeFailure)) throw error;
    return "judge failed";
  }
  return samples.length > 0 ? "passes" : "fails";
}

export async function markStudent(
  services: Services,
  exercise: Exercise,
  marking: Marking,
  { student, id, late }: Student,
  choice: Choice,
): Promise<Marked> {
  const { problem, cases, label } = exercise;
  const sources = keepSources(services, "program" in choice ? choice.program.sources() : choice.sources);
  if (!("program" in choice)) {
    marking.step(cases.length);
    const mark = { verdict: "SKIP", score: 0, message: choice.why, cases: [] } as const;
    return { submission: { student, id, late, file: null, ...mark }, sources, shown: [] };
  }
  const { program, caveat } = choice;
  const where = label === undefined ? "" : ` for ${problem.id}`;
  if (caveat) warn(services, `${student} is judged on ${program.shown}${where}. ${caveat}`);
  const whose = { student, id, late, file: program.shown, caveat };
  const work = keepWork(services, program);
  const built = await buildHandIn(services, problem, work);
  if ("verdict" in built) {
    marking.step(cases.length);
    const score = built.verdict === "JE" ? null : 0;
    const notRun = cases.map(({ name }) => withoutRun(name, NOT_RUN));
    return { submission: { ...whose, ...built, score, cases: notRun }, sources, shown: [] };
  }
  const judged = await runCases(services, exercise, marking, built);
  const results = judged.map(({ result }) => result);
  const failures = judged.filter(({ result }) => hasFailed(result));
  const first = marking.keepsFailure ? failures.at(0) : undefined;
  return {
    submission: {
      ...whose,
      ...(await markOf(services, exercise, results)),
      nearLimit: (await hangsOnLimit(services, exercise, results)) || undefined,
      cases: results,
      passesLeniently: (await passLeniently(services, built, failures)) || undefined,
    },
    work: work as Work,
    sources,
    shown: judged.map(({ shown }) => shown),
    failure:
      first?.graded && (first.shown ?? (await keepCase(services, built, first.testCase, first.graded))),
  };
}

/** It is null where there is no reference. */
export async function scoreOfReference(services: Services, exercise: Exercise): Promise<number | null> {
  const { reference } = exercise.solutions;
  if (!reference) return null;
  const built = { program: await buildSubject(services, reference), tidy: String };
  const plain = { cache: undefined, isShown: () => false, width: () => services.runner.jobs, step: () => {} };
  const judged = await runCases(services, exercise, plain, built);
  const results = judged.map(({ result }) => result);
  return (await markOf(services, exercise, results)).score;
}
