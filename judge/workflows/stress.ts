import { randomInt } from "node:crypto";
import { basename } from "node:path";
import { abortAfter, abortLater } from "../core/deadline.ts";
import { JudgeFailure, UsageError } from "../core/errors.ts";
import { MOST_REPORTED_BYTES, type Evidence } from "../core/results.ts";
import { formatCount, formatNumber, formatSize } from "../core/units.ts";
import type { Verdict } from "../core/verdict.ts";
import { fullEvidenceOf } from "../grade/evidence.ts";
import { warn, type Services } from "../grade/services.ts";
import type { Problem } from "../problem/problem.ts";
import type { Solution } from "../program/solutions.ts";
import { Duel, type Counterexample } from "../search/duel.ts";
import { emptyTally, hunt } from "../search/hunt.ts";
import { openInputSource, type InputSource } from "../search/input-source.ts";
import { minimise } from "../search/minimise.ts";
import { Trials } from "../search/trials.ts";
import { sampleValidity } from "../search/validity.ts";
import { contentText } from "../store/content.ts";
import { stemOf } from "../store/paths.ts";
import { openProblem } from "../suite/open-problem.ts";
import { buildOracle } from "../suite/reference.ts";
import { freeNames, saveAnswer, saveCases } from "../suite/save-cases.ts";
import { fileCases } from "../suite/stored-cases.ts";
import { proveOnStoredAnswers } from "../suite/suite.ts";

export interface StressOptions {
  readonly timeMs: number;
  readonly seed?: number;
  readonly against?: string;
  readonly save: boolean;
  /** Ends the hunt early, with the smallest failure so far. */
  readonly stop: AbortSignal;
}

export interface ReportedFailure {
  readonly input: string;
  readonly expected: string;
  readonly actual: string;
  readonly verdict: Verdict;
  readonly message: string;
  /** Relative to the workspace. */
  readonly savedAs: string | null;
  /** Whether `expected` was stored beside it. */
  readonly answerSaved: boolean;
  /** The size of the input that failed first. */
  readonly firstBytes: number;
  readonly evidence: Evidence;
}

export interface StressResult {
  readonly problem: string;
  readonly solution: string;
  readonly against: string;
  readonly seed: number;
  readonly tried: number;
  /** Inputs that had come before, at the least. Those of a generator are not counted in `tried`. */
  readonly repeats: number;
  readonly inputsFrom: "input" | "generators";
  /** False where the solution was held against itself, so that only a crash or a broken limit could show. */
  readonly checked: boolean;
  /** Why the solution may not pass elsewhere. */
  readonly notes: readonly string[];
  readonly huntMs: number;
  /** Whether the hunt, or the shrinking, was cut short. */
  readonly interrupted: boolean;
  readonly sizes: readonly { readonly upTo: number; readonly tried: number }[];
  readonly largestBytes: number;
  /** The programs that did not run in the fast lane, and why. */
  readonly inRealProcesses: readonly { readonly program: string; readonly because: string }[];
  readonly sandboxed: boolean;
  readonly counterexample: ReportedFailure | null;
}

const IDLE_BATCHES = 160;
/** Shrinking has what is left of the time, and at least this much. */
const LEAST_SHRINK_MS = 5000;
/** How long Ctrl-C waits for a real process to confirm the smallest failure. */
const LAST_CONFIRMATION_MS = 3500;

/** The same input is not stored twice. Its answer is stored only where there is no reference to give one. */
function save(
  { services, problem }: Duel,
  solution: Solution,
  { testCase }: Counterexample,
): Pick<ReportedFailure, "savedAs" | "answerSaved"> {
  const { input } = testCase;
  const answer = problem.reference || problem.interactor ? undefined : testCase.answer;
  const twin = fileCases(services, problem, () => true).find((stored) => stored.input.hash === input.hash);
  if (twin && answer && !twin.answer) saveAnswer(services, problem, twin, answer);
  const name = freeNames(services, problem)(`stress-${stemOf(solution.name)}`, true);
  const { place } = twin ?? saveCases(services, problem, [{ name, input, answer }])[0];
  return { savedAs: place.file ?? null, answerSaved: answer !== undefined && !twin?.answer };
}

async function duelOf(
  services: Services,
  problem: Problem,
  solution: Solution,
  against: Solution | undefined,
): Promise<Duel> {
  const build = await services.build(solution);
  if ("failure" in build) {
    const Fault = build.failure.verdict === "CE" ? UsageError : JudgeFailure;
    throw new Fault(`${solution.name} cannot be built.\n${build.failure.message}`);
  }
  const oracle = against && (await buildOracle(services, problem, against));
  if (against?.reference) await proveOnStoredAnswers(services, problem, against);
  const subject = new Trials(services, problem, { program: build.program, limits: problem.limits });
  const answers = oracle ? new Trials(services, problem, oracle) : subject;
  if (problem.interactor) subject.slowBecause = "it talks to an interactor";
  return new Duel(services, problem, { oracle, answers, subject });
}

