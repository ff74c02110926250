// This guesses why a submission gets another verdict here than on the system that its package was made for.
import { maxOf } from "../../core/collections.ts";
import type { CaseResult, SolutionResult } from "../../core/results.ts";
import { formatDuration, formatSize } from "../../core/units.ts";
import { hasFailed, isExpected, mustPass } from "../../core/verdict.ts";
import { explainFailure } from "../../grade/explain.ts";
import { grade } from "../../grade/grade.ts";
import type { Services } from "../../grade/services.ts";
import { isSample, type TestCase } from "../../grade/test-case.ts";
import type { Problem } from "../../problem/problem.ts";
import { ABORTED } from "../../program/abilities/sanitizers.ts";
import { entryAt } from "../../program/entry.ts";
import type { Language } from "../../program/language.ts";
import type { Solution } from "../../program/solutions.ts";
import { readText } from "../../store/files.ts";

export interface JudgedPackage {
  readonly services: Services;
  readonly problem: Problem;
  /** The package states no time limit, so the judge has derived one. */
  readonly hasDerivedLimit: boolean;
  readonly cases: readonly TestCase[];
  readonly results: readonly SolutionResult[];
}

interface JudgedSubmission extends JudgedPackage {
  readonly solution: Solution;
  readonly result: SolutionResult;
  readonly language: Language;
  readonly source: string;
}

/** A submission gets this many times the limit, to show whether it is only a little too slow. */
const MORE_TIME = 4;

const BY_CHANCE =
  /\b(random_device|random|Math\.random|Random\(\)|time\s*\(\s*(0|NULL|nullptr)\s*\)|chrono|clock\(\))/;

function compileErrorCause({ language, source }: JudgedSubmission): string {
  const own = language.portability?.ofCompileError?.(source);
  if (own) return own;
  if (/File too large|File size limit|No space left/.test(source))
    return "It builds into a larger file than the sandbox allows, as a huge array with a first value does.";
  return `It is written for another version of ${language.name}, or needs a library that is not here. judge.yaml can set the compiler's flags.`;
}

async function timeOutCause(submission: JudgedSubmission, testCase: TestCase): Promise<string> {
  const { services, problem, solution, language } = submission;
  const build = await services.build(solution);
  const limits = { ...problem.limits, timeMs: MORE_TIME * problem.limits.timeMs };
  const again = "program" in build ? await grade(services, build.program, testCase, { limits }) : undefined;
  const need =
    again && again.verdict !== "TLE"
      ? `It needs ${formatDuration(again.run.cpuMs)} on ${testCase.name}, and the limit is ${formatDuration(problem.limits.timeMs)}.`
      : `It does not end on ${testCase.name} in ${MORE_TIME} times the limit either.`;
  if (language.portability?.ofTimeOut) return `${need} ${language.portability.ofTimeOut}`;
  if (again && again.verdict !== "TLE")
    return `${need} The limit was probably set on a faster machine. Raise limits.time in ${problem.file}.`;
  return `${need} ${wrongExpectationCause(submission)}`;
}

function wrongExpectationCause({ problem, result }: JudgedSubmission): string {
  const cause =
    result.unmet?.case === undefined
      ? "It may be filed wrongly."
      : "It fails as it is filed, but in a second way too. A tool that stops at the first failure never sees that.";
  return `${cause} Judge the problem to see the failure. If that is right, change expect in ${problem.file}.`;
}

