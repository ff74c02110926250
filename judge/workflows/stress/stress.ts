import { basename } from "node:path";
import { showCall } from "../../core/call.ts";
import { abortLater } from "../../core/deadline.ts";
import { UsageError } from "../../core/errors.ts";
import { MOST_REPORTED_BYTES, type Evidence } from "../../core/results.ts";
import { formatCount, formatNumber, formatSize } from "../../core/units.ts";
import type { Verdict } from "../../core/verdict.ts";
import { fullEvidenceOf } from "../../grade/evidence.ts";
import { explainFailure } from "../../grade/explain.ts";
import { buildSubject, warn, type Services } from "../../grade/services.ts";
import { largestSize } from "../../input/bounds.ts";
import { rulesFor, type Problem } from "../../problem/problem.ts";
import {
  adviceOnChecker,
  hasAnswerFreeChecker,
  judgeOf,
  needsAnswer,
  usesAnswer,
  type Rules,
} from "../../problem/rules.ts";
import type { Solution } from "../../program/solutions.ts";
import { Budget, flagFor, type Allowance } from "../../search/budget.ts";
import { Counts, type SizeBand } from "../../search/counts.ts";
import { guideOf } from "../../search/explore/guide.ts";
import { hunt } from "../../search/hunt.ts";
import { openInputSource, type InputSource } from "../../search/input-source.ts";
import { CheckedLane } from "../../search/lanes/checked-lane.ts";
import { caseFeed } from "../../search/lanes/feeds.ts";
import { minimise } from "../../search/minimise.ts";
import { answerableScope, isBeyondBruteForce, withinScope, type Scope } from "../../search/scope.ts";
import { SharedAnswers } from "../../search/shared-answers.ts";
import { Tester, type Counterexample } from "../../search/tester.ts";
import { ToolLanes } from "../../search/tool-lanes.ts";
import { sampleValidity } from "../../search/validity.ts";
import { stemOf } from "../../store/paths.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import { buildOracle, isTooSlow, OracleFailure } from "../../suite/reference.ts";
import { freeNames, saveOnce } from "../../suite/save-cases.ts";
import { proveOnStoredAnswers } from "../../suite/suite.ts";

export interface StressOptions extends Scope {
  /** A count of inputs, or a time. */
  readonly allowance: Allowance;
  readonly seed: number;
  readonly against?: string;
  readonly save: boolean;
  /** Ends the hunt early, with the smallest failure so far. */
  readonly stop: AbortSignal;
}

export interface ReportedFailure {
  readonly input: string;
  /** In a function problem. */
  readonly call?: string;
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
  /** The name of the case whose rules held for the drawn inputs. */
  readonly judgedAs: string;
  readonly seed: number;
  readonly tried: number;
  /** Inputs that had come before, at the least. Those of a generator are not counted in `tried`. */
  readonly repeats: number;
  /** Inputs that were found to be invalid. They count in no other figure. */
  readonly invalid: number;
  readonly inputsFrom: "input" | "generators";
  /** False where the solution was held against itself, so that only a crash or a broken limit could show. */
  readonly checked: boolean;
  /** Why the solution may not pass elsewhere. */
  readonly notes: readonly string[];
  readonly huntMs: number;
  /** Whether the hunt, or the shrinking, was cut short. */
  readonly interrupted: boolean;
  readonly sizes: readonly SizeBand[];
  /** The most that `input` lets a size be; 0 if it has none. */
  readonly sizeBound: number;
  /** Whether an input of that size was tried. */
  readonly reachedBounds: boolean;
  /** The hunt ended early, at an input that was too large for a brute force. */
  readonly outgrewOracle: boolean;
  readonly largestBytes: number;
  /** The programs that did not run in the fast lane, and why. */
  readonly inRealProcesses: readonly { readonly program: string; readonly because: string }[];
  readonly sandboxed: boolean;
  readonly counterexample: ReportedFailure | null;
}

const IDLE_BATCHES = 160;
/** Shrinking has what is left of the time, and at least this much. */
const LEAST_SHRINK_MS = 5000;
/** After a hunt with a count of inputs, shrinking has this much notional time. */
const SHRINK_WORK_MS = 60_000;
/** How long Ctrl-C waits for a real process to confirm the smallest failure. */
const LAST_CONFIRMATION_MS = 3500;

function nameToSave(services: Services, problem: Problem, { name }: Solution): string {
  return freeNames(services, problem)(`stress-${stemOf(name)}`, true);
}