/** Makes the first failure as small as the time allows, and saves it if that is wanted. */
async function shrinkAndReport(
  duel: Duel,
  source: InputSource,
  solution: Solution,
  first: Counterexample,
  { timeMs, seed, stop, save: isSaved }: StressOptions & { readonly seed: number },
): Promise<ReportedFailure> {
  const { services, problem, contestants } = duel;
  const onSmaller = (text: string): void =>
    services.emit({ kind: "progress", activity: "Shrinking", detail: formatSize(text.length) });
  onSmaller(first.text);
  const smallest = await minimise(duel, source, first, {
    enough: abortAfter(Math.max(LEAST_SHRINK_MS, timeMs), stop),
    giveUp: abortLater(stop, LAST_CONFIRMATION_MS),
    idleBatches: IDLE_BATCHES,
    seed,
    onSmaller,
  });
  const { text, testCase, graded } = smallest;
  return {
    input: text,
    expected: testCase.answer ? contentText(testCase.answer, MOST_REPORTED_BYTES) : "",
    actual: contentText(graded.run.stdout, MOST_REPORTED_BYTES),
    verdict: graded.verdict,
    message: graded.message,
    ...(isSaved ? save(duel, solution, smallest) : { savedAs: null, answerSaved: false }),
    firstBytes: first.text.length,
    evidence: await fullEvidenceOf(
      services,
      problem,
      solution.name,
      contestants.subject.program,
      testCase,
      graded,
    ),
  };
}

/** Only suspects go to the validators, so a hunt that found nothing may not have met one valid input. */
async function refuseEmptyHunt(duel: Duel, source: InputSource, tried: number): Promise<void> {
  const { services, problem } = duel;
  const { valid, sampled, reason } = await sampleValidity(duel, source);
  if (sampled > 0 && valid === 0)
    throw new UsageError(
      `Nothing was tested: the validator rejects all ${formatCount(sampled, "input")} that it was shown. ${reason}\n` +
        `Mend it, or narrow ${source.isGenerated ? "the generators" : "input"} to what it allows.`,
      { file: problem.file },
    );
  if (tried === 0)
    throw new UsageError("Nothing was tested: the time was over before the first input.\nGive more --time.");
  if (valid < sampled)
    warn(
      services,
      `Only ${valid} of ${sampled} sampled inputs are valid, so only about that share of those tried counts.`,
    );
}

export async function stress(
  services: Services,
  id: string,
  typed: string,
  options: StressOptions,
): Promise<StressResult> {
  const { problem, solutions } = await openProblem(services, id);
  const { seed = randomInt(1_000_000), timeMs, stop } = options;
  const solution = solutions.find(typed, services.cwd);
  const against =
    options.against === undefined ? solutions.reference : solutions.find(options.against, services.cwd);
  if (!against && !problem.interactor)
    throw new UsageError(
      `${problem.id} has no reference to compare with.\nName one here, or give a solution with --against.`,
      { file: problem.file },
    );
  const source = await openInputSource(services, problem, seed);
  const duel = await duelOf(services, problem, solution, against);

  const started = performance.now();
  const elapsed = (): number => performance.now() - started;
  const tally = emptyTally();
  const first = await hunt(duel.until(stop), source, tally, timeMs, () => {
    const detail = `${formatCount(tally.tried, "input")}, ${formatNumber(Math.round((1000 * tally.tried) / elapsed()))} a second`;
    services.emit({ kind: "progress", activity: "Hunting", done: elapsed(), total: timeMs, detail });
  });
  const huntMs = Math.round(elapsed());
  if (!first && !stop.aborted) await refuseEmptyHunt(duel, source, tally.tried);
  const counterexample = first
    ? await shrinkAndReport(duel, source, solution, first, { ...options, seed, timeMs: timeMs - huntMs })
    : null;
  const { subject, answers } = duel.contestants;
  return {
    problem: problem.id,
    solution: solution.name,
    against: against?.name ?? "the interactor",
    seed,
    tried: tally.tried,
    repeats: tally.repeats,
    inputsFrom: source.isGenerated ? "generators" : "input",
    notes: [...subject.notes],
    checked: problem.interactor !== undefined || subject.program !== answers.program,
    huntMs,
    interrupted: stop.aborted,
    sizes: [...tally.bySizeCap].map(([upTo, tried]) => ({ upTo, tried })).toSorted((a, b) => a.upTo - b.upTo),
    largestBytes: tally.longestCharacters,
    inRealProcesses: [...new Set([subject, answers])].flatMap(({ program, slowBecause }) =>
      slowBecause ? [{ program: basename(program.name), because: slowBecause }] : [],
    ),
    sandboxed: services.runner.sandboxed,
    counterexample,
  };
}