async function failureCause(submission: JudgedSubmission, failure: CaseResult): Promise<string> {
  const { services, problem, cases, results, solution, language, source } = submission;
  const testCase = cases.filter(({ name }) => name === failure.name)[0];
  if (failure.verdict === "JE")
    return "One of the problem's own programs failed, which is no fault of the submission.";
  if (failure.verdict === "TLE") return timeOutCause(submission, testCase);
  if (failure.verdict === "OLE")
    return "Here a run ends at the output limit. Some systems cut the output short, and let it run on.";
  if (failure.verdict === "MLE")
    return `Here all of its memory counts against ${formatSize(problem.limits.memoryBytes)}, with its stack and its runtime. Some systems count less.`;
  if (language.missingModule?.test(failure.message)) return "It needs a module that is not installed here.";
  const crashCause = language.portability?.ofCrash?.(failure.message);
  if (crashCause) return crashCause;
  if (/ENOENT|FileNotFound|NoSuchFile/.test(failure.message))
    return `It opens a file that is not in its working folder. If the problem gives it one, name that under include in ${problem.file}.`;
  const right = results.filter(mustPass);
  if (
    right.length > 1 &&
    right.every((other) => other.cases.some(({ name, verdict }) => name === failure.name && verdict === "WA"))
  )
    return `Every right submission fails ${failure.name}, so look at that case's answer, and at the checker.`;
  const sourceCause = language.portability?.ofSource?.(source);
  if (sourceCause) return sourceCause;
  const build = await services.build(solution);
  const finding =
    "program" in build && (await explainFailure(services, solution, build.program, testCase, failure));
  if (finding && !finding.message.includes(ABORTED))
    return `Its behaviour is undefined, so another compiler gives another verdict: ${finding.message}`;
  if (submission.result.unmet) return wrongExpectationCause(submission);
  if (testCase.rules.kind === "interactive" && failure.verdict === "WA" && !mustPass(solution))
    return "The interactor rejected it before it failed by itself. Some systems go by which of the two ends first.";
  return BY_CHANCE.test(source)
    ? "It goes by chance or by the clock, so its verdict can change from run to run."
    : wrongExpectationCause(submission);
}

/** Explains a submission that does better than the package expects. */
function passCause({ problem, hasDerivedLimit, cases, result, source, language }: JudgedSubmission): string {
  if (cases.every(isSample))
    return "The package has only its samples. The cases that catch it are not there.";
  const slowestMs = maxOf(result.cases, ({ cpuMs }) => cpuMs);
  const { timeMs } = problem.limits;
  const isAboutTime =
    isExpected("TLE", result.expected) && (result.expected.length === 1 || slowestMs > timeMs / 10);
  const origin = hasDerivedLimit
    ? "The package states no limit, so that is derived from its right submissions"
    : "This machine may be faster than the one that the limit was set on";
  if (isAboutTime)
    return `It takes at most ${formatDuration(slowestMs)} of the ${formatDuration(timeMs)} allowed. ${origin}. Lower limits.time in ${problem.file}, or change expect there if it is filed wrongly.`;
  if (BY_CHANCE.test(source))
    return "It goes by chance or by the clock, so its verdict can change from run to run.";
  const noCrashCause = language.portability?.ofNoCrash;
  if (noCrashCause && isExpected("RE", result.expected) && !isExpected("WA", result.expected))
    return noCrashCause;
  return `No case catches it. The package may lack some of its cases. If it is filed wrongly, change expect in ${problem.file}.`;
}

export async function likelyCause(
  judgedPackage: JudgedPackage,
  solution: Solution,
  result: SolutionResult,
): Promise<string> {
  const { language, main } = entryAt(solution.path, judgedPackage.services.languages)!;
  const { verdict, expected, expectedScore, score = 0, unmet, cases } = result;
  if (verdict === "CE" && !isExpected("CE", expected))
    return compileErrorCause({ ...judgedPackage, solution, result, language, source: result.message });
  const submission = { ...judgedPackage, solution, result, language, source: readText(main) };
  const isTooLow = expectedScore !== undefined && score < expectedScore.low;
  const failure = unmet
    ? cases.find(({ name }) => name === unmet.case)
    : !isExpected(verdict, expected) || isTooLow
      ? cases.find(hasFailed)
      : undefined;
  if (failure && hasFailed(failure)) return failureCause(submission, failure);
  if (verdict === "JE") return "The problem's grader failed, which is no fault of the submission.";
  if (hasFailed(result) && !cases.some(hasFailed))
    return "It passes every case, so look at the problem's grader, and at its flags.";
  return passCause(submission);
}