/** What the solutions of one hunt have in common. */
export interface Shared {
  answers?: SharedAnswers;
}

/** A checker program may reject what two solutions agree on. That is not sought where one is the reference that it relies on. */
function isLastWord(rules: Rules, against: Solution | undefined): boolean {
  return rules.checker?.kind !== "program" || (Boolean(against?.reference) && !hasAnswerFreeChecker(rules));
}

async function testerOf(
  services: Services,
  problem: Problem,
  rules: Rules,
  [solution, against]: readonly [Solution, Solution | undefined],
  options: StressOptions,
  shared: Shared | undefined,
): Promise<Tester> {
  const scoped = withinScope(
    problem,
    against && (options.subtask ?? options.against) === undefined
      ? answerableScope(services, problem, options.with)
      : options,
  );
  const program = await buildSubject(services, solution);
  const oracle = against && (await buildOracle(services, problem, against));
  if (against?.reference) await proveOnStoredAnswers(services, problem, against);
  const feed = caseFeed(rules);
  const subject = new CheckedLane(services, { program, limits: rules.limits, feed });
  const answers = oracle
    ? (shared?.answers?.lane ?? new CheckedLane(services, { ...oracle, feed }))
    : subject;
  if (oracle && shared) shared.answers ??= new SharedAnswers(answers);
  const tools = await ToolLanes.open(services, rules);
  return new Tester(services, {
    problem: scoped,
    rules,
    oracle,
    trustsOracle: oracle !== undefined && oracle.program !== program && isLastWord(rules, against),
    answers,
    shared: shared?.answers,
    subject,
    tools,
    heedsClock: options.allowance.timeMs !== undefined,
  });
}

/** A hunt ends where a brute force gives out. */
function endOfBruteForce(services: Services, problem: Problem, error: unknown): void {
  const isExpected =
    error instanceof OracleFailure &&
    isTooSlow(error.graded) &&
    isBeyondBruteForce(problem, services.store.read(error.input));
  if (!isExpected) throw error;
  warn(
    services,
    `The hunt ended at an input of ${formatSize(error.input.size)}, which ${basename(error.file ?? "")} could not answer within its limits.\nTo spend all of the time on smaller inputs, use --with, as in --with N=1..8.`,
  );
}

