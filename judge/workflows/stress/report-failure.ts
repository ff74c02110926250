// What becomes of the first failure of a hunt.
import { showCall } from "../../core/call.ts";
import { abortLater } from "../../core/deadline.ts";
import { MOST_REPORTED_BYTES, type Evidence } from "../../core/results.ts";
import { formatSize } from "../../core/units.ts";
import type { Verdict } from "../../core/verdict.ts";
import { fullEvidenceOf } from "../../grade/evidence.ts";
import { explainFailure } from "../../grade/explain.ts";
import type { Services } from "../../grade/services.ts";
import type { Problem } from "../../problem/problem.ts";
import { needsAnswer } from "../../problem/rules.ts";
import type { Solution } from "../../program/solutions.ts";
import { Budget } from "../../search/budget.ts";
import type { InputSource } from "../../search/input-source.ts";
import { minimise } from "../../search/minimise.ts";
import type { Counterexample, Tester } from "../../search/tester.ts";
import { stemOf } from "../../store/paths.ts";
import { freeNames, saveOnce } from "../../suite/save-cases.ts";
import type { StressOptions } from "./options.ts";

export interface ReportedFailure {
  readonly input: string;
  /** In a function problem, this is the input as a call. */
  readonly call?: string;
  readonly expected: string;
  readonly actual: string;
  readonly verdict: Verdict;
  readonly message: string;
  /** The path is relative to the workspace. */
  readonly savedAs: string | null;
  /** Whether `expected` was stored beside it. */
  readonly answerSaved: boolean;
  /** The size of the input that failed first. */
  readonly firstBytes: number;
  /** That input was built by this attack, if by any. */
  readonly attack: string | null;
  readonly evidence: Evidence;
}

const IDLE_BATCHES = 160;
/** Shrinking has what is left of the time, and at least this much. */
const LEAST_SHRINK_MS = 5000;
/** After a hunt with a count of inputs, shrinking has this much notional time. */
const SHRINK_WORK_MS = 60_000;
/** How long Ctrl-C waits for a real process to confirm the smallest failure. */
const LAST_CONFIRMATION_MS = 3500;

export function nameToSave(services: Services, problem: Problem, { name }: Solution): string {
  return freeNames(services, problem)(`stress-${stemOf(name)}`, true);
}

/** Makes the first failure as small as the budget allows. `save` gives its report once it is saved. */
export async function shrinkAndReport(
  tester: Tester,
  source: InputSource,
  solution: Solution,
  first: Counterexample & { readonly attack?: string },
  { hasDeadline, msLeft }: Budget,
  { seed, stop }: StressOptions,
): Promise<{ failure: ReportedFailure; save: () => ReportedFailure }> {
  const { services } = tester;
  const { problem, subject } = tester.setUp;
  const onSmaller = (text: string): void =>
    services.emit({ kind: "progress", activity: "Shrinking", detail: formatSize(Buffer.byteLength(text)) });
  onSmaller(first.text);
  // Each step would wait out the limit, and lead to an input that only just breaks it.
  const staysWhole = first.attack !== undefined && first.graded.verdict === "TLE";
  const smallest = staysWhole
    ? first
    : await minimise(tester, source, first, {
        budget: new Budget(
          hasDeadline ? { timeMs: Math.max(LEAST_SHRINK_MS, msLeft) } : { workMs: SHRINK_WORK_MS },
        ),
        stop,
        giveUp: abortLater(stop, LAST_CONFIRMATION_MS),
        idleBatches: IDLE_BATCHES,
        seed,
        onSmaller,
      });
  const { text, testCase, graded } = smallest;
  const mayGoUnchecked = !problem.reference && !testCase.answer && needsAnswer(testCase.rules);
  const failure = {
    input: text,
    call: problem.signature && showCall(problem.signature, text),
    expected: testCase.answer ? services.store.text(testCase.answer, MOST_REPORTED_BYTES) : "",
    actual: services.store.text(graded.output ?? graded.run.stdout, MOST_REPORTED_BYTES),
    verdict: graded.verdict,
    message: graded.message,
    savedAs: null,
    answerSaved: false,
    firstBytes: first.testCase.input.size,
    attack: first.attack ?? null,
    evidence: {
      ...(await fullEvidenceOf(services, [problem.id, solution.name], subject.program, testCase, graded)),
      finding: await explainFailure(services, solution, subject.program, testCase, graded),
    },
  };
  const save = (): ReportedFailure => ({
    ...failure,
    ...saveOnce(services, problem, nameToSave(services, problem, solution), { ...testCase, mayGoUnchecked }),
  });
  return { failure, save };
}