/** Makes the first failure as small as the budget allows, and saves it if that is wanted. */
async function shrinkAndReport(
  tester: Tester,
  source: InputSource,
  solution: Solution,
  first: Counterexample,
  { hasDeadline, msLeft }: Budget,
  { seed, stop, save: isSaved }: StressOptions,
): Promise<ReportedFailure> {
  const { services } = tester;
  const { problem, subject } = tester.setUp;
  const onSmaller = (text: string): void =>
    services.emit({ kind: "progress", activity: "Shrinking", detail: formatSize(Buffer.byteLength(text)) });
  onSmaller(first.text);
  const smallest = await minimise(tester, source, first, {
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
  return {
    input: text,
    call: problem.signature && showCall(problem.signature, text),
    expected: testCase.answer ? services.store.text(testCase.answer, MOST_REPORTED_BYTES) : "",
    actual: services.store.text(graded.output ?? graded.run.stdout, MOST_REPORTED_BYTES),
    verdict: graded.verdict,
    message: graded.message,
    ...(isSaved
      ? saveOnce(services, problem, nameToSave(services, problem, solution), { ...testCase, mayGoUnchecked })
      : { savedAs: null, answerSaved: false }),
    firstBytes: first.testCase.input.size,
    evidence: {
      ...(await fullEvidenceOf(services, [problem.id, solution.name], subject.program, testCase, graded)),
      finding: await explainFailure(services, solution, subject.program, testCase, graded),
    },
  };
}

/** Few inputs go to the validators until one proves invalid, so a hunt that found nothing shows them some more. */
async function refuseEmptyHunt(
  tester: Tester,
  source: InputSource,
  counts: Counts,
  budget: Budget,
): Promise<void> {
  const { services, setUp } = tester;
  const { valid, sampled, reason } = await sampleValidity(tester, source);
  if (sampled > 0 && valid === 0)
    throw new UsageError(
      `Nothing was tested: the validator rejects all ${formatCount(sampled, "input")} that it was shown.\n${reason}\n` +
        `Mend it, or narrow ${source.isGenerated ? "the generators" : "input"} to what it allows.`,
      { file: setUp.problem.file },
    );
  if (counts.tried === 0 && counts.invalid > 0)
    throw new UsageError(
      `Nothing was tested: none of the ${formatCount(counts.invalid, "input")} was valid.\nMend what makes them, or give more ${flagFor(budget.allowance)}.`,
      { file: setUp.problem.file },
    );
  if (counts.tried === 0)
    throw new UsageError("Nothing was tested: the time was over before the first input.\nGive more --time.");
  const share =
    setUp.tools.hasMetInvalid && tester.canSift ? "" : ", so only about that share of those tried counts";
  if (valid < sampled)
    warn(services, `Only ${valid} of ${sampled} sampled inputs are valid${share}.\n${reason}`);
}

export function oracleOf(
  { cwd }: Services,
  { solutions }: OpenProblem,
  { against }: StressOptions,
): Solution | undefined {
  return against === undefined ? solutions.reference : solutions.find(against, cwd);
}

export async function stress(
  services: Services,
  opened: OpenProblem,
  solution: Solution,
  options: StressOptions,
  shared?: Shared,
): Promise<StressResult> {
  const { problem } = opened;
  const { seed, allowance, stop } = options;
  const judgedAs = `cases/${nameToSave(services, problem, solution)}`;
  const rules = rulesFor(problem, judgedAs);
  // A reference would only slow the hunt, and a brute force would keep it from the bounds.
  const isByChecker = options.against === undefined && hasAnswerFreeChecker(rules);
  const against = isByChecker ? undefined : oracleOf(services, opened, options);
  if (!against && needsAnswer(rules))
    throw new UsageError(
      `${problem.id} has no reference to compare with.\nName one here, or give a solution with --against.${adviceOnChecker(rules)}`,
      { file: problem.file },
    );
  const tester = await testerOf(services, problem, rules, [solution, against], options, shared);
  const { subject, answers, tools, heedsClock, problem: scoped } = tester.setUp;
  const { input } = scoped;
  const guides =
    against && against !== solution
      ? ([
          [solution, subject],
          [against, answers],
        ] as const)
      : ([[solution, subject]] as const);
  const source = await openInputSource(services, scoped, seed, {
    guide: input && guideOf(tester, input, guides, seed),
    heedsClock,
  });

  const budget = new Budget(allowance);
  const counts = new Counts(input);
  let outgrewOracle = false;
  const first = await hunt(tester.until(stop), source, counts, budget, () => {
    const detail = `${formatCount(counts.tried, "input")}, ${formatNumber(Math.round((1000 * counts.tried) / budget.elapsedMs))} a second`;
    services.emit({
      kind: "progress",
      activity: shared ? `Hunting in ${solution.name}` : "Hunting",
      ...budget.progress,
      detail,
    });
  }).catch((error: unknown) => {
    if (counts.tried === 0) throw error;
    endOfBruteForce(services, problem, error);
    outgrewOracle = true;
  });
  const huntMs = Math.round(budget.elapsedMs);
  if (!first && !stop.aborted) await refuseEmptyHunt(tester, source, counts, budget);
  const counterexample = first
    ? await shrinkAndReport(tester, source, solution, first, budget, options)
    : null;
  const lanes = [subject, answers, ...tools.all, ...source.lanes];
  const reasons = new Map(lanes.map(({ program, fallbackReason }) => [program.name, fallbackReason]));
  await subject.close();
  const sizeBound = input ? largestSize(input) : 0;
  return {
    problem: problem.id,
    solution: solution.name,
    against: against?.name ?? `the ${judgeOf(rules).role}`,
    judgedAs,
    seed,
    tried: counts.tried,
    repeats: counts.repeats,
    invalid: counts.invalid,
    inputsFrom: source.isGenerated ? "generators" : "input",
    notes: [...subject.notes],
    checked:
      !against || !usesAnswer(rules) || hasAnswerFreeChecker(rules) || subject.program !== answers.program,
    huntMs,
    interrupted: stop.aborted,
    sizes: counts.sizes,
    sizeBound,
    reachedBounds: (counts.sizes.at(-1)?.upTo ?? 0) >= sizeBound,
    outgrewOracle,
    largestBytes: counts.largestBytes,
    inRealProcesses: [...reasons].flatMap(([name, because]) =>
      because ? [{ program: basename(name), because }] : [],
    ),
    sandboxed: services.runner.sandboxed,
    counterexample,
  };
}
